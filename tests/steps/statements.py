"""A docstring."""
import functools


def twice(function):
    return function


@twice
@functools.cache
def area(width,
         height=2):
    """Has no line."""
    global total
    size: int
    return (width *
            height)


@twice
class Shape:
    "A docstring."
    sides: int = 0

    def __add__(self, other): return self

    def __del__(self):
        pass

    @property
    def name(self):
        ...


area(
    3,
    height=4,
)
Shape() + 1
Shape().name
n = 0
while n < 2: n += 1
while True:
    n -= 1
    if not n:
        break
else:
    pass
while n < 2 and (
    n >= 0
):
    n += 1
else:
    n = 1
for n in []:
    pass
else:
    pass
if n > 1:
    pass
elif 0 < n < 2:
    pass
else:
    pass
if False:
    pass
text = (
    "a b"
    .upper()
    .split()
)
size = (1
        if n
        else 2)
table = {
    "a": n,
    "b": [1, 2,
          3],
    **{},
}
total = (1 +
         2 *
         3)
print(n, (1,
          2), -
      4, f"""{n}
      {text!r}""")
print(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
      17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32)
sorted([2, 1], key=lambda n:
       -n)
first, *rest = (
    n,
    text,
)
for subject in (0, [1, 2], {"a": 1}, "s", None):
    match subject:
        case 0 | 1:
            pass
        case [a, b] if a > b:
            pass
        case {"a": a}:
            pass
        case str():
            pass
        case _:
            pass
del (first,
     rest)
