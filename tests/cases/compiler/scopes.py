x = "global"


class Table:
    x = "class"
    seen = [x for _ in range(1)]
    first = [item for item in [x]]
    later = [lambda: item for item in "ab"]


print(Table.seen, Table.first, [f() for f in Table.later], hasattr(Table, "item"))


def shadowed():
    n = "kept"
    try:
        [1 / n for n in (1, 0)]
    except ZeroDivisionError:
        print(n, sorted(locals()))
    rows = [[(n, m) for m in range(n)] for n in range(3)]
    makers = [[lambda: k for k in range(limit)] for limit in (1, 3)]
    return n, rows, [row[0]() for row in makers]


print(shadowed())


def walrus():
    total = 0
    sums = [total := total + n for n in range(4)]
    lazy = (last := n for n in "xy")
    return total, sums, list(lazy), last


print(walrus(), [top := n * 2 for n in range(3)], top)


def changes_midway():
    a, b = [1], [10]
    original = a
    a[0] += (a := b)[0]
    i = 1
    return original, a, 0 < i < (i := 5), i + (i := 1) + i


print(changes_midway())


def outer():
    value = "function"

    class Inner:
        before = value

        def read(self):
            return value

    class Own:
        value = "own"

        def read(self):
            return value

    return Inner.before, Inner().read(), Own.value, Own().read(), Inner.read.__qualname__


print(outer())


class _Vault:
    __secret = 1

    def open(self, *, __key=2):
        self.__count = self.left = __key
        return [self.__secret + __n for __n in range(2)], (lambda: __class__.__name__)()


print(_Vault().open(), _Vault.open.__kwdefaults__, _Vault.__static_attributes__)


def swaps():
    a, b, c = 1, 2, 3
    a, b, c = c, a, b
    a, a = a, b
    row = [0, 0]
    i = 0
    i, row[i] = 1, 9
    return a, b, c, row


print(swaps())


class Noisy:
    def __init__(self, truth):
        self.truth = truth

    def __bool__(self):
        print("asked", self.truth)
        return self.truth


result = (Noisy(False) and 1) or (Noisy(True) or 2) and "end"
print(result)
