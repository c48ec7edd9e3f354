//! Complex arithmetic, which treats infinities as annex G of the C standard does. A real operand stays real,
//! so that it spoils no infinity and no zero's sign.

use super::Complex;
use crate::prelude::*;
use crate::types::float::{self, elementary};

const ONE: Complex = Complex { real: 1.0, imaginary: 0.0 };

impl Complex {
    fn is_infinite(self) -> bool {
        self.real.is_infinite() || self.imaginary.is_infinite()
    }

    fn is_finite(self) -> bool {
        self.real.is_finite() && self.imaginary.is_finite()
    }

    fn is_zero(self) -> bool {
        self.real == 0.0 && self.imaginary == 0.0
    }

    fn is_all_nan(self) -> bool {
        self.real.is_nan() && self.imaginary.is_nan()
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Complex {
        Complex::new(change(self.real), change(self.imaginary))
    }

    /// Of an infinite number: each infinite part becomes one, and each other part zero.
    fn direction(self) -> Complex {
        self.map(|part| f64::from(u8::from(part.is_infinite())).copysign(part))
    }

    fn plain_product(self, other: Complex) -> Complex {
        let (a, b, c, d) = (self.real, self.imaginary, other.real, other.imaginary);
        Complex::new(a * c - b * d, a * d + b * c)
    }

    pub fn times(self, other: Complex) -> Complex {
        let product = self.plain_product(other);
        if !product.is_all_nan() {
            return product;
        }
        let overflowed =
            other.map(|part| part * self.real).is_infinite() || other.map(|part| part * self.imaginary).is_infinite();
        if !(self.is_infinite() || other.is_infinite() || overflowed) {
            return product;
        }
        let tame = |number: Complex| match number.is_infinite() {
            true => number.direction(),
            false => number.map(|part| if part.is_nan() { 0f64.copysign(part) } else { part }),
        };
        tame(self).plain_product(tame(other)).map(|part| part * f64::INFINITY)
    }

    /// Smith's method, for a divisor that is not zero. The dividend is real if `b` is absent.
    fn quotient(a: f64, b: Option<f64>, divisor: Complex) -> Complex {
        let (c, d) = (divisor.real, divisor.imaginary);
        let (quotient, scale) = if c.abs() >= d.abs() {
            let ratio = d / c;
            (b.map_or(Complex::new(a, -a * ratio), |b| Complex::new(a + b * ratio, b - a * ratio)), c + d * ratio)
        } else {
            let ratio = c / d;
            (b.map_or(Complex::new(a * ratio, -a), |b| Complex::new(a * ratio + b, b * ratio - a)), c * ratio + d)
        };
        let (quotient, dividend) = (quotient.map(|part| part / scale), Complex::new(a, b.unwrap_or(0.0)));
        let conjugate = Complex::new(c, -d);
        match b {
            _ if !quotient.is_all_nan() => quotient,
            Some(_) if dividend.is_infinite() && divisor.is_finite() => {
                dividend.direction().plain_product(conjugate).map(|part| part * f64::INFINITY)
            }
            _ if !(divisor.is_infinite() && dividend.is_finite()) => quotient,
            Some(_) => dividend.plain_product(conjugate.direction()).map(|part| part * 0.0),
            None => conjugate.direction().map(|part| part * a * 0.0),
        }
    }

    pub fn power(self, exponent: Complex) -> PyResult<Complex> {
        let undefined = || error!(ZeroDivisionError, "zero to a negative or complex power");
        let result = if exponent.imaginary == 0.0 && exponent.real.fract() == 0.0 && exponent.real.abs() <= 100.0 {
            let (mut result, mut square, mut bits) = (ONE, self, exponent.real.abs() as u32);
            while bits != 0 {
                if bits & 1 == 1 {
                    result = result.times(square);
                }
                (square, bits) = (square.times(square), bits >> 1);
            }
            match exponent.real < 0.0 {
                true if result.is_zero() => return Err(undefined()),
                true => Complex::quotient(1.0, Some(0.0), result),
                false => result,
            }
        } else if self.is_zero() {
            if exponent.imaginary != 0.0 || exponent.real < 0.0 {
                return Err(undefined());
            }
            Complex::new(0.0, 0.0)
        } else {
            let (radius, angle) =
                (float::norm(&[self.real, self.imaginary]), elementary::atan2(self.imaginary, self.real));
            let (mut length, mut phase) = (elementary::pow(radius, exponent.real), angle * exponent.real);
            if exponent.imaginary != 0.0 {
                length *= elementary::exp(-angle * exponent.imaginary);
                phase += exponent.imaginary * elementary::log(radius);
            }
            Complex::new(length * elementary::cos(phase), length * elementary::sin(phase))
        };
        if result.is_infinite() { bail!(OverflowError, "complex exponentiation") } else { Ok(result) }
    }
}

/// The real part, and the imaginary part unless the number is real.
fn operand(value: &Value) -> PyResult<Option<(f64, Option<f64>)>> {
    match Complex::within(value) {
        Some(number) => Ok(Some((number.real, Some(number.imaginary)))),
        None => Ok(float::operand(value)?.map(|real| (real, None))),
    }
}

pub fn binary(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let (Some((a, b)), Some((c, d))) = (operand(left)?, operand(right)?) else { return ready(Value::NOT_IMPLEMENTED) };
    let (left, right) = (Complex::new(a, b.unwrap_or(0.0)), Complex::new(c, d.unwrap_or(0.0)));
    let result = match op {
        // Adding -0.0 changes nothing, not even a zero's sign.
        BinaryOp::Add => Complex::new(a + c, b.unwrap_or(-0.0) + d.unwrap_or(-0.0)),
        BinaryOp::Subtract => Complex::new(a - c, b.unwrap_or(-0.0) - right.imaginary),
        BinaryOp::Multiply if d.is_none() => left.map(|part| part * c),
        BinaryOp::Multiply if b.is_none() => right.map(|part| part * a),
        BinaryOp::Multiply => left.times(right),
        BinaryOp::TrueDivide if right.is_zero() => bail!(ZeroDivisionError, "division by zero"),
        BinaryOp::TrueDivide if d.is_none() => left.map(|part| part / c),
        BinaryOp::TrueDivide => Complex::quotient(a, b, right),
        _ => left.power(right)?,
    };
    ready(result.into_value())
}
