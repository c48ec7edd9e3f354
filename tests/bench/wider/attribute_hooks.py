# Measures descriptors, __getattr__, class methods, getattr and iterator classes.
class Positive:
    def __set_name__(self, owner, name):
        self.name = "_" + name

    def __get__(self, instance, owner=None):
        return getattr(instance, self.name)

    def __set__(self, instance, value):
        setattr(instance, self.name, max(value, 0))


class Tank:
    level = Positive()

    def __init__(self, level):
        self.level = level

    @classmethod
    def full(cls):
        return cls(100)

    def __bool__(self):
        return self.level > 0

    def __call__(self, amount):
        self.level -= amount


class Watcher:
    def __init__(self, target):
        self.__dict__["target"] = target

    def __getattr__(self, name):
        return getattr(self.target, name)


class Countdown:
    def __init__(self, start):
        self.left = start

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left


total = 0
for _ in range(9000):
    tank = Tank.full()
    watcher = Watcher(tank)
    for amount in Countdown(20):
        if tank:
            tank(amount)
        total += watcher.level + hasattr(tank, "colour")
print(total)
