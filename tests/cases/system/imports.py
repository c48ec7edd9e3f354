import sys

FOLDER = __file__.rpartition("/")[0]


def write(name, text):
    with open(name + ".py", "wb") as f:
        f.write(text)


def attempt(source):
    try:
        exec(source, {"__name__": "__main__"})
    except Exception as error:
        print(type(error).__name__, str(error).replace(FOLDER, ""))


write("shapes", b"\xef\xbb\xbf'Doc.'\r\nprint('running', __name__, repr(__package__))\r\nsides = 4\r\n_hidden = 1\r\n")
write("chosen", b"# coding: latin-1\n__all__ = ['_e']\n_e = '\xe9'\ndef __getattr__(name):\n    return name * 2\n")
write("egg", b"import hen\nlaid = True\n")
write("hen", b"from egg import laid\n")
write("broken", b"1 / 0\n")
write("swapped", b"import sys\nsys.modules[__name__] = 42\n")
write("colorsys", b"")

import shapes
import shapes as again
from chosen import *
from chosen import ab
import swapped

print(shapes is again, shapes.__doc__, shapes.__spec__.name, repr(shapes).replace(FOLDER, ""), _e, ab, swapped, sys)
print([name for name in dir(shapes) if not name.startswith("__")])
sys.modules["blocked"] = None
for source in [
    "from shapes import *; print(sides); _hidden",
    "from shapes import nothing",
    "from sys import nothing",
    "import shapes; shapes.nothing",
    "import shapes.inner",
    "import no_such_module",
    "import egg",
    "import broken",
    "import blocked",
    "import colorsys; colorsys.rgb_to_hsv",
    "from . import shapes",
    "__import__('')",
]:
    attempt(source)
print([name in sys.modules for name in ("shapes", "egg", "hen", "broken")])

module = type(sys)("made", "By hand.")
print(module, vars(module), module.__annotations__)

import builtins

original = builtins.__import__
builtins.__import__ = lambda name, globals, locals, names, level: print(name, names, level) or sys
from ..anything import argv
builtins.__import__ = original
