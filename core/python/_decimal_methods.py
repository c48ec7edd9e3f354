"""Decimal arithmetic. The numbers and the everyday operations are in Rust, in `_decimal_core`.

This adds the signals and the seldom used methods. The rare operations, such as `ln` and `rotate`,
are done by `_pydecimal`, which is imported when one is first asked for.
"""

# pyright: reportUnknownVariableType=false, reportUnknownArgumentType=false
# pyright: reportUnknownMemberType=false, reportUnknownLambdaType=false

import numbers
import sys
from collections import namedtuple
from collections.abc import MutableMapping
from math import gcd

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

_core: Any = __import__("_decimal_core")
Decimal: Any = _core.Decimal
Context: Any = _core.Context
getcontext: Callable[[], Any] = _core.getcontext

MAX_PREC = MAX_EMAX = 10**18 - 1
MIN_EMIN = -MAX_EMAX
MIN_ETINY = MIN_EMIN - MAX_PREC + 1
IEEE_CONTEXT_MAX_BITS = 512
HAVE_THREADS = HAVE_CONTEXTVAR = True
ROUND_UP, ROUND_DOWN = "ROUND_UP", "ROUND_DOWN"
ROUND_CEILING, ROUND_FLOOR = "ROUND_CEILING", "ROUND_FLOOR"
ROUND_HALF_UP, ROUND_HALF_DOWN = "ROUND_HALF_UP", "ROUND_HALF_DOWN"
ROUND_HALF_EVEN, ROUND_05UP = "ROUND_HALF_EVEN", "ROUND_05UP"
DecimalTuple: Any = namedtuple("DecimalTuple", "sign digits exponent", module="decimal")  # pyright: ignore


def _exception(name: str, *bases: type) -> Any:
    return type(name, bases, {"__module__": "decimal"})


DecimalException = _exception("DecimalException", ArithmeticError)
InvalidOperation = _exception("InvalidOperation", DecimalException)
ConversionSyntax = _exception("ConversionSyntax", InvalidOperation)
DivisionImpossible = _exception("DivisionImpossible", InvalidOperation)
DivisionUndefined = _exception("DivisionUndefined", InvalidOperation, ZeroDivisionError)
InvalidContext = _exception("InvalidContext", InvalidOperation)
FloatOperation = _exception("FloatOperation", DecimalException, TypeError)
DivisionByZero = _exception("DivisionByZero", DecimalException, ZeroDivisionError)
Subnormal = _exception("Subnormal", DecimalException)
Inexact = _exception("Inexact", DecimalException)
Rounded = _exception("Rounded", DecimalException)
Clamped = _exception("Clamped", DecimalException)
Overflow = _exception("Overflow", Inexact, Rounded)
Underflow = _exception("Underflow", Inexact, Rounded, Subnormal)

# Each is a bit of a status. The first five all signal InvalidOperation.
_CONDITIONS = (
    *(InvalidOperation, ConversionSyntax, DivisionImpossible, DivisionUndefined, InvalidContext),
    *(FloatOperation, DivisionByZero, Overflow, Underflow, Subnormal, Inexact, Rounded, Clamped),
)
_SIGNALS = {InvalidOperation: 31} | {it: 1 << at for at, it in enumerate(_CONDITIONS) if at >= 5}
_SHOWN_ORDER = (
    *(Clamped, InvalidOperation, DivisionByZero, Inexact, FloatOperation),
    *(Overflow, Rounded, Subnormal, Underflow),
)
_SETTINGS = ("prec", "rounding", "Emin", "Emax", "capitals", "clamp")


def _bit(signal: object) -> int:
    if isinstance(signal, type) and signal in _SIGNALS:
        return _SIGNALS[signal]
    raise KeyError(
        "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"
        "   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]"
    )


def _signals(bits: int) -> list[Any]:
    return [signal for signal, bit in _SIGNALS.items() if bits & bit]


def _bits(signals: Any) -> int:
    if not issubclass(signals.__class__, (dict, _SignalDict)):
        raise TypeError("argument must be a signal dict")
    if len(signals) != len(_SIGNALS) or any(signal not in signals for signal in _SIGNALS):
        raise KeyError("invalid signal dict")
    return sum(bit for signal, bit in _SIGNALS.items() if signals[signal])


_Mapping: Any = MutableMapping


