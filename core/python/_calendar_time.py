"""The calendar functions of `time`. Local time is UTC, and the locale is C."""

import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    type Fields = tuple[int, ...]

_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_SECONDS_IN_DAY = 86_400
_DAYS_IN_400_YEARS = 146_097
# Years are counted from March, so that a leap day comes last.
_DAYS_FROM_MARCH_OF_YEAR_0_TO_1970 = 719_468
_LARGEST_INT = 2**31 - 1
_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "r": "%I:%M:%S %p",
    "R": "%H:%M",
    "T": "%H:%M:%S",
    "x": "%m/%d/%y",
    "X": "%H:%M:%S",
}
_LITERALS = {"n": "\n", "t": "\t", "%": "%"}


def _days_since_1970(year: int, month: int, day: int) -> int:
    year, month = divmod(year * 12 + month - 3, 12)
    days = year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 1
    return days - _DAYS_FROM_MARCH_OF_YEAR_0_TO_1970


def _split(seconds: Any, zone: str) -> time.struct_time:
    if seconds is None:
        seconds = time.time()
    if seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    if not isinstance(seconds, float):
        seconds = range(seconds).stop
    if not -(2**63) <= seconds < 2**63:
        raise OverflowError("timestamp out of range for platform time_t")
    days, second = divmod(int(seconds // 1), _SECONDS_IN_DAY)
    era, day = divmod(days + _DAYS_FROM_MARCH_OF_YEAR_0_TO_1970, _DAYS_IN_400_YEARS)
    year = (day - day // 1460 + day // 36_524 - day // 146_096) // 365
    day -= year * 365 + year // 4 - year // 100
    month = (5 * day + 2) // 153
    day -= (153 * month + 2) // 5 - 1
    year, month = divmod((era * 400 + year) * 12 + month + 2, 12)
    if abs(year - 1900) > _LARGEST_INT:
        raise OSError(75, "Value too large for defined data type")
    clock = (second // 3600, second // 60 % 60, second % 60)
    day_of_year = days - _days_since_1970(year, 1, 0)
    fields: Any = (year, month + 1, day, *clock, (days + 3) % 7, day_of_year, 0, zone, 0)
    return time.struct_time(fields)


def gmtime(seconds: float | None = None, /) -> time.struct_time:
    return _split(seconds, "GMT")


def localtime(seconds: float | None = None, /) -> time.struct_time:
    return _split(seconds, "UTC")


def _fields(function: str, moment: Any) -> Fields:
    if not issubclass(moment.__class__, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) != 9:
        raise TypeError(f"{function}(): illegal time tuple argument")
    fields = tuple([range(field).stop for field in moment])
    if max(fields) > _LARGEST_INT:
        raise OverflowError("signed integer is greater than maximum")
    if min(fields) < -_LARGEST_INT - 1:
        raise OverflowError("signed integer is less than minimum")
    return fields


def _checked(function: str, given: tuple[Any, ...]) -> Fields:
    """A zero month or day stands for the first."""
    if len(given) > 1:
        raise TypeError(f"{function}() takes at most one time ({len(given)} given)")
    fields = _fields(function, given[0] if given else localtime())
    year, month, day, hour, minute, second, weekday, day_of_year, is_summer = fields
    for name, value, most in (
        ("month", month, 12),
        ("day of month", day, 31),
        ("hour", hour, 23),
        ("minute", minute, 59),
        ("seconds", second, 61),
        ("day of week", weekday + 1, _LARGEST_INT),
        ("day of year", day_of_year, 366),
    ):
        if not 0 <= value <= most:
            raise ValueError(f"{name} out of range")
    date = (year, month or 1, day or 1)
    return (*date, hour, minute, second, weekday % 7, day_of_year or 1, is_summer)


def _seconds(fields: Fields) -> int:
    year, month, day, hour, minute, second = fields[:6]
    return _days_since_1970(year, month, day) * _SECONDS_IN_DAY + hour * 3600 + minute * 60 + second


def mktime(moment: Fields, /) -> float:
    return float(_seconds(_fields("mktime", moment)))


def asctime(*moment: Fields) -> str:
    return _format(_SHORTHANDS["c"], _checked("asctime", moment), None)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(localtime(seconds))


def _iso_week(year: int, day_of_year: int, weekday: int) -> tuple[int, int]:
    """A week belongs to the year of its Thursday."""
    thursday = gmtime(_days_since_1970(year, 1, day_of_year - weekday + 3) * _SECONDS_IN_DAY)
    return thursday.tm_year, (thursday.tm_yday + 6) // 7


def _number(code: str, fields: Fields) -> tuple[int, int] | None:
    """The number for a directive, and its width."""
    year, month, day, hour, minute, second, weekday, day_of_year, _ = fields
    match code:
        case "Y":
            return year, 1
        case "m" | "d" | "e" | "H" | "k" | "M" | "S":
            return (month, day, day, hour, hour, minute, second)["mdeHkMS".index(code)], 2
        case "y" | "C":
            return year % 100 if code == "y" else year // 100, 2
        case "I" | "l":
            return hour % 12 or 12, 2
        case "j":
            return day_of_year, 3
        case "u" | "w":
            return weekday + 1 if code == "u" else (weekday + 1) % 7, 1
        case "U" | "W":
            return (day_of_year + 6 - (weekday + (code == "U")) % 7) // 7, 2
        case "G" | "g" | "V":
            year, week = _iso_week(year, day_of_year, weekday)
            return {"G": (year, 1), "g": (year % 100, 2), "V": (week, 2)}[code]
        case "s":
            return _seconds(fields), 1
        case _:
            return None


def _words(code: str, fields: Fields, moment: object) -> str | None:
    match code:
        case "a" | "A":
            return _DAYS[fields[6]][: 3 if code == "a" else None]
        case "b" | "h" | "B":
            return _MONTHS[fields[1] - 1][: None if code == "B" else 3]
        case "p" | "P":
            return ("AM", "PM", "am", "pm")[(fields[3] >= 12) + 2 * (code == "P")]
        case "Z":
            return getattr(moment, "tm_zone", None) or ("UTC" if fields[8] >= 0 else "")
        case "z":
            offset = getattr(moment, "tm_gmtoff", None) or 0
            hours, minutes = divmod(abs(offset) // 60, 60)
            return f"{'-' if offset < 0 else '+'}{hours:02}{minutes:02}" if fields[8] >= 0 else ""
        case _ if code in _SHORTHANDS:
            return _format(_SHORTHANDS[code], fields, moment)
        case _:
            return _LITERALS.get(code)


def _format(pattern: str, fields: Fields, moment: object) -> str:
    """It takes the GNU C library's flags and widths, as in `%-d`."""
    result = ""
    while True:
        text, percent, rest = pattern.partition("%")
        result += text
        if not percent:
            return result
        after_flags = rest.lstrip("_-0^#")
        after_width = after_flags.lstrip("0123456789")
        flags = rest[: len(rest) - len(after_flags)]
        width = int(after_flags[: len(after_flags) - len(after_width)] or 0)
        if after_width.startswith(("E", "O")):
            after_width = after_width[1:]
        code, pattern = after_width[:1], after_width[1:]
        if number := _number(code, fields):
            spaced = "_" in flags or "-" in flags or code in "ekl" and "0" not in flags
            width = width if "-" in flags else max(width, number[1])
            result += str(number[0]).rjust(width) if spaced else str(number[0]).zfill(width)
        elif (words := _words(code, fields, moment)) is not None:
            if "^" in flags or "#" in flags:
                words = words.lower() if "#" in flags and code in "pZ" else words.upper()
            result += words.rjust(width, "0" if "0" in flags else " ")
        else:
            result += "%" + rest[: len(rest) - len(pattern)]


def strftime(pattern: object, /, *moment: Fields) -> str:
    if not isinstance(pattern, str):
        kind = "None" if pattern is None else type(pattern).__name__
        raise TypeError(f"strftime() argument 1 must be str, not {kind}")
    return _format(pattern, _checked("strftime", moment), moment[0] if moment else None)


def get_clock_info(name: str, /) -> object:
    if name not in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        raise ValueError("unknown clock")
    namespace: Any = type(sys.implementation)
    is_wall = name == "time"
    return namespace(
        adjustable=is_wall, implementation="virtual", monotonic=not is_wall, resolution=1e-09
    )
