"""`pickle`'s own classes, with the errors of the module that CPython really uses."""

import io
import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_library: Any = __import__("pickle")
# `pickle` asks for this module at its start, and again at its end.
if not hasattr(_library, "_Unpickler"):
    raise ImportError("pickle has not been set up yet")

PickleError, PicklingError = _library.PickleError, _library.PicklingError
UnpicklingError = _library.UnpicklingError
Pickler = _library._Pickler
dump, dumps = _library._dump, _library._dumps
for _class in PickleError, PicklingError, UnpicklingError:
    _class.__module__ = __name__


def _refuse(key: int) -> Callable[[object], NoReturn]:
    def refuse(_: object) -> NoReturn:
        shown = chr(key) if 32 <= key < 127 and chr(key) not in "'\\" else f"\\x{key:02x}"
        raise UnpicklingError(f"invalid load key, '{shown}'.")

    return refuse


_Base: Any = _library._Unpickler


class Unpickler(_Base):
    """Reads objects from a binary file."""

    dispatch: Any = {key: _refuse(key) for key in range(256)} | _Base.dispatch

    def __init__(self, file: Any, **options: Any) -> None:
        if not hasattr(file, "read") or not hasattr(file, "readline"):
            raise TypeError("file must have 'read' and 'readline' attributes")
        _Base.__init__(self, file, **options)
        self._ran_out = False

        def read(size: int) -> bytes:
            data = file.read(size)
            if isinstance(data, str):
                raise TypeError("a bytes-like object is required, not 'str'")
            self._ran_out = len(data) < size
            if self._ran_out and size > 1:
                raise UnpicklingError("pickle data was truncated")
            return data

        self._file_read = read

    def load(self) -> Any:
        """Read and return one object."""
        try:
            return _Base.load(self)
        except (EOFError, IndexError, struct.error) as error:
            if not self._ran_out:
                raise
            is_between_items = isinstance(error, EOFError)
        if is_between_items:
            raise EOFError("Ran out of input")
        raise UnpicklingError("pickle data was truncated")


def load(file: Any, **options: Any) -> Any:
    """Read and return one object from a binary file."""
    return Unpickler(file, **options).load()


def loads(data: bytes, /, **options: Any) -> Any:
    """Return the object that the bytes hold."""
    return load(io.BytesIO(data), **options)
