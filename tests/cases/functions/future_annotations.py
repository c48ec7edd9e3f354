from __future__ import annotations

import dataclasses
import inspect
import typing


def scale(point: Point, by: float = 2) -> Point | None: ...


@dataclasses.dataclass
class Point:
    x: int

    def moved[T](self, *steps: T, **named: list[T]) -> Point: ...


print(scale.__annotations__, Point.moved.__annotations__)
print(inspect.signature(scale), inspect.signature(Point), sep="\n")
print(typing.get_type_hints(scale), typing.get_type_hints(Point.moved))
