//! `complex`.

mod arithmetic;
mod text;

use super::operators::{comparison_methods, operator_methods};
use super::{float, int};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Trace)]
pub struct Complex {
    pub real: f64,
    pub imaginary: f64,
}

class! {
    Complex {
        name: "complex",
        doc: "A number with a real and an imaginary part.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS, OPERATORS, COMPARISONS],
    }
}

operator_methods!(OPERATORS for Operators by arithmetic::binary:
    Add __add__ __radd__ Subtract __sub__ __rsub__ Multiply __mul__ __rmul__ TrueDivide __truediv__ __rtruediv__);
comparison_methods!(COMPARISONS for Comparisons by compare: Equal __eq__ NotEqual __ne__);

impl Complex {
    pub fn new(real: f64, imaginary: f64) -> Complex {
        Complex { real, imaginary }
    }

    fn within(value: &Value) -> Option<Complex> {
        value.downcast::<Complex>().map(|number| **number)
    }

    fn by_special_method(value: &Value) -> PyResult<Option<Complex>> {
        let Some(outcome) = ops::try_special(name!("__complex__"), &lend([value])) else { return Ok(None) };
        let result = outcome.wait()?;
        if !result.is_a::<Complex>() {
            bail!(TypeError, "__complex__ returned non-complex (type {})", result.class());
        } else if result.exact::<Complex>().is_none() {
            int::warn_of_subclass("__complex__", "complex", &result)?;
        }
        Ok(Complex::within(&result))
    }

    /// A complex number, or what has `__complex__`, `__float__` or `__index__`.
    pub fn from_object(value: &Value) -> PyResult<Complex> {
        match Complex::within(value).map_or_else(|| Complex::by_special_method(value), |number| Ok(Some(number)))? {
            Some(number) => Ok(number),
            None => Ok(Complex::new(ops::to_f64(value)?, 0.0)),
        }
    }
}

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let left = Complex::from_object(left)?;
    let equal = if let Some(right) = Complex::within(right) {
        left == right
    } else if let Some(right) = int::as_big_int(right) {
        left.imaginary == 0.0 && float::compare_with_int(left.real, &right).is_some_and(|ordering| ordering.is_eq())
    } else if let Some(right) = float::as_f64(right) {
        left == Complex::new(right, 0.0)
    } else {
        return ready(Value::NOT_IMPLEMENTED);
    };
    ready(equal == (op == CompareOp::Equal))
}

/// As `float(value)`, if it is a number.
fn real_number(value: &Value) -> PyResult<Option<f64>> {
    if !value.class().has_slot(Slot::Float) && !ops::has_index(value) {
        return Ok(None);
    }
    Ok(float::convert(value).wait()?.as_float())
}

fn from_one(value: &Value) -> PyResult<Complex> {
    if value.is_a::<Str>() {
        return text::parse(value);
    }
    match Complex::by_special_method(value)? {
        Some(number) => Ok(number),
        None => real_number(value)?
            .map(|real| Complex::new(real, 0.0))
            .ok_or_else(|| error!(TypeError, "complex() argument must be a string or a number, not {}", value.class())),
    }
}

/// The real part of an argument, and its imaginary part if it is complex, which is deprecated.
fn part(name: &str, value: &Value, complex: Option<Complex>) -> PyResult<(f64, Option<f64>)> {
    let complaint = || format!("complex() argument '{name}' must be a real number, not {}", value.class());
    match complex {
        Some(number) => {
            if value.is_a::<Complex>() || !value.class().has_slot(Slot::Float) && !ops::has_index(value) {
                crate::warnings::warn(exc::DeprecationWarning(), &complaint(), 1)?;
            }
            Ok((number.real, Some(number.imaginary)))
        }
        None => real_number(value)?.map(|real| (real, None)).ok_or_else(|| error!(TypeError, "{}", complaint())),
    }
}

