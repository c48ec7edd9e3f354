# Measures small float objects with __slots__, method chains and early returns.
import math


class Point:
    __slots__ = ("x", "y", "z")

    def __init__(self, x, y, z):
        self.x, self.y, self.z = x, y, z

    def plus(self, other):
        return Point(self.x + other.x, self.y + other.y, self.z + other.z)

    def minus(self, other):
        return Point(self.x - other.x, self.y - other.y, self.z - other.z)

    def scaled(self, factor):
        return Point(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other):
        assert isinstance(other, Point)
        return self.x * other.x + self.y * other.y + self.z * other.z

    def unit(self):
        return self.scaled(1 / math.sqrt(self.dot(self)))


class Ball:
    def __init__(self, centre, radius):
        self.centre = centre
        self.radius = radius

    def distance(self, origin, heading):
        offset = self.centre.minus(origin)
        along = offset.dot(heading)
        gap = self.radius * self.radius - offset.dot(offset) + along * along
        return None if gap < 0 else along - math.sqrt(gap)

    def normal(self, spot):
        return spot.minus(self.centre).unit()


class Floor:
    def distance(self, origin, heading):
        return None if heading.y >= 0 else (-1.5 - origin.y) / heading.y

    def normal(self, spot):
        return Point(0.0, 1.0, 0.0)


SCENE = [Floor()] + [Ball(Point(i - 2.0, i % 2 - 0.5, 5.0 + i % 3), 0.7) for i in range(5)]
LIGHT = Point(1, 2, -1).unit()


def shade(origin, heading, bounces=2):
    hits = [(shape.distance(origin, heading), shape) for shape in SCENE]
    hits = [hit for hit in hits if hit[0] is not None and hit[0] > 1e-6]
    if not hits:
        return 0.1
    distance, shape = min(hits, key=lambda hit: hit[0])
    spot = origin.plus(heading.scaled(distance))
    normal = shape.normal(spot)
    light = max(0.0, normal.dot(LIGHT))
    if bounces:
        light += 0.4 * shade(spot, heading.minus(normal.scaled(2 * heading.dot(normal))), bounces - 1)
    return light


size = 170
eye = Point(0.0, 0.0, 0.0)
print(sum(int(100 * shade(eye, Point(x / size - 0.5, y / size - 0.5, 0.8).unit())) for y in range(size) for x in range(size)))
