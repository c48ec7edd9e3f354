"""Dates and times: `_pydatetime`, with the wording of the module that CPython really uses."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_library: Any = __import__("_pydatetime")
globals().update({name: getattr(_library, name) for name in _library.__all__ if name != "sys"})

_subtract, _show_week = _library.datetime.__sub__, _library._IsoCalendarDate.__repr__


def _difference(self: Any, other: Any) -> Any:
    if isinstance(other, _library.datetime) and (self.utcoffset() is None) != (other.utcoffset() is None):
        raise TypeError("can't subtract offset-naive and offset-aware datetimes")
    return _subtract(self, other)


def _week_repr(self: Any) -> str:
    return f"datetime.{_show_week(self)}"


_library.datetime.__sub__ = _difference
_library._IsoCalendarDate.__repr__ = _week_repr
