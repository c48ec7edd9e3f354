"""Mathematical functions of complex numbers.

The formulas are Kahan's, from "Branch Cuts for Complex Elementary Functions", and the results for
infinities and NaNs are those of C99's Annex G.
"""

import math as _math
from math import copysign as _copysign
from math import e as e
from math import inf, nan, pi
from math import tau as tau

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

infj, nanj = complex(0, inf), complex(0, nan)

_SMALLEST = 2.0**-1022
# Squares and sums of anything larger may overflow.
_LARGE = 1.7976931348623157e308 / 4
_LOG_LARGE, _ROOT_LARGE, _LOG_2 = _math.log(_LARGE), _math.sqrt(_LARGE), _math.log(2)


def _parts(z: Any) -> tuple[float, float]:
    if not isinstance(z, complex):
        z = complex(z) if hasattr(z, "__complex__") else complex(_math.ldexp(z, 0))
    return z.real, z.imag


def _finite(x: float, y: float) -> bool:
    return _math.isfinite(x) and _math.isfinite(y)


def _domain_error() -> ValueError:
    return ValueError("math domain error")


def _in_range(x: float, y: float) -> complex:
    if _math.isinf(x) or _math.isinf(y):
        raise OverflowError("math range error")
    return complex(x, y)


def _times_i(z: Any) -> complex:
    x, y = _parts(z)
    return complex(-y, x)


def _over_i(z: complex) -> complex:
    return complex(z.imag, -z.real)


def _direction(size: float, angle: float) -> complex:
    return complex(size * _math.cos(angle), size * _math.sin(angle) if angle else angle)


def _log_of_large(x: float, y: float) -> float:
    """Return log(abs(2z)), without overflow."""
    return _math.log(_math.hypot(x / 2, y / 2)) + 2 * _LOG_2


def _is_moderate(x: float, y: float) -> bool:
    return abs(x) <= _LARGE and abs(y) <= _LARGE


def isfinite(z: Any, /) -> bool:
    """Return whether both parts are finite."""
    return _finite(*_parts(z))


def isinf(z: Any, /) -> bool:
    """Return whether either part is infinite."""
    return any(map(_math.isinf, _parts(z)))


def isnan(z: Any, /) -> bool:
    """Return whether either part is a NaN."""
    return any(map(_math.isnan, _parts(z)))


