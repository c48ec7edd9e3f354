class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


def describe(subject):
    match subject:
        case [a, b, "swap"] | ["swap", b, a]:
            return "either", a, b
        case [first, *_, Point(0, y=height) as last]:
            return "ends on the axis", first, height, last.y
        case [(1 | 2) as low, *middle, {"k": [deep, _]}]:
            return "nested", low, middle, deep
        case {"kind": "box", "size": (w, h), **rest} if w == h:
            return "square", w, rest
        case {"kind": kind, **rest}:
            return "other", kind, rest, w if kind == "box" else None
        case -1 | 2 + 3j | None:
            return "literal"
        case Point():
            return "point"
        case str(text) | bytes(text):
            return "text", text
    return "nothing", sorted(locals())


for subject in (
    [1, 2, "swap"],
    ["swap", 1, 2],
    [7, 8, 9, Point(0, 4)],
    [2, "m", "n", {"k": (5, 6)}],
    [2, "m", {"k": (5,)}],
    {"kind": "box", "size": (2, 2), "lid": True},
    {"kind": "box", "size": (2, 3)},
    -1,
    2 + 3j,
    Point(1, 1),
    b"raw",
    1.5,
):
    print(describe(subject))

for n in range(5):
    match n % 3, n:
        case 0, _:
            continue
        case _, 4:
            break
    print("kept", n)
