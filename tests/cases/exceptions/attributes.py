# What each exception class keeps, shows and pickles.
def show(make):
    try:
        error = make()
    except Exception as refusal:
        print("refused:", repr(refusal))
        return
    reduced = error.__reduce__()[1:]
    names = [name for name in dir(error) if not name.startswith("_") and name not in ("add_note", "with_traceback")]
    values = {name: getattr(error, name, "unset") for name in names if not callable(getattr(error, name, 0))}
    print(repr(error), "|", error, "|", values, "|", reduced)


for make in [
    Exception, lambda: ValueError(1), lambda: ValueError(1, "a"), lambda: ValueError(a=1), lambda: KeyError("k"),
    lambda: KeyError(), lambda: StopIteration(1, 2), lambda: SystemExit(3), lambda: SystemExit(1, 2),
    lambda: NameError("m", name="x"), lambda: NameError(other=1), lambda: AttributeError("m", name="x", obj=5),
    lambda: ImportError("m", name="n", path="p"), lambda: ModuleNotFoundError("a", "b"),
    lambda: OSError(2, "gone"), lambda: OSError(13, "no", "f"), lambda: OSError(17, "e", "f", None, "g"),
    lambda: OSError("one"), lambda: OSError("a", "b"), lambda: BlockingIOError(11, "wait", 5),
    lambda: SyntaxError("bad"), lambda: SyntaxError("bad", ("d/f.py", 3, 4, "text")),
    lambda: SyntaxError("bad", ("f", 3, 4, "text", 5)), lambda: SyntaxError("bad", (1,)),
    lambda: UnicodeDecodeError("utf-8", b"a\xff", 1, 2, "why"), lambda: UnicodeDecodeError("x", bytearray(3), 0, 3, "y"),
    lambda: UnicodeEncodeError("ascii", "a\u20ac", 1, 2, "why"), lambda: UnicodeTranslateError("\xe9", 0, 1, "why"),
    lambda: UnicodeEncodeError("ascii"), lambda: UnicodeEncodeError("a", b"", 0, 1, ""), lambda: UnicodeError("plain"),
    lambda: BaseExceptionGroup("m", [KeyError(1)]), lambda: BaseExceptionGroup("m", (SystemExit(), KeyError())),
    lambda: ExceptionGroup("m", [SystemExit()]), lambda: ExceptionGroup("m", []), lambda: ExceptionGroup("m", [1]),
]:
    show(make)


class Missing(OSError):
    def __init__(self, path):
        super().__init__(2, "missing", path)


class Both(KeyError, AttributeError):
    pass


show(lambda: Missing("x"))
show(lambda: Both("x"))
print([cls.__name__ for cls in ExceptionGroup.__mro__], IOError is OSError)

error = ValueError()
error.args = "ab"
error.add_note("note")
error.__cause__ = None
print(error.args, error.__dict__, error.__suppress_context__)
for name in ["__cause__", "__context__", "__traceback__", "__suppress_context__"]:
    show(lambda: setattr(error, name, 1))
    show(lambda: delattr(error, name))

first, second = KeyError(1), KeyError(2)
try:
    try:
        try:
            raise first
        except KeyError:
            raise second
    except KeyError:
        raise first
except KeyError:
    print(repr(first.__context__), second.__context__)
