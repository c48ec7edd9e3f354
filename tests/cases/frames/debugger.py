import contextlib
import io
import os
import re


def double(number):
    return number * 2


def main():
    total = 3
    breakpoint()
    total = double(total)
    print("total", total)


with contextlib.redirect_stdout(io.StringIO()) as session:
    main()
print(re.sub(r"/\S*/", "", session.getvalue()))

for os.environ["PYTHONBREAKPOINT"] in "0", "print", "os.path.basename":
    print(breakpoint("a/b"))