fn from_parts(real: Option<&Value>, imag: Option<&Value>) -> PyResult<Complex> {
    if let (Some(real), Some(imag)) = (real.and_then(ops::quick::real), imag.and_then(ops::quick::real)) {
        return Ok(Complex::new(real, imag));
    }
    let (a, b) = real.map_or(Ok((0.0, None)), |real| part("real", real, Complex::by_special_method(real)?))?;
    let Some(imag) = imag else { return Ok(Complex::new(a, b.unwrap_or(0.0))) };
    let (c, d) = part("imag", imag, Complex::within(imag))?;
    Ok(Complex::new(d.map_or(a, |d| a - d), b.map_or(c, |b| c + b)))
}

struct Constructor;

#[methods(CONSTRUCTOR)]
impl Constructor {
    #[signature("real=0, imag=0")]
    fn __new__(class: &Class, real: Option<&Value>, imag: Option<&Value>) -> PyResult<Ref<Complex>> {
        from_parts(real, imag)?.into_instance_of(class)
    }
}

#[methods]
impl Obj<Complex> {
    #[signature("real=0, imag=0")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        match (args.values, args.names) {
            ([value], []) if class.is(Complex::class()) && value.exact::<Complex>().is_some() => ready(value),
            ([value], []) => ready(from_one(value)?.into_instance_of(class)?),
            _ => args.with_first(&class.as_value(), |args| CONSTRUCTOR[0].invoke(args, Some(Complex::class()))),
        }
    }

    /// Converts a number, but not a string, to a complex number.
    #[classmethod]
    fn from_number(class: &Class, number: &Value) -> Outcome {
        let exact = number
            .exact::<Complex>()
            .map_or_else(|| Ok(Complex::from_object(number)?.into_value()), |_| Ok(number.clone()))?;
        if class.is(Complex::class()) { ready(exact) } else { call(&class.as_value(), &[exact]) }
    }

    fn __repr__(&self) -> PyResult<StrBuilder> {
        text::write(**self, crate::format::spec::Spec::NUMBER)
    }

    /// Formats the number by a format spec.
    fn __format__(&self, format_spec: &Obj<Str>) -> Outcome {
        if format_spec.is_empty() { ops::str(&self.as_value()) } else { ready(text::format(self, format_spec)?) }
    }

    fn __hash__(&self) -> i64 {
        let hash = |part: f64| if part.is_nan() { ops::hash_identity(&self.as_value()) } else { float::hash(part) };
        ops::hash_small_int(hash(self.real).wrapping_add(hash(self.imaginary).wrapping_mul(1_000_003)))
    }

    #[signature("value, mod=None, /")]
    fn __pow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        if modulus.is_some() {
            bail!(ValueError, "complex modulo");
        }
        arithmetic::binary(BinaryOp::Power, this, value)
    }

    #[signature("value, mod=None, /")]
    fn __rpow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        Self::__pow__(value, this, modulus)
    }

    fn __abs__(&self) -> PyResult<f64> {
        let length = float::norm(&[self.real, self.imaginary]);
        if length.is_infinite() && self.real.is_finite() && self.imaginary.is_finite() {
            bail!(OverflowError, "absolute value too large");
        }
        Ok(length)
    }

    fn __bool__(&self) -> bool {
        self.real != 0.0 || self.imaginary != 0.0
    }

    fn __neg__(&self) -> Value {
        Complex::new(-self.real, -self.imaginary).into_value()
    }

    fn __pos__(&self) -> Value {
        self.__complex__()
    }

    /// Returns the number as exactly a complex.
    fn __complex__(&self) -> Value {
        if self.is_exact() { self.to_value() } else { (**self).into_value() }
    }

    /// Returns the number with its imaginary part negated.
    fn conjugate(&self) -> Value {
        Complex::new(self.real, -self.imaginary).into_value()
    }

    #[getter]
    fn real(&self) -> f64 {
        self.real
    }

    #[getter]
    fn imag(&self) -> f64 {
        self.imaginary
    }

    fn __getnewargs__(&self) -> Ref<Tuple> {
        Tuple::pair(self.real, self.imaginary)
    }
}