def isclose(a: Any, b: Any, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    """Return whether the numbers differ by no more than either tolerance."""
    a, b = complex(*_parts(a)), complex(*_parts(b))
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError("tolerances must be non-negative")
    if a == b or isinf(a) or isinf(b):
        return a == b
    return abs(a - b) <= max(rel_tol * abs(a), rel_tol * abs(b), abs_tol)


def phase(z: Any, /) -> float:
    """Return the angle from the positive real axis."""
    x, y = _parts(z)
    return _math.atan2(y, x)


def polar(z: Any, /) -> tuple[float, float]:
    """Return (abs(z), phase(z))."""
    x, y = _parts(z)
    size = _math.hypot(x, y)
    return _in_range(size, 0).real if _finite(x, y) else size, _math.atan2(y, x)


def rect(r: float, phi: float, /) -> complex:
    """Return the number that has these polar coordinates."""
    r, phi = _math.ldexp(r, 0), _math.ldexp(phi, 0)
    if phi == 0:
        return complex(r, 0.0 if _math.isnan(r) else _copysign(1, r) * phi)
    if _math.isfinite(phi):
        return _direction(r, phi)
    if _math.isinf(phi) and abs(r) > 0:
        raise _domain_error()
    return 0j if r == 0 else complex(inf if _math.isinf(r) else nan, nan)


def sqrt(z: Any, /) -> complex:
    """Return the square root."""
    x, y = _parts(z)
    if _math.isinf(y):
        return complex(inf, y)
    if x == y == 0:
        return complex(0, y)
    across, up = abs(x), abs(y)
    if across < _SMALLEST and up < _SMALLEST:
        across *= 2.0**53
        root = _math.sqrt(across + _math.hypot(across, up * 2.0**53)) * 2.0**-27
    else:
        root = 2 * _math.sqrt(across / 8 + _math.hypot(across / 8, up / 8))
    other = up / (2 * root)
    return complex(root, _copysign(other, y)) if x >= 0 else complex(other, _copysign(root, y))


def exp(z: Any, /) -> complex:
    """Return e to the power z."""
    x, y = _parts(z)
    if not _math.isfinite(y):
        if _math.isinf(y) and x > -inf:
            raise _domain_error()
        return 0j if x == -inf else complex(inf if x == inf else nan, nan)
    if not _math.isfinite(x) or x <= _LOG_LARGE:
        return _direction(_math.exp(x), y)
    smaller = _direction(_math.exp(x - 1), y)
    return _in_range(smaller.real * e, smaller.imag * e)


def _log(z: Any) -> complex:
    x, y = _parts(z)
    size = _math.hypot(x, y)
    if not size:
        raise _domain_error()
    if not _is_moderate(x, y):
        real = _math.log(_math.hypot(x / 2, y / 2)) + _LOG_2
    elif abs(x) < _SMALLEST and abs(y) < _SMALLEST:
        real = _math.log(_math.hypot(x * 2.0**53, y * 2.0**53)) - 53 * _LOG_2
    elif 0.71 <= size <= 1.73:
        small, large = sorted((abs(x), abs(y)))
        real = _math.log1p((large - 1) * (large + 1) + small * small) / 2
    else:
        real = _math.log(size)
    return complex(real, _math.atan2(y, x))


def log(z: Any, base: Any = ..., /) -> complex:
    """Return the logarithm, which is natural unless a base is given."""
    if base is ...:
        return _log(z)
    top, bottom = _log(z), _log(base)
    if not bottom:
        raise _domain_error()
    return top / bottom


def log10(z: Any, /) -> complex:
    """Return the logarithm to base 10."""
    return complex(*(part / _math.log(10) for part in _parts(_log(z))))


def _hyperbolic(z: Any, is_sine: bool) -> complex:
    x, y = _parts(z)
    if not _math.isfinite(y):
        if _math.isinf(y) and not _math.isnan(x):
            raise _domain_error()
        if x == 0:
            return complex(0, nan) if is_sine else complex(nan, 0)
        return complex(abs(x) if _math.isinf(x) else nan, nan)
    scale = 1.0
    if _LOG_LARGE < abs(x) < inf:
        x, scale = x - _copysign(1, x), e
    first, second = (_math.sinh(x), _math.cosh(x))[:: 1 if is_sine else -1]
    real = _math.cos(y) * first * scale
    if y == 0 and not _math.isfinite(x):
        return complex(real, y if is_sine else 0.0 if _math.isnan(x) else y * _copysign(1, x))
    return (_in_range if _math.isfinite(x) else complex)(real, _math.sin(y) * second * scale)


def sinh(z: Any, /) -> complex:
    """Return the hyperbolic sine."""
    return _hyperbolic(z, True)


def cosh(z: Any, /) -> complex:
    """Return the hyperbolic cosine."""
    return _hyperbolic(z, False)


def tanh(z: Any, /) -> complex:
    """Return the hyperbolic tangent."""
    x, y = _parts(z)
    if not _math.isfinite(y):
        if _math.isinf(y) and _math.isfinite(x):
            raise _domain_error()
        return complex(_copysign(1, x), 0) if _math.isinf(x) else complex(x if x == 0 else nan, nan)
    if _math.isnan(x):
        return complex(nan, nan if y else y)
    if abs(x) > _LOG_LARGE:
        return complex(_copysign(1, x), 4 * _math.sin(y) * _math.cos(y) * _math.exp(-2 * abs(x)))
    across, up, shrink = _math.tanh(x), _math.tan(y), 1 / _math.cosh(x)
    divisor = 1 + (across * up) * (across * up)
    return complex(across * (1 + up * up) / divisor, up / divisor * shrink * shrink)


def asinh(z: Any, /) -> complex:
    """Return the inverse hyperbolic sine."""
    x, y = _parts(z)
    if not _is_moderate(x, y):
        real = _log_of_large(x, y) if _math.isnan(x) else _copysign(_log_of_large(x, y), x)
        return complex(real, _math.atan2(y, abs(x)) if y else y)
    first, second = sqrt(complex(1 + y, -x)), sqrt(complex(1 - y, x))
    return complex(
        _math.asinh(first.real * second.imag - second.real * first.imag),
        _math.atan2(y, first.real * second.real - first.imag * second.imag),
    )


def acosh(z: Any, /) -> complex:
    """Return the inverse hyperbolic cosine."""
    x, y = _parts(z)
    if not _is_moderate(x, y):
        return complex(_log_of_large(x, y), _math.atan2(y, x) if x or y == y else pi / 2)
    first, second = sqrt(complex(x - 1, y)), sqrt(complex(x + 1, y))
    return complex(
        _math.asinh(first.real * second.real + first.imag * second.imag),
        2 * _math.atan2(first.imag, second.real),
    )


def acos(z: Any, /) -> complex:
    """Return the inverse cosine."""
    x, y = _parts(z)
    if not _is_moderate(x, y):
        size = _log_of_large(x, y)
        return complex(
            _math.atan2(abs(y), x) if x else pi / 2, _copysign(size, -y if y == y else 1)
        )
    first, second = sqrt(complex(1 - x, -y)), sqrt(complex(1 + x, y))
    return complex(
        2 * _math.atan2(first.real, second.real),
        _math.asinh(second.real * first.imag - second.imag * first.real),
    )


def atanh(z: Any, /) -> complex:
    """Return the inverse hyperbolic tangent."""
    x, y = _parts(z)
    if not _finite(x, y):
        is_known = x == 0 or _math.isinf(x) or _math.isinf(y)
        angle = _copysign(pi / 2, y) if _math.isinf(y) or x == x and y == y else nan
        return complex(_copysign(0, x if x == x else 1) if is_known else nan, angle)
    if x < 0:
        return -atanh(complex(-x, -y))
    up = abs(y)
    if x > _ROOT_LARGE or up > _ROOT_LARGE:
        half = _math.hypot(x / 2, y / 2)
        return complex(x / 4 / half / half, _copysign(pi / 2, y))
    if x == 1 and up < _math.sqrt(_SMALLEST):
        if not up:
            raise _domain_error()
        real = -_math.log(_math.sqrt(up) / _math.sqrt(_math.hypot(up, 2)))
        return complex(real, _copysign(_math.atan2(2, -up) / 2, y))
    return complex(
        _math.log1p(4 * x / ((1 - x) * (1 - x) + up * up)) / 4,
        -_math.atan2(-2 * y, (1 - x) * (1 + x) - up * up) / 2,
    )


def sin(z: Any, /) -> complex:
    """Return the sine."""
    return _over_i(sinh(_times_i(z)))


def cos(z: Any, /) -> complex:
    """Return the cosine."""
    return cosh(_times_i(z))


def tan(z: Any, /) -> complex:
    """Return the tangent."""
    return _over_i(tanh(_times_i(z)))


def asin(z: Any, /) -> complex:
    """Return the inverse sine."""
    return _over_i(asinh(_times_i(z)))


def atan(z: Any, /) -> complex:
    """Return the inverse tangent."""
    return _over_i(atanh(_times_i(z)))