class _SignalDict(_Mapping):
    """The flags or the traps of a context."""

    def __init__(self, context: Any, field: str) -> None:
        self._context, self._field = context, field

    def __getitem__(self, signal: object) -> bool:
        return bool(getattr(self._context, self._field) & _bit(signal))

    def __setitem__(self, signal: object, is_set: object) -> None:
        others = getattr(self._context, self._field) & ~_bit(signal)
        setattr(self._context, self._field, others | _bit(signal) * bool(is_set))

    def __delitem__(self, signal: object) -> NoReturn:
        raise ValueError("signal keys cannot be deleted")

    def __iter__(self) -> Iterator[Any]:
        return iter(_SIGNALS)

    def __len__(self) -> int:
        return len(_SIGNALS)

    def copy(self) -> dict[Any, bool]:
        return {signal: self[signal] for signal in _SIGNALS}

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{signal!r}:{self[signal]}" for signal in _SIGNALS) + "}"


_SignalDict.__name__ = _SignalDict.__qualname__ = "SignalDict"
_SignalDict.__module__ = "abc"


def _signal_property(field: str) -> property:
    def refuse(_: object) -> NoReturn:
        raise AttributeError("context attributes cannot be deleted")

    return property(
        lambda context: _SignalDict(context, field),
        lambda context, signals: setattr(context, field, _bits(signals)),
        refuse,
    )


def _given_or_current(context: Any) -> Any:
    if context is not None and not isinstance(context, Context):
        raise TypeError("optional argument must be a context")
    return getcontext() if context is None else context


_recording: Any = None


def _recording_class(library: Any) -> Any:
    class Recording(library.Context):
        """A context that raises nothing, and lists the conditions that it meets."""

        def _raise_error(self, condition: Any, *details: Any) -> Any:
            self.met.append(condition.__name__)
            return condition().handle(self, *details[1:])

        def _shallow_copy(self) -> Any:
            return Recording.like(self, self.met)

        @classmethod
        def like(cls, context: Any, met: list[str]) -> Any:
            twin = cls(*[getattr(context, name) for name in _SETTINGS], [], [])
            object.__setattr__(twin, "met", met)
            return twin

    return Recording


def _in_library(context: Any, operation: Callable[..., Any], *operands: Any) -> Any:
    """Calls `operation` with `_pydecimal`'s copies of the context and the operands."""
    global _recording
    library: Any = __import__("_pydecimal")
    _recording = _recording or _recording_class(library)
    twin = _recording.like(context, [])
    texts = [str(Context.copy_decimal(context, operand)) for operand in operands]
    digit_limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        result = operation(twin, *map(library.Decimal, texts))
        if isinstance(result, library.Decimal):
            result = Decimal(library.Context.to_sci_string(twin, result))
    finally:
        sys.set_int_max_str_digits(digit_limit)
    context._signal(sum(1 << at for at, it in enumerate(_CONDITIONS) if it.__name__ in twin.met))
    return result


class _ContextMethods:
    flags = _signal_property("_flags")
    traps = _signal_property("_traps")

    def __init__(
        self,
        prec: int | None = None,
        rounding: str | None = None,
        Emin: int | None = None,
        Emax: int | None = None,
        capitals: int | None = None,
        clamp: int | None = None,
        flags: Any = None,
        traps: Any = None,
    ) -> None:
        self._flags = 0
        settings = zip(_SETTINGS, (prec, rounding, Emin, Emax, capitals, clamp), strict=True)
        _configure(self, dict(settings, flags=flags, traps=traps))

    @staticmethod
    def _raise(status: int) -> NoReturn:
        raise _signals(status)[0]([it for at, it in enumerate(_CONDITIONS) if status >> at & 1])

    def _power(self, *operands: Any) -> Any:
        given = operands[:2] if operands[2] is None else operands
        return _in_library(self, lambda twin, *numbers: twin.power(*numbers), *given)

    def __repr__(self: Any) -> str:
        def names(bits: int) -> str:
            return ", ".join(signal.__name__ for signal in _SHOWN_ORDER if bits & _bit(signal))

        settings = ", ".join(f"{name}={getattr(self, name)}" for name in _SETTINGS)
        return f"Context({settings}, flags=[{names(self._flags)}], traps=[{names(self._traps)}])"

    def __reduce__(self: Any) -> tuple[Any, ...]:
        settings = [getattr(self, name) for name in _SETTINGS]
        return type(self), (*settings, _signals(self._flags), _signals(self._traps))

    def clear_flags(self) -> None:
        self._flags = 0

    def clear_traps(self) -> None:
        self._traps = 0

    def create_decimal_from_float(self, f: float, /) -> Any:
        return Context.create_decimal(self, Decimal.from_float(f))

    def canonical(self, x: Any, /) -> Any:
        if not isinstance(x, Decimal):
            raise TypeError("argument must be a Decimal")
        return x

    def is_canonical(self, x: Any, /) -> bool:
        return Context.canonical(self, x) is x

    def radix(self) -> Any:
        return Decimal(10)

    __copy__ = Context.copy
    _apply = Context.create_decimal
    to_integral = Context.to_integral_value


