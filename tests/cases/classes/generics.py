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
from typing import (Annotated, Callable, Dict, Generic, List, Literal, NewType, Optional, ParamSpec, Protocol,
    SupportsInt, TypeAliasType, TypeVar, TypeVarTuple, Union, get_args, get_origin)

T, P, Ts = TypeVar("T"), ParamSpec("P"), TypeVarTuple("Ts")
def first[A: int, B: (str, bytes) = str, *C = *tuple[int], **D = ...](x: A) -> B: ...
class Box[Item]:
    limit = 3
    type Inner = list[limit]
    def get(self) -> Item: ...
class Old(Generic[T]): pass
class Closable(Protocol):
    def close(self): ...
type Pair[X] = tuple[X, X]
type Tree = int | list[Tree]

show(
    "list[int], dict[str, list[Box]], tuple[()], tuple[int, ...], list[[int, None]], type[int]", "list[int]()",
    "list[int] == list[int], hash(list[int]) == hash(list[int])", "list[int].__origin__, list[int].__args__",
    "list[int].append", "list[int][str]", "dict[T, list[T]][int]", "dict[T, T][int, str]", "tuple[*Ts][int, str]",
    "[*tuple[int]]", "copy.copy(*tuple[int])", "isinstance([], list[int])", "class X(list[int]): pass", "X.__bases__, X.__orig_bases__",
    "int | None, None | str | int | str, int | int", "(int | str) == (str | int)", "hash(int | str) == hash(str | int)",
    "int | 1", "Union[int, str], Optional[int], Union[int]", "Union[()]", "(T | None)[int]", "(list[T] | int).__parameters__",
    "type(int | str), get_origin(int | str), get_args(int | None)", "class X(int | str): pass", "Union()",
    "T, P, Ts, P.args, TypeVar('K', covariant=True), type(T), T.__module__", "T.__name__, T.__bound__, T.__constraints__",
    "T.__default__, T.has_default()", "TypeVar('K', int)", "TypeVar('K', int, str, bound=int)", "TypeVar(1)",
    "TypeVar('K', bound=int).__bound__", "class X(TypeVar): pass", "class X(T): pass", "first.__type_params__",
    "first.__type_params__[0].__bound__, first.__type_params__[1].__constraints__, first.__type_params__[1].__default__",
    "first.__annotations__", "Box[int], Box.__orig_bases__, Box.__mro__", "Box[int]().__orig_class__", "Box[int, str]",
    "Box.Inner.__value__", "Old[int], Old.__parameters__", "Pair, Pair[int], Pair.__value__, Pair.__type_params__",
    "Tree.__value__, Tree.__module__, type(Tree)", "Tree[int]", "Tree | None, int | Tree",
    "TypeAliasType('L', list[T], type_params=(T,))[int]", "Callable[P, T][[int], str]", "List[int], Dict[str, T][int]",
    "Closable()", "isinstance(1, SupportsInt)", "Literal[1] | None", "Annotated[int, 'x']", "NewType('Id', int)(3)",
)
