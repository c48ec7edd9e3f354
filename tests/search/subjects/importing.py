"""Runs a program as a module, so that it has steps."""

import gc
import io
import sys
import types
from contextlib import redirect_stdout

# When cycles are collected is each implementation's own affair.
gc.disable()
gc.freeze()
PRELUDE = compile(open("prelude.py").read(), "prelude.py", "exec")
sys.unraisablehook = lambda unraisable: print("unraisable", unraisable.exc_type.__name__)


def attempt(name):
    sys.modules["prelude"] = types.ModuleType("prelude")
    exec(PRELUDE, vars(sys.modules["prelude"]))
    try:
        __import__(name)
    except SyntaxError as error:
        print("SyntaxError", error.msg, error.lineno)
    except Exception as error:
        print("ended by", type(error).__name__)
    with redirect_stdout(io.StringIO()):
        sys.modules.pop(name, None)
        sys.modules.pop("prelude", None)
        gc.collect()
