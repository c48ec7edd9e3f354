//! The methods of `Decimal` that are written in Rust.

use dashu_int::UBig;

use super::arithmetic::{Work, condition};
use super::context::{Binary, Unary, current, given_or_current, rounding_named};
use super::number::{Decimal, Form, Rounding, scale};
use super::{convert, operand, required};
use crate::prelude::*;
use crate::types::operators::{comparison_methods, operator_methods};
use crate::types::{float, int};

operator_methods!(OPERATORS for Operators by arithmetic:
    Add __add__ __radd__ Subtract __sub__ __rsub__ Multiply __mul__ __rmul__ TrueDivide __truediv__ __rtruediv__
    FloorDivide __floordiv__ __rfloordiv__ Remainder __mod__ __rmod__);
comparison_methods!(COMPARISONS for Comparisons by compare);

fn arithmetic(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    let (mut left_room, mut right_room) = (None, None);
    let (Some(left), Some(right)) = (operand(left, &mut left_room), operand(right, &mut right_room)) else {
        return ready(Value::NOT_IMPLEMENTED);
    };
    let operation: Binary = match op {
        BinaryOp::Add => Work::add,
        BinaryOp::Subtract => Work::subtract,
        BinaryOp::Multiply => Work::multiply,
        BinaryOp::TrueDivide => Work::divide,
        BinaryOp::FloorDivide => Work::divide_int,
        _ => Work::remainder,
    };
    ready(current()?.run(|work| operation(work, left, right))?)
}

fn is_operand(value: &Value) -> bool {
    value.is_a::<Decimal>() || int::is_int(value)
}

fn compare(op: CompareOp, this: &Value, other: &Value) -> Outcome {
    let is_equality = matches!(op, CompareOp::Equal | CompareOp::NotEqual);
    let (mut left_room, mut right_room, converted) = (None, None, float::as_f64(other).map(Decimal::from_f64));
    match &converted {
        Some(_) if is_equality => current()?.note(condition::FLOAT_OPERATION),
        Some(_) => current()?.signal(condition::FLOAT_OPERATION)?,
        None => {}
    }
    let left = required(this, &mut left_room)?;
    let Some(right) = converted.as_ref().or_else(|| operand(other, &mut right_room)) else {
        if other.is_none() || other.is_a::<Str>() {
            return ready(Value::NOT_IMPLEMENTED);
        }
        let arguments = [this.clone(), other.clone(), is_equality.into()];
        return call_method(&Decimal::class().as_value(), name!("_comparable"), &arguments).then(
            move |pair| match pair.downcast::<Tuple>().map(|pair| pair.items()) {
                Some([this, other]) => compare(op, this, other),
                _ => ready(Value::NOT_IMPLEMENTED),
            },
        );
    };
    if left.is_nan() || right.is_nan() {
        if !is_equality || [left.form, right.form].contains(&Form::SignalingNan) {
            current()?.signal(condition::INVALID)?;
        }
        return ready(op == CompareOp::NotEqual);
    }
    ready(ops::ordering_satisfies(left.compare(right)?, op))
}

impl Obj<Decimal> {
    fn rounded_by(&self, operation: Unary, rounding: Option<&Value>, context: Option<&Value>) -> PyResult {
        given_or_current(context)?.run(|work| {
            work.rounding = rounding.map_or(Ok(work.rounding), rounding_named)?;
            operation(work, self)
        })
    }
}

#[methods]
impl Obj<Decimal> {
    #[signature("value='0', context=None")]
    fn __new__(class: &Class, value: Option<&Value>, context: Option<&Value>) -> PyResult {
        let (zero, mut work) = (Value::int32(0), Work::WIDEST);
        let (value, given) = (value.unwrap_or(&zero), context.map(|it| given_or_current(Some(it))).transpose()?);
        if value.exact::<Decimal>().is_some() && class.is(Decimal::class()) {
            return Ok(value.clone());
        }
        let mut number = convert(value, &mut work, true)?;
        if number.exponent < work.tiny() || number.exponent > 0 && number.adjusted() > work.highest {
            number = work.refuse(condition::INVALID)?;
        }
        if work.status != 0 {
            given.map_or_else(current, Ok)?.signal(work.status)?;
        }
        number.into_instance_of(class).map(Value::from)
    }

