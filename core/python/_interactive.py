"""What stands behind `breakpoint`, `help`, `copyright`, `credits` and `license`."""

import sys

_NOTICES = {
    "copyright": (
        "Vivarium is under the MIT licence.\n"
        "Its standard library is Copyright (c) 2001 Python Software Foundation."
    ),
    "credits": "Vivarium's standard library is the work of the people who make CPython.",
    "license": (
        "Vivarium is under the MIT licence, and its standard library is under\n"
        "the PSF licence: https://docs.python.org/3/license.html"
    ),
    "help": "Type help() for interactive help, or help(object) for help about object.",
}


def describe(name: str) -> str:
    return _NOTICES[name]


def invoke(name: str, /, *arguments: object) -> None:
    if name == "help":
        import pydoc

        pydoc.Helper(output=sys.stdout)(*arguments)
    else:
        print(describe(name))


def debug(*args: object, **keywords: object) -> object:
    """What `breakpoint()` does by default."""
    import os

    name = os.environ.get("PYTHONBREAKPOINT") or "pdb.set_trace"
    if name == "0":
        return None
    module, dot, attribute = name.rpartition(".")
    try:
        hook = getattr(__import__(module if dot else "builtins", fromlist=["_"]), attribute)
    except ImportError, AttributeError, ValueError:
        import warnings

        warnings.warn(f'Ignoring unimportable $PYTHONBREAKPOINT: "{name}"', RuntimeWarning, 1)
        return None
    return hook(*args, **keywords)
