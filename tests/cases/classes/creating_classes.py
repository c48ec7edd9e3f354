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


class A:
    "About A."
    def __init__(self):
        self.x = 1
class B(A): pass
class C(A): pass
class D(B, C): pass
class Slotted:
    __slots__ = ("b", "a", "__hidden")
class Twin:
    __slots__ = ("a", "b", "_Slotted__hidden")
class Bad:
    def __set_name__(self, owner, name):
        raise ValueError(name)
class Meta(type):
    @classmethod
    def __prepare__(meta, name, bases, **options):
        return {"options": options}
    def __new__(meta, name, bases, namespace, **options):
        return super().__new__(meta, name, bases, namespace)
class WithMeta(metaclass=Meta, size=3): pass
class Registry:
    seen = []
    def __init_subclass__(cls, tag=None, **rest):
        super().__init_subclass__(**rest)
        cls.seen.append((cls.__name__, tag))
class Foreign(type):
    def mro(cls):
        return [cls, A, object]
class Odd(metaclass=Foreign): pass

show(
    "D.__mro__", "D.mro()", "D.__bases__", "D.__base__", "A.__subclasses__()", "list(A.__dict__)",
    "A.__dict__['__dict__']", "A.__weakref__", "A.__doc__, B.__doc__", "type(A), type(type)", "vars(Slotted)['a']",
    "list(vars(Slotted))", "Slotted().a", "Slotted().c = 1", "del Slotted().a", "Slotted().__dict__",
    "class X(A, B): pass", "class X(A, A): pass", "class X(int, str): pass", "class X(bool): pass",
    "class X(Slotted, Twin): pass", "class X(WithMeta, Odd): pass", "class X(size=1): pass",
    "class X: b = Bad()", "class X: __slots__ = 'a'; a = 1", "class X: __slots__ = [1]", "class X: __slots__ = ['a b']",
    "class X(int): __slots__ = 'a'", "class X(A): __slots__ = '__dict__'", "class X(A): __slots__ = '__weakref__'",
    "class X: __qualname__ = 1", "class X: __classcell__ = 1", "type('X', (), {})", "type('X', ())", "type()",
    "type(1, (), {})", "type('X', [], {})", "type('X', (), [])", "type('a\\0', (), {})", "Meta(1)", "type(1, x=2)",
    "type('X', (list[int],), {})", "type.__new__(type, 1)", "WithMeta.options", "type('X', (WithMeta,), {}).__class__",
    "class X(Registry, tag='t'): pass", "class Y(X, other=1): pass", "Registry.seen", "class X(metaclass=print): pass",
    "class X: __eq__ = None", "X.__hash__", "hash(X())", "A(1)", "X(1)", "object(1)", "object().x = 1",
    "object.__new__(int)", "object.__new__(A, 1).__dict__", "object.__init__(A(), 1)", "object.__init__(X(), 1)",
    "object.__setattr__(A, 'x', 1)", "int.x = 1", "del A.nothing", "A.__name__ = 1", "del A.__name__",
    "hasattr(Odd, 'late')", "A.late = 5", "Odd.late", "del A.late", "Odd.late",
    "a = A(); a.__class__ = D", "type(a), vars(a)", "a.__class__ = Slotted", "a.__class__ = int", "a.__class__ = 1",
    "del a.__class__", "s = Slotted(); s.a = 2; s.__class__ = Twin", "s.a", "a.__dict__ = 1", "a.__dict__ = {'y': 2}",
    "a.y", "del a.__dict__", "vars(a)", "D.__bases__ = (C, B)", "D.__mro__", "A.__bases__ = (D,)", "D.__bases__ = ()",
    "D.__bases__ = [A]", "D.__bases__ = (A, B)", "D.__mro__", "D.__bases__ = (int,)", "dir(A())", "dir(Slotted)",
    "int.__module__, int.__qualname__", "A.__module__ = 'place'", "A", "format(A(), 'x')", "A() < A()",
    "A().__eq__(1), A().__ne__(1)", "class X: a: int; b: 'str' = 1", "X.__annotations__", "B.__annotations__",
    "int.__annotations__", "X.__annotate__(1)", "X.__annotations__ = {}", "X.__annotate__", "X.__type_params__",
)
