"""The dialects of CSV files, and readers and writers for them."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn, Self

_rows: Any = __import__("_csv_rows")
Error, Reader, Writer = _rows.Error, _rows.reader, _rows.writer
field_size_limit = _rows.field_size_limit

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)

_DEFAULTS: dict[str, Any] = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}
_CHARACTERS = "delimiter", "escapechar", "quotechar"
_dialects: dict[str, Dialect] = {}


def _check_types(options: dict[str, Any]) -> None:
    for name in _CHARACTERS:
        value, is_optional = options[name], name != "delimiter"
        if isinstance(value, str):
            found = None if len(value) == 1 else f"a string of length {len(value)}"
        else:
            found = None if is_optional and value is None else type(value).__name__
        if found:
            wanted = "a unicode character or None" if is_optional else "a unicode character"
            raise TypeError(f'"{name}" must be {wanted}, not {found}')
    if not isinstance(terminator := options["lineterminator"], str):
        raise TypeError(f'"lineterminator" must be a string, not {type(terminator).__name__}')
    if type(options["quoting"]) is not int:
        raise TypeError('"quoting" must be an integer')
    if options["quoting"] not in range(6):
        raise TypeError('bad "quoting" value')
    if options["quotechar"] is None and options["quoting"] != QUOTE_NONE:
        raise TypeError("quotechar must be set if quoting enabled")


def _check_clashes(options: dict[str, Any]) -> None:
    used: dict[str, str] = {}
    for name in _CHARACTERS:
        if (value := options[name]) is None:
            continue
        if value in "\r\n" or value == " " and name != "delimiter" and options["skipinitialspace"]:
            raise ValueError(f"bad {name} value")
        if value in options["lineterminator"]:
            raise ValueError(f"bad {name} or lineterminator value")
        if used.setdefault(value, name) != name:
            raise ValueError(f"bad {used[value]} or {name} value")


class Dialect:
    """The conventions of a CSV file. They cannot be changed."""

    __slots__ = tuple(_DEFAULTS)

    def __new__(cls, dialect: Any = None, **given: Any) -> Self:
        for name in given.keys() - _DEFAULTS.keys():
            raise TypeError(f"this function got an unexpected keyword argument {name!r}")
        if isinstance(dialect, str):
            dialect = get_dialect(dialect)
        if isinstance(dialect, cls) and not given:
            return dialect
        given = {
            name: getattr(dialect, name) for name in _DEFAULTS if hasattr(dialect, name)
        } | given
        options = _DEFAULTS | given
        if options["quotechar"] is None and "quoting" not in given:
            options["quoting"] = QUOTE_NONE
        _check_types(options)
        _check_clashes(options)
        self = super().__new__(cls)
        for name, value in options.items():
            object.__setattr__(self, name, bool(value) if type(_DEFAULTS[name]) is bool else value)
        return self

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"attribute {name!r} of '_csv.Dialect' objects is not writable")

    __delattr__ = __setattr__

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle {type(self).__name__!r} instances")


_usual = Dialect()


def _chosen(dialect: Any, options: dict[str, Any]) -> Dialect:
    return _usual if dialect is None and not options else Dialect(dialect, **options)


def reader(iterable: Iterable[str], /, dialect: Any = None, **options: Any) -> Any:
    """Return an iterator over the rows in these lines."""
    return _rows.make_reader(iterable, _chosen(dialect, options))


def writer(fileobj: Any, /, dialect: Any = None, **options: Any) -> Any:
    """Return an object that writes rows to the file."""
    if not callable(write := getattr(fileobj, "write", None)):
        raise TypeError('argument 1 must have a "write" method')
    return _rows.make_writer(write, _chosen(dialect, options))


def register_dialect(name: object, /, dialect: Any = None, **options: Any) -> None:
    """Give a dialect a name."""
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = Dialect(dialect, **options)


def get_dialect(name: str) -> Dialect:
    """Return the dialect that has this name."""
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    """Forget the dialect that has this name."""
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    """Return the names of the dialects."""
    return list(_dialects)
