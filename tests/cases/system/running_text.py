import sys


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Talker:
    def __str__(self):
        print("<inside>", end="")
        return "talker"


class Recorder:
    def write(self, text):
        pieces.append(text)

    def flush(self):
        pieces.append("flush")


def local_scope(x):
    exec("x = 2")
    return eval("  x + 1"), sys._getframe().f_code.co_name, sys._getframe(1).f_code.co_name


pieces = []
print(1, Talker(), 2, sep="-")
print(1, "a", file=Recorder(), flush=True, end="")
print(pieces, local_scope(1), eval(b"'\\N{SNAKE}\\N{line feed}'").encode())
space = {}
exec("y = x * 2", {"x": 4}, space)
exec(compile("y + 1", "<entry>", "single"), space)
print(sorted(space), _)
for action in [
    lambda: print(sep=1),
    lambda: print(file=1),
    lambda: eval(1),
    lambda: eval("1", []),
    lambda: exec("1", 1),
    lambda: exec("1", {}, 1),
    lambda: eval("len", {"__builtins__": {}}),
    lambda: compile("1", "f", "other"),
    lambda: eval("1 +"),
    lambda: sys.setrecursionlimit(0),
    lambda: sys.intern(1),
    lambda: (sys.version_info[:2], sys.maxsize, sys.byteorder, sys.float_info.epsilon, sys.argv),
    lambda: (sys.stdout.name, sys.stdout.fileno(), sys.stdout.write("direct\n"), sys.stdin.readable()),
    lambda: input("name? "),
    lambda: (sys.stdin.read(2), sys.stdin.readline(), list(sys.stdin)),
    input,
]:
    attempt(action)
