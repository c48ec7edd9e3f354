class Point:
    __slots__ = ("x", "y")

p = Point()
p.x, p.y = 1, 2
try: p.z = 3
except AttributeError: print("no room")
