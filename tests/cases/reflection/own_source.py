import inspect
import linecache
import sysconfig
import traceback

LIMIT = 3


def fail(x, *, y=2):
    # A comment belongs to the source.
    return len(x) / (y - 2) + LIMIT


print(inspect.getsource(fail), inspect.signature(fail), inspect.getclosurevars(fail).globals)
print(linecache.getline(__file__, 6), end="")
try:
    fail("a")
except ZeroDivisionError as error:
    print(traceback.format_exception(error)[-2].split("\n", 1)[1], end="")
print(sysconfig.get_config_var("Py_GIL_DISABLED"))
