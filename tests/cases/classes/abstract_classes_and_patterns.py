def show(*sources):
    for source in sources:
        try:
            try:
                code = compile(source, "<case>", "eval")
            except SyntaxError:
                code = compile(source, "<case>", "exec")
            print(source, "->", repr(eval(code, globals())))
        except Exception as error:
            print(source, "!!", type(error).__name__, error, *getattr(error, "__notes__", ()))


import copy
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence, Sized
from types import SimpleNamespace

class Shape(ABC):
    @abstractmethod
    def area(self): ...
    @property
    @abstractmethod
    def name(self): ...
class Half(Shape):
    name = "half"
class Row:
    def __len__(self):
        return 2
    def __getitem__(self, index):
        return [1, 2][index]
class Point:
    __match_args__ = ("x", "y")
    __slots__ = ("x", "y", "__dict__")
    def __init__(self):
        self.x, self.y, self.tags = 1, 2, [3]
class Stack(list): pass
class Disguised:
    __class__ = int
def kind(subject):
    match subject:
        case [first, *_]:
            return "sequence", first
        case {"key": value, **rest}:
            return "mapping", value, rest
        case Point(1, y=y) | int(y):
            return "class", y

show(
    "Shape()", "Half()", "sorted(Shape.__abstractmethods__)", "isinstance(Row(), Sized), isinstance([], Hashable)",
    "isinstance(Row(), Sequence), kind(Row())", "Sequence.register(Row)", "isinstance(Row(), Sequence), kind(Row())",
    "issubclass(dict, Mapping)", "Half.register(Shape)", "Shape.register(1)", "issubclass(1, Shape)",
    "isinstance(Disguised(), int)", "kind('ab'), kind((4,)), kind({'key': 1, 2: 3}), kind(Point()), kind(True)",
    "match Point():\n case Point(1, 2, 3): pass", "match Point():\n case Point(1, x=1): pass", "match 1:\n case len(): pass",
    "match Row():\n case Row(1): pass", "Point().__getstate__()", "Point().__reduce_ex__(2)[1:]", "Point().__reduce__()",
    "copy.deepcopy(Point()).tags", "copy.copy(Stack([1, 2]))", "copy.copy(iter(x for x in ()))",
    "copy.replace(SimpleNamespace(a=1, b=2), b=3)",
    "Row().__reduce__()[1:]", "list(Stack([1, 2]).__reduce_ex__(2)[3])", "(x for x in ()).__reduce_ex__(2)",
    "n = SimpleNamespace({'a': 1}, b=2); n.me = n", "n", "SimpleNamespace(a=1) == SimpleNamespace(a=1)", "hash(n)",
    "SimpleNamespace(a=1, b=2).__replace__(b=3)", "SimpleNamespace(1, 2)", "SimpleNamespace({1: 2})",
)
