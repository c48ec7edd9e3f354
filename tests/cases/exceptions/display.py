# Tracebacks as the default hook prints them.
import sys


class Screen:
    def write(self, text):
        for line in text.splitlines(True):
            if 'File "' in line and '"<' not in line:
                line = line[: line.index("File")] + line[line.index(", line") + 2 :]
            print(line, end="")

    def flush(self):
        pass


sys.stderr = Screen()


def shown(function):
    try:
        function()
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
    print()


def fail(*args):
    raise ValueError("two\nlines")


shown(lambda: (1)+(None))
shown(lambda: "漢字" + ["é"][0] // 2)
shown(lambda: {"a": {}} ["a"] ["b"])
shown(lambda: [].apend)
shown(lambda: pritn)
shown(lambda: random)
shown(lambda: exec("x = (1,\n  2 3)"))
shown(lambda: exec("for x im y:\n  pass"))
shown(lambda: exec("if 1:\n  pass\nesle:\n  pass"))


@shown
def _():
    from sys import pth


@shown
def _():
    result = fail(
        1,
        2,
        3,
        4,
    )


@shown
def _():
    print(1, (1  # a comment
        +
        2,
        3,
        4,
        5,
        6,
        7) * None)


@shown
def _():
    def down(n):
        return down(n - 1) if n else fail()

    return down(9)


@shown
def _():
    class Box:
        def __init__(self):
            self.size = 1
            assert size > 0, "small"

    Box()


@shown
def _():
    try:
        try:
            fail()
        except ValueError as error:
            error.add_note("a note")
            raise KeyError("k") from error
    finally:
        raise SystemError


@shown
def _():
    try:
        fail()
    except ValueError as error:
        inner = ExceptionGroup("inner", [error, *map(KeyError, range(16))])
        raise ExceptionGroup("outer", [OSError(2, "x"), inner]) from None


@shown
def _():
    class Mute(Exception):
        def __str__(self):
            raise self

    raise Mute
