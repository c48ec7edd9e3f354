//! The functions of `math` on floats.

use std::f64::consts::PI;

use super::special;
use crate::format::number::float_repr;
use crate::prelude::*;
use crate::types::float::{self, elementary};
use crate::types::int;

const FINITE: &str = "a finite input";
const POSITIVE: &str = "a positive input";
const UNIT: &str = "a number in range from -1 up to 1";
const NO_POLE: &str = "a noninteger or positive integer";

#[cold]
fn outside_domain(expected: &str, x: f64) -> Raised {
    match expected {
        "" => error!(ValueError, "math domain error"),
        _ => error!(ValueError, "expected {expected}, got {}", float_repr(x)),
    }
}

#[cold]
fn too_large() -> Raised {
    error!(OverflowError, "math range error")
}

/// Refuses a NaN or an infinity that did not come from the argument. Without a domain, infinity is overflow.
#[inline]
fn checked(x: f64, result: f64, domain: &str) -> PyResult<f64> {
    if result.is_finite() || x.is_nan() || result.is_infinite() && x.is_infinite() {
        Ok(result)
    } else {
        Err(if domain.is_empty() { too_large() } else { outside_domain(domain, x) })
    }
}

fn checked_pair(x: f64, y: f64, result: f64) -> PyResult<f64> {
    if result.is_nan() && !x.is_nan() && !y.is_nan() {
        return Err(outside_domain("", x));
    }
    if result.is_infinite() && x.is_finite() && y.is_finite() { Err(too_large()) } else { Ok(result) }
}

/// Takes ints beyond the range of floats too.
fn logarithm(x: &Value, log: fn(f64) -> f64) -> PyResult<f64> {
    let Some(number) = int::as_big_int(x) else {
        let x = ops::to_f64(x)?;
        return checked(x, log(x), POSITIVE);
    };
    match x.as_small_int().map_or_else(|| int::nearest_f64(&number), |small| small as f64) {
        ..=0.0 => bail!(ValueError, "expected {POSITIVE}"),
        f64::INFINITY => {
            let twos = int::bit_length(&number);
            Ok(log(int::true_divide(&number, &(&IBig::ONE << twos))) + log(2.0) * twos as f64)
        }
        x => Ok(log(x)),
    }
}

fn to_whole(x: &Value, method: &Obj<Str>, round: fn(f64) -> f64) -> Outcome {
    match x.as_float() {
        Some(number) => ready(int::from_f64(round(number))?),
        None if x.as_small_int().is_some() => ready(x),
        None => ops::try_special(method, &lend([x])).unwrap_or_else(|| ready(int::from_f64(round(ops::to_f64(x)?))?)),
    }
}

fn refuse_pole(x: f64) -> PyResult<()> {
    if x <= 0.0 && x.is_finite() && x.floor() == x { Err(outside_domain(NO_POLE, x)) } else { Ok(()) }
}

struct Real;