def _configure(context: Any, settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if name in ("flags", "traps") and type(value) is list:
            setattr(context, "_" + name, sum(set(map(_bit, settings[name]))))
        elif value is not None:
            setattr(context, name, value)


class _DecimalMethods:
    real = property(lambda self: self)
    imag = property(lambda _: Decimal(0))
    to_integral = Decimal.to_integral_value

    @staticmethod
    def _spell(parts: Any) -> str:
        if len(parts) != 3:
            raise ValueError("argument must be a sequence of length 3")
        sign, digits, exponent = parts
        if not isinstance(sign, int) or sign not in (0, 1):
            raise ValueError("sign must be an integer with the value 0 or 1")
        if isinstance(exponent, str) and exponent not in ("F", "n", "N"):
            raise ValueError("string argument in the third position must be 'F', 'n' or 'N'")
        if not isinstance(exponent, (int, str)):
            raise ValueError("exponent must be an integer")
        if isinstance(exponent, int) and not -(2**63) <= exponent < 2**63:
            raise OverflowError("Python int too large to convert to C ssize_t")
        is_sequence = issubclass(digits.__class__, (tuple, list))
        if not is_sequence or not all(isinstance(it, int) and 0 <= it <= 9 for it in digits):
            raise ValueError("coefficient must be a tuple of digits")
        text = "".join(["0123456789"[digit] for digit in digits])
        if isinstance(exponent, int):
            return f"{'-' * sign}0{text}E{exponent:d}"
        return "-" * sign + {"F": "Inf", "n": "NaN" + text, "N": "sNaN" + text}[exponent]

    @staticmethod
    def _comparable(number: Any, other: Any, is_equality: bool) -> tuple[Any, Any] | None:
        if isinstance(other, complex):
            return (number, other.real) if is_equality and not other.imag else None
        if isinstance(other, numbers.Rational):
            return number._times(other.denominator), Decimal(other.numerator)
        return None

    def _format(self, spec: str, override: Any) -> str:
        if override is not None and not isinstance(override, dict):
            raise TypeError("optional argument must be a dict")
        if override and isinstance(grouping := override.get("grouping"), str):
            override = override | {"grouping": [*map(ord, grouping)]}

        def write(twin: Any, number: Any) -> str:
            try:
                return number.__format__(spec, twin, override)
            except ValueError:
                raise ValueError("invalid format string") from None

        return _in_library(getcontext(), write, self)

    @classmethod
    def from_number(cls: Any, number: Any, /) -> Any:
        """Converts a number, but not a string or a tuple."""
        convert = Decimal.from_float if isinstance(number, float) else getcontext().copy_decimal
        return number if cls is Decimal is number.__class__ else cls(convert(number))

    def as_tuple(self: Any) -> Any:
        """Returns the sign, the digits and the exponent."""
        return DecimalTuple._make(self._parts())

    def as_integer_ratio(self: Any) -> tuple[int, int]:
        """Returns the fraction that equals the number, in lowest terms."""
        numerator, denominator = self._ratio()
        common = gcd(numerator, denominator)
        return numerator // common, denominator // common

    def to_eng_string(self, context: Any = None) -> str:
        """Writes the number, with any exponent a multiple of three."""
        return Context.to_eng_string(_given_or_current(context), self)

    def copy_sign(self, other: Any, context: Any = None) -> Any:
        """Returns the number with the sign of the other."""
        size = Decimal.copy_abs(self)
        return size.copy_negate() if _given_or_current(context).is_signed(other) else size

    def fma(self, other: Any, third: Any, context: Any = None) -> Any:
        """Returns self * other + third, rounded only once."""
        return Context.fma(_given_or_current(context), self, other, third)

    def is_qnan(self: Any) -> bool:
        return Decimal.is_nan(self) and self._parts()[2] == "n"

    def is_snan(self: Any) -> bool:
        return Decimal.is_nan(self) and self._parts()[2] == "N"

    def is_canonical(self) -> bool:
        return True

    def radix(self) -> Any:
        return Decimal(10)

    def conjugate(self) -> Any:
        return self

    canonical = __copy__ = conjugate

    def __deepcopy__(self, memo: object, /) -> Any:
        return self

    def __complex__(self) -> complex:
        return complex(Decimal.__float__(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (Decimal.__str__(self),)


def _add_rare_operation(name: str, count: int) -> None:
    def of_context(self: Any, /, *operands: Any) -> Any:
        if len(operands) != count:
            raise TypeError(f"function takes exactly {count} arguments ({len(operands)} given)")
        return _in_library(self, lambda twin, *them: getattr(twin, name)(*them), *operands)

    def unary(self: Any, /, context: Any = None) -> Any:
        return of_context(_given_or_current(context), self)

    def binary(self: Any, /, other: Any, context: Any = None) -> Any:
        return of_context(_given_or_current(context), self, other)

    _add(_ContextMethods, name, of_context)
    if count < 3:
        _add(_DecimalMethods, name, unary if count == 1 else binary)


def _add(methods: type, name: str, function: Any) -> None:
    function.__name__ = function.__qualname__ = name
    setattr(methods, name, function)


def _ask_the_number(name: str) -> Callable[..., Any]:
    def ask(self: Any, x: Any, /, *others: Any) -> Any:
        return getattr(Context.copy_decimal(self, x), name)(*others)

    return ask


for _count, _names in enumerate(
    (
        "exp is_normal is_subnormal ln log10 logb logical_invert next_minus next_plus number_class",
        "compare_signal compare_total compare_total_mag logical_and logical_or logical_xor max"
        " max_mag min min_mag next_toward remainder_near rotate same_quantum scaleb shift",
        "fma",
    ),
    1,
):
    for _name in _names.split():
        _add_rare_operation(_name, _count)
for _name in "copy_abs copy_negate copy_sign".split() + [
    f"is_{it}" for it in "finite infinite nan qnan signed snan zero".split()
]:
    _add(_ContextMethods, _name, _ask_the_number(_name))
_ContextMethods.__init__.__qualname__ = "Context"
_core.extend(Context, _ContextMethods)
_core.extend(Decimal, _DecimalMethods)
numbers.Number.register(Decimal)

DefaultContext = _core.default_context()
BasicContext = Context(
    9, ROUND_HALF_UP, traps=[*_signals(DefaultContext._traps), Underflow, Clamped]
)
ExtendedContext = Context(9, ROUND_HALF_EVEN, traps=[])


def setcontext(context: Any, /) -> None:
    """Makes arithmetic use this context from now on."""
    if not isinstance(context, Context):
        raise TypeError("argument must be a context")
    if context is DefaultContext or context is BasicContext or context is ExtendedContext:
        context = context.copy()
        context.clear_flags()
    _core.make_current(context)


class _ContextManager:
    def __init__(self, context: Any) -> None:
        self._inner, self._outer = context, getcontext()

    def __enter__(self) -> Any:
        setcontext(self._inner)
        return self._inner

    def __exit__(self, *details: object) -> None:
        setcontext(self._outer)


def localcontext(ctx: Any = None, **settings: Any) -> _ContextManager:
    """For a with statement, inside which arithmetic uses a copy of the context."""
    context = Context.copy(_given_or_current(ctx))
    for name in settings:
        if name not in (*_SETTINGS, "flags", "traps"):
            raise TypeError(f"this function got an unexpected keyword argument {name!r}")
    _configure(context, settings)
    return _ContextManager(context)


def IEEEContext(bits: int, /) -> Any:
    """Returns the context of the IEEE interchange format with so many bits."""
    if range(bits).stop not in range(32, IEEE_CONTEXT_MAX_BITS + 1, 32):
        raise ValueError("argument must be a multiple of 32, with a maximum of 512")
    highest = 3 << bits // 16 + 3
    return Context(bits // 32 * 9 - 2, ROUND_HALF_EVEN, 1 - highest, highest, 1, 1, [], [])


__all__ = [
    name for name in dir() if name[0].isupper() and name not in ("MutableMapping", "TYPE_CHECKING")
]  # pyright: ignore
__all__ += ["getcontext", "localcontext", "setcontext"]
