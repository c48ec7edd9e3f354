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


def outer(shared):
    def inner(a, b: int = 2, /, *rest, c=3, **more) -> str:
        "About inner."
        local = [item for item in rest]
        return shared
    return inner
f = outer(1)
class A:
    def __repr__(self):
        return "A()"
    def method(self):
        return "A"
    @classmethod
    def make(cls):
        "About make."
        return cls
    @staticmethod
    def plain(x: int):
        return x
    @property
    def size(self):
        "About size."
        return 1
class B(A):
    def method(self):
        return "B" + super().method()
    @classmethod
    def make(cls):
        return super().make()
    def proxy(self):
        return super()
class Documented(property): pass
a, code = A(), f.__code__

show(
    "f.__name__, f.__qualname__, f.__doc__, f.__module__", "f.__defaults__, f.__kwdefaults__", "f.__annotations__",
    "f.__closure__[0].cell_contents", "f.__dict__", "f.__defaults__ = 1", "f.__name__ = 1", "f.__globals__ = {}",
    "f.__code__ = outer.__code__", "f.__annotate__ = 1", "f.__annotations__ = 1", "f.__defaults__ = (7, 8)", "f()",
    "type(f)(code, {})", "type(f)(code, {}, closure=())", "type(f)(code, {}, 'g', None, f.__closure__)(1, 2, c=3)",
    "f.__get__(None, None)", "f.__get__(5).__self__", "del f.__closure__[0].cell_contents", "f.__closure__[0].cell_contents",
    "code.co_varnames, code.co_freevars, outer.__code__.co_cellvars", "code.co_nlocals, code.co_flags",
    "code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount", "code == code.replace()",
    "code.replace(co_name='g').co_name", "code.replace(co_name='g') == code", "code.replace(size=1)",
    "sorted({line - code.co_firstlineno for _, _, line in code.co_lines() if line})",
    "eval(compile('\"a\"', '', 'eval').replace(co_consts=('b',)))",
    "a.method", "a.method == a.method, a.method == A().method", "a.method.__name__, a.method.__self__", "a.method.x",
    "a.method.x = 1", "type(a.method)(len, 'abc')()", "type(a.method)(1, 2)", "a.make", "a.make.__doc__",
    "vars(A)['make'].__name__", "vars(A)['plain'](4)", "vars(A)['plain'].__annotations__", "vars(A)['make']()",
    "staticmethod(len)", "classmethod()", "A.size.__doc__, A.size.__name__", "a.size = 2", "del a.size",
    "A.size.setter(print).fset", "A.size.fget = 1", "Documented(A.size.fget).__doc__", "property().__get__(a)",
    "B().method(), B.make(), B().make()", "B().proxy()", "B().proxy().size", "B().proxy().x", "super(B, B).method(a)",
    "super(B)", "super(B).__get__(B()).method()", "super(B, a)", "super(B, int)", "super(1)", "super()",
    "len", "len.__self__.__name__, len.__module__, len.__qualname__", "list.append", "int.__add__", "[].append.__qualname__",
    "vars(dict)['fromkeys']", "type((1).__add__), type(list.append), type(len)", "list.append.__objclass__",
    "list.append(1, 2)", "list.append.__get__(1)", "'a'.upper == 'a'.upper", "len.__text_signature__", "len.__reduce__()",
    "type(None)(), type(...)(), type(NotImplemented)()", "type(None)(1)", "bool(NotImplemented)", "None.x = 1",
    "getattr(a, 1)", "getattr(a, 'x', 5), hasattr(a, 'x'), hasattr(a, 'size')", "setattr(a, 'x', 1), vars(a)",
    "delattr(a, 'y')", "callable(a), callable(A)", "vars(1)", "isinstance(1, (str, (int,)))", "isinstance(1, 1)",
    "issubclass(1, int)", "issubclass(int, 1)", "issubclass(bool, str | int)", "isinstance(None, int | None)",
)