macro_rules! of_one_float {
    ($($(#[$doc:meta])* $name:ident = $function:path, $domain:expr;)*) => {
        #[functions(OF_ONE_FLOAT)]
        impl Real {$(
            $(#[$doc])*
            fn $name(x: f64) -> PyResult<f64> {
                checked(x, $function(x), $domain)
            }
        )*}
    };
}

of_one_float! {
    /// Returns the square root.
    sqrt = f64::sqrt, "a nonnegative input";
    /// Returns the cube root.
    cbrt = special::cbrt, "";
    /// Returns the absolute value as a float.
    fabs = f64::abs, "";
    /// Returns e to the power x.
    exp = elementary::exp, "";
    /// Returns exp(x) - 1, accurately for x near zero.
    expm1 = libm::expm1, "";
    /// Returns log(1 + x), accurately for x near zero.
    log1p = libm::log1p, "argument value > -1";
    /// Returns the sine of an angle in radians.
    sin = elementary::sin, FINITE;
    /// Returns the cosine of an angle in radians.
    cos = elementary::cos, FINITE;
    /// Returns the tangent of an angle in radians.
    tan = elementary::tan, FINITE;
    /// Returns the angle in radians whose sine is x.
    asin = elementary::asin, UNIT;
    /// Returns the angle in radians whose cosine is x.
    acos = elementary::acos, UNIT;
    /// Returns the angle in radians whose tangent is x.
    atan = elementary::atan, "";
    /// Returns the hyperbolic sine.
    sinh = elementary::sinh, "";
    /// Returns the hyperbolic cosine.
    cosh = elementary::cosh, "";
    /// Returns the hyperbolic tangent.
    tanh = elementary::tanh, "";
    /// Returns the inverse hyperbolic sine.
    asinh = libm::asinh, "";
    /// Returns the inverse hyperbolic tangent.
    atanh = libm::atanh, "a number between -1 and 1";
    /// Returns the error function.
    erf = libm::erf, "";
    /// Returns 1 - erf(x), accurately for large x.
    erfc = libm::erfc, "";
}

#[functions]
impl Real {
    /// Returns the inverse hyperbolic cosine.
    fn acosh(x: f64) -> PyResult<f64> {
        if x < 1.0 { Err(outside_domain("argument value not less than 1", x)) } else { Ok(libm::acosh(x)) }
    }

    /// Returns 2 to the power x.
    fn exp2(x: f64) -> PyResult<f64> {
        checked(x, elementary::pow(2.0, x), "")
    }

    /// Returns the gamma function.
    fn gamma(x: f64) -> PyResult<f64> {
        refuse_pole(x)?;
        checked(x, special::gamma(x), if x == f64::NEG_INFINITY { NO_POLE } else { "" })
    }

    /// Returns the natural logarithm of the gamma function's absolute value.
    fn lgamma(x: f64) -> PyResult<f64> {
        refuse_pole(x)?;
        checked(x, special::lgamma(x), "")
    }

    /// Returns the logarithm to the base, which is e unless given.
    fn log(x: &Value, base: Option<&Value>) -> PyResult<f64> {
        let natural = logarithm(x, elementary::log)?;
        match base.map_or(Ok(1.0), |base| logarithm(base, elementary::log))? {
            0.0 => bail!(ZeroDivisionError, "division by zero"),
            of_base => Ok(natural / of_base),
        }
    }

    /// Returns the logarithm to base 2.
    fn log2(x: &Value) -> PyResult<f64> {
        logarithm(x, elementary::log2)
    }

    /// Returns the logarithm to base 10.
    fn log10(x: &Value) -> PyResult<f64> {
        logarithm(x, elementary::log10)
    }

    /// Returns x to the power y, as a float.
    fn pow(x: f64, y: f64) -> PyResult<f64> {
        checked_pair(x, y, if x == 0.0 && y < 0.0 && y.is_finite() { f64::NAN } else { elementary::pow(x, y) })
    }

    /// Returns the angle in radians of the point (x, y).
    fn atan2(y: f64, x: f64) -> f64 {
        elementary::atan2(y, x)
    }

    /// Returns the remainder of x / y, with the sign of x.
    fn fmod(x: f64, y: f64) -> PyResult<f64> {
        checked_pair(x, y, libm::fmod(x, y))
    }

    /// Returns x less the nearest multiple of y.
    fn remainder(x: f64, y: f64) -> PyResult<f64> {
        checked_pair(x, y, libm::remainder(x, y))
    }

    /// Returns x with the sign of y.
    fn copysign(x: f64, y: f64) -> f64 {
        x.copysign(y)
    }

    /// Returns x * y + z, rounded only once.
    fn fma(x: f64, y: f64, z: f64) -> PyResult<f64> {
        let result = libm::fma(x, y, z);
        if result.is_nan() && ![x, y, z].into_iter().any(f64::is_nan) {
            bail!(ValueError, "invalid operation in fma");
        } else if result.is_infinite() && [x, y, z].into_iter().all(f64::is_finite) {
            bail!(OverflowError, "overflow in fma");
        }
        Ok(result)
    }

    /// Returns the greatest integer that is not above x.
    fn floor(x: &Value) -> Outcome {
        to_whole(x, name!("__floor__"), f64::floor)
    }

    /// Returns the least integer that is not below x.
    fn ceil(x: &Value) -> Outcome {
        to_whole(x, name!("__ceil__"), f64::ceil)
    }

    /// Returns x rounded towards zero.
    fn trunc(x: &Value) -> Outcome {
        ops::try_special(name!("__trunc__"), &lend([x]))
            .unwrap_or_else(|| bail!(TypeError, "type {} doesn't define __trunc__ method", x.class()))
    }

    /// Returns the fractional part and the whole part.
    fn modf(x: f64) -> Ref<Tuple> {
        Tuple::pair(if x.is_infinite() { 0.0 } else { x.fract() }.copysign(x), x.trunc())
    }

    /// Returns (m, e) such that x is m * 2**e.
    fn frexp(x: f64) -> Ref<Tuple> {
        let (mantissa, exponent) = libm::frexp(x);
        Tuple::pair(mantissa, exponent)
    }

    /// Returns x * 2**i.
    fn ldexp(x: f64, i: &Value) -> PyResult<f64> {
        if !int::is_int(i) {
            bail!(TypeError, "Expected an int as second argument to ldexp.");
        }
        checked(x, libm::scalbn(x, ops::to_clamped_i64(i)?.clamp(-5000, 5000) as i32), "")
    }

    /// Converts radians to degrees.
    fn degrees(x: f64) -> f64 {
        x * (180.0 / PI)
    }

    /// Converts degrees to radians.
    fn radians(x: f64) -> f64 {
        x * (PI / 180.0)
    }

    /// Tells whether x is neither infinite nor NaN.
    fn isfinite(x: f64) -> bool {
        x.is_finite()
    }

    /// Tells whether x is infinite.
    fn isinf(x: f64) -> bool {
        x.is_infinite()
    }

    /// Tells whether x is NaN.
    fn isnan(x: f64) -> bool {
        x.is_nan()
    }

    /// Tells whether two numbers are within either tolerance of each other.
    #[signature("a, b, *, rel_tol=1e-09, abs_tol=0.0")]
    fn isclose(a: f64, b: f64, rel_tol: Option<f64>, abs_tol: Option<f64>) -> PyResult<bool> {
        let (relative, absolute, gap) = (rel_tol.unwrap_or(1e-9), abs_tol.unwrap_or(0.0), (a - b).abs());
        if relative < 0.0 || absolute < 0.0 {
            bail!(ValueError, "tolerances must be non-negative");
        }
        Ok(a == b || a.is_finite() && b.is_finite() && (gap <= relative * a.abs().max(b.abs()) || gap <= absolute))
    }

    /// Returns the float that is some steps from x towards y.
    #[signature("x, y, /, *, steps=None")]
    fn nextafter(x: f64, y: f64, steps: Option<IBig>) -> PyResult<f64> {
        if steps.is_none() && y == 0.0 && x.abs().to_bits() == 1 {
            return Ok(y.copysign(x));
        }
        let steps = match steps {
            Some(steps) if int::is_negative(&steps) => bail!(ValueError, "steps must be a non-negative integer"),
            steps => steps.map_or(1, |steps| u64::try_from(&steps).unwrap_or(u64::MAX)),
        };
        // Floats are in the order of their bits, on each side of zero.
        let place = |number: f64| number.abs().to_bits() as i64 * if number < 0.0 { -1 } else { 1 };
        let (from, to) = (place(x), place(y));
        if steps == 0 || x.is_nan() {
            return Ok(x);
        } else if y.is_nan() || from.abs_diff(to) <= steps {
            return Ok(y);
        }
        let reached = if from < to { from.wrapping_add_unsigned(steps) } else { from.wrapping_sub_unsigned(steps) };
        Ok(f64::from_bits(reached.unsigned_abs()).copysign(if reached == 0 { x } else { reached as f64 }))
    }

    /// Returns the value of the last bit of x.
    fn ulp(x: f64) -> f64 {
        match x.abs() {
            f64::MAX => f64::MAX - f64::MAX.next_down(),
            f64::INFINITY => f64::INFINITY,
            x => x.next_up() - x,
        }
    }

    /// Returns the distance from the origin to the point.
    fn hypot(coordinates: &[Value]) -> PyResult<f64> {
        let coordinates: PyResult<smallvec::SmallVec<f64, 4>> = coordinates.iter().map(ops::to_f64).collect();
        Ok(float::norm(&coordinates?))
    }

    /// Returns the distance between two points.
    fn dist(p: &Value, q: &Value) -> PyResult<f64> {
        let (p, q) = (ops::collect_now(p)?, ops::collect_now(q)?);
        if p.len() != q.len() {
            bail!(ValueError, "both points must have the same number of dimensions");
        }
        let gaps: PyResult<Vec<f64>> = p.iter().zip(&q).map(|(p, q)| Ok(ops::to_f64(p)? - ops::to_f64(q)?)).collect();
        Ok(float::norm(&gaps?))
    }
}
