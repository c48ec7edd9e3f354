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


def first[A: int, B: (str, bytes) = str, **P = ...](x: A) -> B: ...
class Box:
    limit = 3
    type Inner = list[limit]
type Pair[X] = tuple[X, X]
type Tree = int | list[Tree]
A, B, P = first.__type_params__

show(
    "list[int], dict[str, list[Box]], tuple[()], tuple[int, ...], list[[int, None]], type[int]", "list[int]()",
    "list[int] == list[int], hash(list[int]) == hash(list[int])", "list[int].__origin__, list[int].__args__",
    "list[int].append", "list[int][str]", "dict[A, list[A]].__parameters__", "dict[A, A][int, str]", "[*tuple[int]]",
    "isinstance([], list[int])", "class X(list[int]): pass", "X.__bases__, X.__orig_bases__", "int | 1",
    "int | None, None | str | int | str, int | int", "(int | str) == (str | int)", "hash(int | str) == hash(str | int)",
    "type(int | str), (int | None).__args__", "class X(int | str): pass", "type(int | str)()", "type(int | str)[()]",
    "A, P, P.args, type(A)", "A.__bound__, A.__default__, B.__constraints__, B.__default__", "A.__infer_variance__",
    "first.__annotations__", "class X(type(A)): pass", "class X(A): pass", "Box.Inner.__value__", "Tree[int]",
    "Pair, Pair[int], Pair.__value__, Pair.__type_params__", "Tree.__value__, Tree.__module__", "Tree | None, int | Tree",
)
