"""The rules lab's conversions between text and numbers, and its copies of containers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    Number = int | float
    Atom = Number | str | None

_COMPARISONS = ("<", "<=", "==", "!=", ">", ">=")
_ON_BITS = ("&", "|", "^", "~", "<<", ">>")
_DIGITS = "0123456789"
_INFINITY = float("inf")
_NAN = float("nan")
_JAVASCRIPT_SPACE = " \t\n\r\v\f\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
_PERL_SPACE = " \t\n\r\v\f"


def _unsigned(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def _leading_number(text: str) -> tuple[Number | None, str]:
    """Splits text into the decimal number that it starts with, if any, and the rest."""
    body = _unsigned(text)
    rest = body.lstrip(_DIGITS)
    if rest.startswith("."):
        rest = rest[1:].lstrip(_DIGITS)
    if body[: len(body) - len(rest)] in ("", "."):
        return None, text
    exponent = _unsigned(rest[1:])
    if rest[:1] in ("e", "E") and exponent.lstrip(_DIGITS) != exponent:
        rest = exponent.lstrip(_DIGITS)
    number = float(text[: len(text) - len(rest)])
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number, rest


def _javascript_number(text: str) -> Number:
    text = text.strip(_JAVASCRIPT_SPACE)
    if not text:
        return 0
    if _unsigned(text) == "Infinity":
        return float(text)
    if text[:2].lower() in ("0x", "0o", "0b") and text.isascii() and text.isalnum():
        try:
            return int(text, 0)
        except ValueError:
            return _NAN
    number, rest = _leading_number(text)
    return _NAN if number is None or rest else number


def _javascript_text(value: Atom) -> str:
    if value is None:
        return "null"
    if not isinstance(value, float):
        return str(value).lower() if isinstance(value, bool) else str(value)
    if value != value:
        return "NaN"
    sign, size = "-" if value < 0 else "", abs(value)
    if size == _INFINITY:
        return sign + "Infinity"
    mantissa, _, exponent = repr(size).partition("e")
    if not exponent:
        return sign + mantissa.removesuffix(".0")
    digits, power = mantissa.replace(".", ""), int(exponent)
    if 0 < power < 21:
        return sign + digits.ljust(power + 1, "0")
    if -7 < power < 0:
        return sign + "0." + "0" * (-power - 1) + digits
    return f"{sign}{mantissa}e{power:+}"


def _perl_number(text: str) -> Number:
    text = text.lstrip(_PERL_SPACE)
    word = _unsigned(text)[:3].lower()
    if word in ("inf", "nan"):
        return -float(word) if text.startswith("-") else float(word)
    return _leading_number(text)[0] or 0


def _looks_like_number(text: str) -> bool:
    number, rest = _leading_number(text.strip(_PERL_SPACE))
    return number is not None and not rest


def _for_operator(symbol: str, numbers: list[Number]) -> tuple[Number, ...]:
    if symbol in _ON_BITS:
        return tuple(int(number) if abs(number) < _INFINITY else 0 for number in numbers)
    return tuple(numbers)


def javascript(symbol: str, operands: tuple[Atom, ...]) -> tuple[Atom, ...]:
    """Gives the operands as JavaScript converts them for the operator."""
    strings = sum(isinstance(operand, str) for operand in operands)
    if symbol == "+" and len(operands) == 2 and strings:
        return tuple(map(_javascript_text, operands))
    if (symbol in _COMPARISONS and strings == 2) or (symbol in ("==", "!=") and None in operands):
        return operands
    numbers = [_javascript_number(it) if isinstance(it, str) else it for it in operands]
    return _for_operator(symbol, [0 if number is None else number for number in numbers])


def perl(symbol: str, operands: tuple[Atom, ...]) -> tuple[Atom, ...]:
    """Gives the operands as Perl converts them for the operator."""
    # Perl compares words with `eq` and `lt`, which Python's syntax lacks.
    strings = [operand for operand in operands if isinstance(operand, str)]
    if symbol in _COMPARISONS and len(strings) == 2 and not all(map(_looks_like_number, strings)):
        return operands
    numbers = [_perl_number(it) if isinstance(it, str) else it for it in operands]
    return _for_operator(symbol, [0 if number is None else number for number in numbers])


def _is_container(value: object) -> bool:
    kind = type(value)
    return kind in (list, dict, tuple, set, bytearray) or (
        kind.__name__ in ("deque", "defaultdict", "OrderedDict", "Counter")
        and kind.__module__ == "collections"
    )


def _copy(container: Any, under_way: dict[int, Any]) -> Generator[Any, Any, Any]:
    """Copies one container. It yields each container inside, and is sent the copy of that."""
    kind: Any = container.__class__
    if kind in (set, bytearray):
        return container.copy()
    is_tuple = kind is tuple
    copy: Any = list(container) if is_tuple else container.copy()
    if not is_tuple:
        under_way[id(container)] = copy
    is_changed = False
    pairs: Any = copy.items() if hasattr(container, "items") else enumerate(container)
    for key, item in list(pairs):
        if _is_container(item):
            copy[key] = inner = under_way[id(item)] if id(item) in under_way else (yield item)
            is_changed |= inner is not item
    if is_tuple:
        return tuple(copy) if is_changed else container
    return under_way.pop(id(container))


def duplicate(value: object) -> object:
    """Copies a container and those inside it, at any depth. A cycle becomes a cycle of copies."""
    if not _is_container(value):
        return value
    under_way: dict[int, Any] = {}
    stack, result = [_copy(value, under_way)], None
    while stack:
        try:
            stack.append(_copy(stack[-1].send(result), under_way))
            result = None
        except StopIteration as finished:
            stack.pop()
            result = finished.value
    return result
