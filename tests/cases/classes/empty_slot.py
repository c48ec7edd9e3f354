class Outer:
    class Point:
        __slots__ = ("x",)

try:
    Outer.Point().x
except AttributeError as error:
    print(error, error.name)
