# Each counter keeps a variable of its own
# alive after make_counter has returned.
def make_counter():
    count = 0

    def add_one():
        nonlocal count
        count += 1
        return count

    return add_one


frogs = make_counter()
newts = make_counter()
print(frogs(), frogs(), newts())
