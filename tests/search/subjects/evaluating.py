"""Prints the value of an expression, or its error."""

import struct


def attempt(expression):
    try:
        print(ascii(eval(expression, {"struct": struct}))[:2000])
    except MemoryError:
        print("MemoryError")
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
