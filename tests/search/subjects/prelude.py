"""What every random program can use. It prints as it goes, so that the order of events shows."""

total = 0


def say(value):
    print("say", value)
    return value


def bump():
    global total
    total += 1
    return total


def spread(first=0, *rest, k=None, **others):
    return first, rest[:4], k, len(others)


def count(limit):
    try:
        yield from range(limit)
    finally:
        print("counted", limit)


def caught(error):
    print(type(error).__name__, error, repr(error.__context__), repr(error.__cause__))
    print("at", error.__traceback__.tb_lineno)


def drive(coroutine):
    try:
        for sent in (None, 1, 2, 3, 4, 5):
            print("awaits", coroutine.send(sent))
    except StopIteration as stop:
        print("gives", stop.value)
    coroutine.close()


class Oops(Exception):
    pass


class Noisy:
    def __init__(self, name):
        self.name = name

    def give(self, value):
        return value

    def __del__(self):
        print("del", self.name)


class Guard:
    def __init__(self, value, swallows):
        self.value, self.swallows = value, swallows

    def __enter__(self):
        print("enter")
        return self.value

    def __exit__(self, kind, error, traceback):
        print("exit", kind)
        return self.swallows and kind is not GeneratorExit

    def __await__(self):
        return (yield self.value) or 0

    async def __aenter__(self):
        return await self

    async def __aexit__(self, *details):
        return self.__exit__(*details)


class V:
    __match_args__ = ("v",)

    def __init__(self, v):
        self.v = v

    @classmethod
    def make(cls, v):
        return cls(v + 1)

    @property
    def twice(self):
        return self.v * 2

    def add(self, by=1):
        self.v += by
        return self.v

    def __repr__(self):
        return f"{type(self).__name__}({self.v})"

    def __add__(self, other):
        return V(self.v + other) if isinstance(other, int) else V(self.v + other.v)

    def __radd__(self, other):
        return V(other + self.v) if isinstance(other, int) else NotImplemented

    def __neg__(self):
        return type(self)(-self.v)

    def __eq__(self, other):
        return self.v == other.v if isinstance(other, V) else NotImplemented

    def __lt__(self, other):
        return self.v < other.v

    def __le__(self, other):
        return self.v <= other.v

    def __len__(self):
        return self.v % 3

    def __getitem__(self, key):
        return self.v + key

    def __iter__(self):
        return iter((self.v, 1))

    def __call__(self, first, second):
        return first - second


class W(V):
    def add(self, by=2):
        return super().add(by) + 1

    def __radd__(self, other):
        print("radd")
        return W(1)

    def __iadd__(self, other):
        self.w = 1
        return self

    def __bool__(self):
        return self.v > 0
