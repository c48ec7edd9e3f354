//! The methods of `float`. A receiver converts to `f64` as it is, because it is known to be a float.

use super::*;
use crate::format::number;
use crate::format::spec::{Align, Spec};
use crate::types::operators::{comparison_methods, operator_methods};

operator_methods!(OPERATORS for Operators by binary:
    Add __add__ __radd__ Subtract __sub__ __rsub__ Multiply __mul__ __rmul__ TrueDivide __truediv__ __rtruediv__
    FloorDivide __floordiv__ __rfloordiv__ Remainder __mod__ __rmod__);
comparison_methods!(COMPARISONS for Comparisons by compare);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let left = as_f64(left).unwrap_or_default();
    let ordering = match (as_f64(right), int::as_big_int(right)) {
        (Some(right), _) => left.partial_cmp(&right),
        (_, Some(right)) => compare_with_int(left, &right),
        _ => return ready(Value::NOT_IMPLEMENTED),
    };
    ready(ordering.map_or(op == CompareOp::NotEqual, |ordering| ops::ordering_satisfies(ordering, op)))
}

fn as_instance_of(class: &Class, number: f64) -> Outcome {
    if class.is(Float::class()) { ready(number) } else { call(&class.as_value(), &[number.into()]) }
}

#[methods]
impl Float {
    fn __new__(class: &Class, args: Args) -> Outcome {
        let value = crate::types::sequence::sole_argument(class, Float::class(), args)?;
        let number = value.map_or_else(|| ready(0.0), convert);
        if class.is(Float::class()) {
            return number;
        }
        let class = class.to_ref();
        number.then(move |number| Float(number.as_float().unwrap_or_default()).into_instance_of(&class))
    }

    /// Converts a number, but not a string, to a float.
    #[classmethod]
    fn from_number(class: &Class, number: f64) -> Outcome {
        as_instance_of(class, number)
    }

    /// Reads a float from hexadecimal text such as '0x1.8p+3'.
    #[classmethod]
    fn fromhex(class: &Class, string: &Obj<Str>) -> Outcome {
        as_instance_of(class, hex::read(&string.to_str())?)
    }

    /// Returns the exact value as hexadecimal text.
    fn hex(this: f64) -> Value {
        hex::write(this)
    }

    /// Tells how floats are stored.
    #[classmethod]
    fn __getformat__(_class: &Class, typestr: &Obj<Str>) -> PyResult<&'static str> {
        match typestr.as_ascii() {
            Some("double" | "float") => Ok("IEEE, little-endian"),
            _ => bail!(ValueError, "__getformat__() argument 1 must be 'double' or 'float'"),
        }
    }

    fn __repr__(this: f64) -> Ref<Str> {
        number::float_repr(this)
    }

    /// Formats the number by a format spec.
    fn __format__(this: &Value, format_spec: &Obj<Str>) -> Outcome {
        if format_spec.is_empty() {
            return ops::str(this);
        }
        let spec = Spec::parse(format_spec, this.class(), None, Align::Right)?;
        if !number::is_float_kind(spec.kind) {
            return Err(spec.unknown_kind(this.class()));
        }
        let mut out = StrBuilder::new();
        number::write_float(&mut out, ops::to_f64(this)?, &spec)?;
        ready(out)
    }

    fn __hash__(this: &Value) -> i64 {
        as_f64(this).filter(|number| !number.is_nan()).map_or_else(|| ops::hash_identity(this), hash)
    }

    fn __divmod__(this: &Value, value: &Value) -> PyResult {
        let (Some(left), Some(right)) = (operand(this)?, operand(value)?) else { return Ok(Value::NOT_IMPLEMENTED) };
        if right == 0.0 {
            bail!(ZeroDivisionError, "division by zero");
        }
        let (quotient, remainder) = floor_div_mod(left, right);
        Ok(Tuple::pair(quotient, remainder).into())
    }

    fn __rdivmod__(this: &Value, value: &Value) -> PyResult {
        Float::__divmod__(value, this)
    }

    #[signature("value, mod=None, /")]
    fn __pow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        if modulus.is_some() {
            bail!(TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
        }
        binary(BinaryOp::Power, this, value)
    }

    #[signature("value, mod=None, /")]
    fn __rpow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        Float::__pow__(value, this, modulus)
    }

    /// Rounds to a number of decimal places, or to an int, with ties to even.
    #[signature("ndigits=None, /")]
    fn __round__(this: f64, ndigits: Option<&Value>) -> PyResult {
        round(this, ndigits)
    }

    /// Returns the exact value as a numerator and a denominator.
    fn as_integer_ratio(this: f64) -> PyResult<Ref<Tuple>> {
        if this.is_nan() {
            bail!(ValueError, "cannot convert NaN to integer ratio");
        } else if this.is_infinite() {
            bail!(OverflowError, "cannot convert Infinity to integer ratio");
        }
        let (numerator, denominator) = integer_ratio(this);
        Ok(Tuple::pair(numerator, denominator))
    }

    /// Tells whether the number is whole.
    fn is_integer(this: f64) -> bool {
        this.is_finite() && this.floor() == this
    }

    /// Returns the number itself.
    fn conjugate(this: f64) -> f64 {
        this
    }

    #[getter]
    fn real(this: f64) -> f64 {
        this
    }

    #[getter]
    fn imag(_this: f64) -> f64 {
        0.0
    }

    fn __bool__(this: f64) -> bool {
        this != 0.0
    }

    fn __float__(this: f64) -> f64 {
        this
    }

    fn __pos__(this: f64) -> f64 {
        this
    }

    fn __neg__(this: f64) -> f64 {
        -this
    }

    fn __abs__(this: f64) -> f64 {
        this.abs()
    }

    fn __int__(this: f64) -> PyResult {
        int::from_f64(this)
    }

    fn __trunc__(this: f64) -> PyResult {
        int::from_f64(this)
    }

    fn __floor__(this: f64) -> PyResult {
        int::from_f64(this.floor())
    }

    fn __ceil__(this: f64) -> PyResult {
        int::from_f64(this.ceil())
    }

    fn __getnewargs__(this: f64) -> Ref<Tuple> {
        Tuple::new(&[this.into()])
    }
}