    /// Converts a float or an int exactly.
    #[classmethod]
    fn from_float(class: &Class, f: &Value) -> Outcome {
        let Some(number) = float::as_f64(f).map(Decimal::from_f64).or_else(|| Decimal::from_int(f)) else {
            bail!(TypeError, "argument must be int or float");
        };
        let number = number.into_value();
        if class.is(Decimal::class()) { ready(number) } else { call(&class.as_value(), &[number]) }
    }

    fn __str__(&self) -> PyResult<Ref<Str>> {
        Ok(Str::from_units(&self.text(false, &|| Ok(current()?.exponent_mark()))?))
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("Decimal('{}')", self.__str__()?))
    }

    /// Formats the number by a format spec.
    fn __format__(&self, format_spec: &Value, r#override: Option<&Value>) -> Outcome {
        let context = current()?;
        let Some(spec) = format_spec.downcast::<Str>() else { bail!(TypeError, "format arg must be str") };
        match self.format(spec, context.work().rounding, context.exponent_mark())? {
            Some(text) if r#override.is_none() => ready(text),
            _ => call_method(&self.as_value(), name!("_format"), &[format_spec.clone(), r#override.into()]),
        }
    }

    fn __hash__(&self) -> PyResult<i64> {
        Ok(match self.form {
            Form::Finite => self.finite_hash(),
            Form::Infinite => float::hash(if self.negative { f64::NEG_INFINITY } else { f64::INFINITY }),
            Form::QuietNan => ops::hash_identity(&self.as_value()),
            Form::SignalingNan => bail!(TypeError, "Cannot hash a signaling NaN value"),
        })
    }

    fn __bool__(&self) -> bool {
        !Decimal::is_zero(self)
    }

    fn __int__(&self) -> PyResult<IBig> {
        self.to_int(Rounding::Down)
    }

    fn __trunc__(&self) -> PyResult<IBig> {
        self.to_int(Rounding::Down)
    }

    fn __floor__(&self) -> PyResult<IBig> {
        self.to_int(Rounding::Floor)
    }

    fn __ceil__(&self) -> PyResult<IBig> {
        self.to_int(Rounding::Ceiling)
    }

    fn __round__(&self, ndigits: Option<&Value>) -> PyResult {
        let Some(places) = ndigits else { return self.to_int(Rounding::HalfEven).map(Value::from) };
        if !int::is_int(places) {
            bail!(TypeError, "optional arg must be an integer");
        }
        let model = Decimal::new(false, UBig::ONE, ops::to_i64(places)?.saturating_neg());
        current()?.run(|work| work.quantize(self, &model))
    }

    fn __float__(&self) -> Outcome {
        match self.form {
            Form::SignalingNan => bail!(ValueError, "cannot convert signaling NaN to float"),
            Form::QuietNan => ready(if self.negative { -f64::NAN } else { f64::NAN }),
            _ => float::convert(Str::from_units(&self.text(false, &|| Ok(b'e'))?).value()),
        }
    }

    fn __neg__(&self) -> PyResult {
        self.rounded_by(Work::minus, None, None)
    }

    fn __pos__(&self) -> PyResult {
        self.rounded_by(Work::plus, None, None)
    }

    fn __abs__(&self) -> PyResult {
        self.rounded_by(Work::abs, None, None)
    }

    fn __divmod__(this: &Value, value: &Value) -> PyResult {
        match (operand(this, &mut None), operand(value, &mut None)) {
            (Some(left), Some(right)) => current()?.quotient_and_remainder(left, right),
            _ => Ok(Value::NOT_IMPLEMENTED),
        }
    }

    fn __rdivmod__(this: &Value, value: &Value) -> PyResult {
        Self::__divmod__(value, this)
    }

    #[signature("value, mod=None, /")]
    fn __pow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        if !is_operand(this) || !is_operand(value) || !modulus.is_none_or(is_operand) {
            return ready(Value::NOT_IMPLEMENTED);
        }
        current()?.power(this, value, modulus)
    }

    #[signature("value, mod=None, /")]
    fn __rpow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        Self::__pow__(value, this, modulus)
    }

    /// Rounds the number to the exponent of exp, as in price.quantize(Decimal('0.01')).
    #[signature("exp, rounding=None, context=None")]
    fn quantize(&self, exp: &Value, rounding: Option<&Value>, context: Option<&Value>) -> PyResult {
        given_or_current(context)?.run(|work| {
            let rounding = rounding.map_or(Ok(work.rounding), rounding_named)?;
            work.quantize_by(self, required(exp, &mut None)?, rounding)
        })
    }

    /// Rounds to a whole number, and signals nothing.
    #[signature("rounding=None, context=None")]
    fn to_integral_value(&self, rounding: Option<&Value>, context: Option<&Value>) -> PyResult {
        self.rounded_by(Work::to_integral_value, rounding, context)
    }

    /// Rounds to a whole number, and signals Inexact or Rounded as need be.
    #[signature("rounding=None, context=None")]
    fn to_integral_exact(&self, rounding: Option<&Value>, context: Option<&Value>) -> PyResult {
        self.rounded_by(Work::to_integral_exact, rounding, context)
    }

    /// Rounds the number, and drops its final zeros.
    #[signature("context=None")]
    fn normalize(&self, context: Option<&Value>) -> PyResult {
        self.rounded_by(Work::normalize, None, context)
    }

    /// Returns the square root.
    #[signature("context=None")]
    fn sqrt(&self, context: Option<&Value>) -> PyResult {
        self.rounded_by(Work::sqrt, None, context)
    }

    /// Returns Decimal -1, 0 or 1 as the number is less than the other, equal or greater, or else a NaN.
    #[signature("other, context=None")]
    fn compare(this: &Value, other: &Value, context: Option<&Value>) -> PyResult {
        given_or_current(context)?.binary(Work::compare, this, other)
    }

    /// Returns the exponent of the first digit.
    fn adjusted(this: &Obj<Decimal>) -> i64 {
        if Decimal::is_finite(this) { Decimal::adjusted(this) } else { 0 }
    }

    /// Returns the number without its sign, unrounded.
    fn copy_abs(&self) -> Value {
        self.with_sign(false).into_value()
    }

    /// Returns the number with the other sign, unrounded.
    fn copy_negate(&self) -> Value {
        self.with_sign(!self.negative).into_value()
    }

    /// The sign, the digits and the exponent, or a letter for a number that is not finite.
    fn _parts(&self) -> Ref<Tuple> {
        let has_digits = !Decimal::is_nan(self) || !self.coefficient.is_zero();
        let digits = self.coefficient_text().into_iter().filter(|_| has_digits).map(|digit| (digit - b'0').into());
        let exponent = match self.form {
            Form::Finite => self.exponent.into(),
            Form::Infinite => "F".into(),
            Form::QuietNan => "n".into(),
            Form::SignalingNan => "N".into(),
        };
        Tuple::new(&[u8::from(self.negative).into(), Tuple::from_vec(digits.collect()).into(), exponent])
    }

    /// A numerator and a denominator, not in lowest terms.
    fn _ratio(&self) -> PyResult<Ref<Tuple>> {
        match self.form {
            Form::Finite => {}
            Form::Infinite => bail!(OverflowError, "cannot convert Infinity to integer ratio"),
            _ => bail!(ValueError, "cannot convert NaN to integer ratio"),
        }
        let exponent = if Decimal::is_zero(self) { 0 } else { self.exponent };
        let (above, below) = (scale(&self.coefficient, exponent)?, scale(&UBig::ONE, -exponent)?);
        Ok(Tuple::pair(self.signed(above), IBig::from(below)))
    }

    /// The number times a positive int, exactly.
    fn _times(&self, factor: IBig) -> Value {
        let coefficient = &self.coefficient * &*int::magnitude(&factor);
        Decimal { coefficient, ..Decimal::clone(self) }.into_value()
    }

    /// Whether it is neither infinite nor a NaN.
    #[name("is_finite")]
    fn tell_finite(&self) -> bool {
        self.is_finite()
    }

    /// Whether it is an infinity.
    #[name("is_infinite")]
    fn tell_infinite(&self) -> bool {
        self.is_infinite()
    }

    /// Whether it is a NaN of either kind.
    #[name("is_nan")]
    fn tell_nan(&self) -> bool {
        self.is_nan()
    }

    /// Whether it is a zero.
    #[name("is_zero")]
    fn tell_zero(&self) -> bool {
        self.is_zero()
    }

    /// Whether it has a minus sign.
    fn is_signed(&self) -> bool {
        self.negative
    }
}
