class Noisy:
    def __del__(self):
        print("released")

def numbers():
    held = Noisy()
    yield 1
    raise ValueError

try:
    numbers().throw(StopIteration(5))
except StopIteration as stop:
    print("never started", stop)

spent = numbers()
try:
    list(spent)
except ValueError:
    print("the traceback holds the frame")
print("the generator does not")
