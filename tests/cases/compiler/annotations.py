def noisy(value):
    print("evaluated", value)
    return value


def area(w: noisy(int), /, h: "later" = 1, *rest: float, unit: Missing = None) -> noisy(str):
    local: noisy("never") = 1


print("defined")
Missing = bytes
print(area.__annotations__)


class Shape:
    Unit = float
    size: Unit
    if Missing is bytes:
        __tag: str = "t"
    else:
        skipped: int
    (ignored): int = 3

    def grow(self, by: Unit) -> list[Unit]: ...


print(Shape.__annotations__, Shape.grow.__annotations__, Shape.ignored)

space = {}
exec(
    """
from __future__ import annotations
a: dict[str,(1,2)] | -x**2
b: (lambda p, *q, r=1.0: p if q else not r)(*s, k=1e20)[1:2, ::3]
c: f"{v!r:>{w}}" + 'it\\'s' + b'\\0'
d: (a + b) * (c - (d - e)) < [n for n in m if n]
""",
    space,
)
for name, text in space["__annotations__"].items():
    print(name, text)
