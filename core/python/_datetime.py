"""Dates and times. The classes are in Rust, in `_datetime_core`. This adds their seldom used methods."""

import time as _time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

__all__ = [
    "MAXYEAR",
    "MINYEAR",
    "UTC",
    "date",
    "datetime",
    "time",
    "timedelta",
    "timezone",
    "tzinfo",
]

_core: Any = __import__("_datetime_core")
date, datetime, time = _core.date, _core.datetime, _core.time
timedelta, timezone, tzinfo = _core.timedelta, _core.timezone, _core.tzinfo
MINYEAR, MAXYEAR = 1, 9999
UTC = timezone(timedelta(0))


def _parse(kind: str, cls: type, *texts: object) -> Any:
    for position, text in enumerate(texts, 1):
        if not isinstance(text, str):
            raise TypeError(
                f"strptime() argument {position} must be str, not {type(text).__name__}"
            )
    return getattr(__import__("_strptime"), f"_strptime_datetime_{kind}")(cls, *texts)


def _warn_of_utc(method: str, arguments: str) -> None:
    message = (
        f"datetime.datetime.utc{method}() is deprecated and scheduled for removal in a future "
        "version. Use timezone-aware objects to represent datetimes in UTC: "
        f"datetime.datetime.{method}({arguments}datetime.UTC)."
    )
    __import__("warnings").warn(message, DeprecationWarning)


class _Date:
    __replace__ = date.replace

    @classmethod
    def today(cls: Any) -> Any:
        """Returns the present date."""
        return cls.fromtimestamp(_time.time())

    @classmethod
    def strptime(cls, string: str, format: str, /) -> Any:
        """Reads a date in a format such as '%d/%m/%Y'."""
        return _parse("date", cls, string, format)

    def ctime(self) -> str:
        """Writes it in the form 'Sat Jun  6 16:26:11 1998'."""
        return date.strftime(self, "%a %b %e %T %Y")


class _Time:
    __replace__ = time.replace

    @classmethod
    def strptime(cls, string: str, format: str, /) -> Any:
        """Reads a time in a format such as '%H:%M'."""
        return _parse("time", cls, string, format)


class _DateTime:
    __replace__ = datetime.replace

    @classmethod
    def strptime(cls, string: str, format: str, /) -> Any:
        """Reads a date and time in a format such as '%d/%m/%Y %H:%M'."""
        return _parse("datetime", cls, string, format)

    @classmethod
    def utcnow(cls: Any) -> Any:
        _warn_of_utc("now", "")
        return cls.now()

    @classmethod
    def utcfromtimestamp(cls: Any, timestamp: float, /) -> Any:
        _warn_of_utc("fromtimestamp", "timestamp, ")
        return cls.fromtimestamp(timestamp)

    def utctimetuple(self: Any) -> _time.struct_time:
        """Returns the time in UTC as a time.struct_time."""
        utc = datetime.combine(self, self.time(), None) - (self.utcoffset() or timedelta(0))
        return _time.struct_time((*utc.timetuple()[:8], 0))

    def astimezone(self: Any, tz: Any = None) -> Any:
        """Returns the same instant in another time zone."""
        zone = datetime.replace(datetime.min, tzinfo=tz).tzinfo
        if zone is None:
            zone = timezone(timedelta(0), "UTC")
        elif zone is self.tzinfo:
            return self
        utc = datetime.__sub__(self, datetime.utcoffset(self) or timedelta(0))
        return zone.fromutc(datetime.replace(utc, tzinfo=zone))


def _check_owner(zone: object, moment: Any) -> None:
    if not isinstance(moment, datetime):
        raise TypeError("fromutc: argument must be a datetime")
    if moment.tzinfo is not zone:
        raise ValueError("fromutc: dt.tzinfo is not self")


class _Zone:
    def tzname(self, dt: object, /) -> NoReturn:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def utcoffset(self, dt: object, /) -> NoReturn:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: object, /) -> NoReturn:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def fromutc(self, dt: Any, /) -> Any:
        """Turns a time in UTC into this zone's."""
        _check_owner(self, dt)
        if (offset := dt.utcoffset()) is None:
            raise ValueError("fromutc: non-None utcoffset() result required")
        if (summer := dt.dst()) is None:
            raise ValueError("fromutc: non-None dst() result required")
        standard = dt + (offset - summer)
        if (summer := standard.dst()) is None:
            raise ValueError("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + summer

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), getattr(self, "__getinitargs__", lambda: ())(), self.__getstate__()


def _arguments(zone: Any, method: str = "", moment: object = None) -> Any:
    if moment is not None and not isinstance(moment, datetime):
        found = type(moment).__name__
        raise TypeError(f"{method}(dt) argument must be a datetime instance or None, not {found}")
    return zone.__getinitargs__()


class _FixedZone:
    def tzname(self, dt: object, /) -> str:
        offset, *name = _arguments(self, "tzname", dt)
        if name:
            return name[0]
        return time(tzinfo=self).strftime("UTC%:z") if offset else "UTC"

    def utcoffset(self, dt: object, /) -> Any:
        return _arguments(self, "utcoffset", dt)[0]

    def dst(self, dt: object, /) -> None:
        _arguments(self, "dst", dt)

    def fromutc(self, dt: Any, /) -> Any:
        _check_owner(self, dt)
        return datetime.__add__(dt, _arguments(self)[0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, timezone):
            return NotImplemented
        return _arguments(self)[0] == _arguments(other)[0]

    def __hash__(self) -> int:
        return hash(_arguments(self)[0])

    def __str__(self) -> str:
        return self.tzname(None)

    utc = UTC
    min, max = (timezone(sign * timedelta(hours=23, minutes=59)) for sign in (-1, 1))


class _WeekDate:
    def __reduce__(self: Any) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


_core.extend(date, _Date)
_core.extend(time, _Time)
_core.extend(datetime, _DateTime)
_core.extend(tzinfo, _Zone)
_core.extend(timezone, _FixedZone)
_core.extend(date.min.isocalendar().__class__, _WeekDate)
