import cmath
import inspect
import os
import pickle
import pydoc
import typing


class Tools:
    root = cmath.sqrt
    names = os.listdir


print(Tools().root(-4), Tools().names(path="."))
print(cmath.sqrt, type(os.stat), os.stat.__name__, os.stat.__module__, cmath.sqrt.__self__ is cmath)
print(cmath.sqrt == cmath.exp, pickle.loads(pickle.dumps(cmath.exp)) is cmath.exp)
for function in os.stat, os.listdir, cmath.isclose, print:
    print(inspect.signature(function))
try:
    typing.TypeVar.extra = 1
except TypeError:
    print("immutable")


class Plain:
    def __init__(self): ...
    def __repr__(self): ...
    def __lt__(self, other): ...


print(pydoc.render_doc(Plain, renderer=pydoc.plaintext))
