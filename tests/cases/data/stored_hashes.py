class Loud(int):
    def __hash__(self):
        print("hash", self)
        return int(self)


keys = {Loud(1), Loud(2)}
print(dict.fromkeys(keys), dict.fromkeys(frozenset(keys), 0))
