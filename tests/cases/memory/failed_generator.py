class Noisy:
    def __del__(self):
        print("released")


def fail():
    raise ValueError


def numbers():
    held = Noisy()
    yield fail()


running = numbers()
try:
    next(running)
except ValueError:
    print("caught")
print("after")
