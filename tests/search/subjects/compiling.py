"""Prints whether source compiles. It is never run."""


def attempt(source):
    try:
        compile(source, "trial.py", "exec")
        print("valid")
    except (SyntaxError, UnicodeError) as error:
        # CPython gives no line for a null byte.
        line = "" if "\0" in source else getattr(error, "lineno", "")
        print(type(error).__name__, ascii(getattr(error, "msg", "")), line)
