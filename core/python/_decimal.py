"""Decimal arithmetic: `_pydecimal`, with the errors of the module that CPython really uses."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_library: Any = __import__("_pydecimal")
globals().update({name: getattr(_library, name) for name in _library.__all__})
__version__, __libmpdec_version__ = _library.__version__, _library.__libmpdec_version__

_signal, _construct = _library.Context._raise_error, _library.Decimal.__new__


def _raise_error(context: Any, condition: type, explanation: object = None, *args: Any) -> Any:
    try:
        return _signal(context, condition, explanation, *args)
    except _library.DecimalException as error:
        error.args = ([condition],)
        error.__traceback__ = None
        raise


def _convert_other(other: Any, raiseit: bool = False, allow_float: bool = False) -> Any:
    if isinstance(other, _library.Decimal):
        return other
    if isinstance(other, int) or allow_float and isinstance(other, float):
        return _library.Decimal.from_float(other)
    if raiseit:
        raise TypeError(f"conversion from {type(other).__name__} to Decimal is not supported")
    return NotImplemented


def _new(cls: type, value: Any = "0", context: Any = None) -> Any:
    if not isinstance(value, (str, int, float, list, tuple, _library.Decimal, _library._WorkRep)):
        _convert_other(value, raiseit=True)
    return _construct(cls, value, context)


_library.Context._raise_error = _raise_error
_library.Decimal.__new__ = staticmethod(_new)
_library._convert_other = _convert_other
