# Each operation runs several times at one site, so that it is both specialised and then surprised.
import array
import collections
import sys
import weakref

Point = collections.namedtuple("Point", "x y")


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


def each(action, *cases):
    print(action.__name__, [attempt(action, *case) for case in cases * 2][len(cases):])


def pairs(source):
    return [(a, b) for a, b in source()]


def shared_zip():
    items = iter(range(7))
    return zip(items, items)


def shared_list_zip():
    items = iter([1, 2, 3, 4, 5])
    return zip(items, items)


each(
    pairs,
    [lambda: enumerate("ab€")], [lambda: enumerate({3, 4}, 2**49 - 1)], [lambda: enumerate([5, 6], 2**49 - 1)],
    [shared_zip], [shared_list_zip], [lambda: zip([1, 2], "a", strict=True)], [lambda: zip((1,), [2, 3], strict=True)],
    [{1: 2, 3: 4}.items], [lambda: reversed({1: 2, 3: 4}.items())], [lambda: {"ab": 1}], [lambda: [Point(1, 2)]],
)

items = [1, 2]
inner = iter(items)
for _, _ in enumerate(inner):
    pass
items.append(3)
print(list(inner))


def change_while_looping(container, change):
    for item in container:
        change(container, item)
    return container


each(
    change_while_looping,
    [{1, 2}, set.discard], [{1: 1, 2: 2}, dict.pop], [bytearray(b"abc"), lambda data, _: data.pop()],
    [array.array("i", [1, 2, 3]), lambda data, _: data.pop()],
)


def running():
    for _ in range(3):
        yield generator.gi_running


generator = running()
print(list(generator), generator.gi_running)


class Nosy:
    def __hash__(self):
        print("running while hashed:", generator.gi_running)
        return 1


generator = (item for item in [1, Nosy(), "a"])
print(len(set(generator)))
each(
    lambda consume, items: consume(item for item in items),
    [sum, [1, 2**62, 2**62, 0.5, True]], [sum, [1, "a"]], [max, [1, 3.0, 3, 2]], [min, ["b", "a", 1]],
    [any, [0, "", [], [0]]], [all, [1, Point(0, 0), collections.Counter()]], [set, [1, [2]]], [tuple, "ab"],
    [dict, [(1, 2), "ab"]], ["".join, "abc"], [sorted, [2, 1]],
)


def mix(a, b, c, modulus):
    return (a * b + c) % modulus, (a * b >> 7) & modulus, (a << 40) // modulus, a * b * a * b - c


class Loud(int):
    def __radd__(self, other):
        return 1


each(mix, [2**40, 2**41, 7, 2**31], [-(2**40), 3**25, 1, 1009], [2**40, 2**40, 0.5, 7], [2**40, 2**40, Loud(3), 7], [2**40, 2**40, 1, 0])
each(lambda a, b: a**b, [2.0, -1.5], [0.1, 2.5], [3.0, -2], [-2.0, 3], [-8.0, 1.5], [0.0, -1.5], [7.0, -0.5], [1e-200, -2])
each(lambda a, b: (a + b, a - b, a < b), [7**400, 7**400], [-(7**400), 7**399], [2**2048 - 1, 2**1024 + 1 - 2**2048], [True, 1])


class Shape:
    sides = 0

    @classmethod
    def name(cls):
        return cls.__name__


class Square(Shape):
    def __init__(self):
        self.first, self.sides = None, 4


class Empty(Shape):
    def __len__(self):
        return 0


def describe(shape):
    return shape.sides, shape.name(), not shape, shape.__class__.__name__, isinstance(shape, Square)


shapes = [Shape()], [Square()], [Empty()], [Square], [Shape]
each(describe, *shapes)
Shape.sides, Shape.__bool__, Square.name = 1, lambda self: False, staticmethod(lambda: "four")
Empty.__getattribute__ = lambda self, name: Square if name == "__class__" else object.__getattribute__(self, name)
each(describe, *shapes)


class Vague:
    def __init__(self, answer):
        self.answer = answer

    def __lt__(self, other):
        return self.answer

    def __gt__(self, other):
        return "reflected"

    def __getitem__(self, key):
        return key


class Contrary(Point):
    def __eq__(self, other):
        return False

    def __len__(self):
        return 0


each(lambda a, b: ("yes" if a < b else "no", a < b), *[[Vague(answer), Vague(0)] for answer in (True, [], NotImplemented)])
each(
    lambda a, b: (a == b, bool(a), len(a)),
    [Point(1, 2), (1, 2)], [(1, 2), Contrary(1, 2)], [Contrary(1, 2), (1, 2)], [[1, [2]], [1, [2.0]]], [[1], (1,)],
    [frozenset(), set()], ["ab", "".join("ab")],
)
each(lambda table, key: (key in table, table.get(key, "none"), table[key]), [{1: "int"}, 1.0], [{(1, 2): 0}, Point(1, 2)], [{True: 1}, 1], [{}, []], [collections.defaultdict(list), "k"])


def splice(target, start, stop, step, source):
    before = target[start:stop:step]
    target[start:stop:step] = target if source is None else source
    return before, target


each(
    lambda *parts: splice([0, 1, 2, 3], *parts),
    [None, None, -1, None], [1, 3, None, (7, 8)], [1, 1, 1, "ab"], [0, 4, 2, [9]], [0, 4, 0, []], [3, 1, 1, [5]], [True, 2**70, None, 5],
)
print(Vague(0)[1:2:3], Point(1, 2)[::-1], "abc"[::-1])
each(lambda *bounds: [n for n in range(*bounds)], [3], [5, 1, -2], [1, 2, 0], [True, 3], [1.0])
each(lambda a, b: (min(a, b), max(a, b), abs(a)), [1, 1.0], [float("nan"), 1], [-(2**49), 0], [-0.0, 0], [True, 1])


def holder(value):
    yield sys._getframe().f_locals.get("later")
    later = value
    yield later


for _ in range(2):
    held = Shape()
    reference, generator = weakref.ref(held), holder(held)
    del held
    print(next(generator), next(generator) is reference(), end=" ")
    del generator
    print(reference())
