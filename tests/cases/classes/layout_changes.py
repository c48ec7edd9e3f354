import dataclasses
import gc
import types


class Lazy(types.ModuleType):
    answer = 42


module = types.ModuleType("m")
module.__class__ = Lazy
print(module.answer)
module.__class__ = types.ModuleType
print(hasattr(module, "answer"))


class Bunch(dict):
    def __init__(self):
        self.__dict__ = self


Bunch().size = 1
gc.collect()
print([thing for thing in gc.get_objects() if type(thing) is Bunch])


@dataclasses.dataclass(slots=True)
class Point:
    x: int


print(Point(1), Point.__slots__, hasattr(Point(1), "__dict__"), hasattr(Point, "__weakref__"))


class Hidden(types.ModuleType):
    __dict__ = 8


try:
    dir(Hidden("h"))
except TypeError as error:
    print(error)
