//! The methods of `int`.

use std::borrow::Cow;

use dashu_int::UBig;

use super::*;
use crate::format::number;
use crate::format::spec::{Align, Spec};
use crate::ops::quick;
use crate::types::buffer::Buffer;
use crate::types::bytes::{self, Bytes};
use crate::types::operators::{comparison_methods, operator_methods};

operator_methods!(OPERATORS for Operators by binary:
    Add __add__ __radd__ Subtract __sub__ __rsub__ Multiply __mul__ __rmul__ TrueDivide __truediv__ __rtruediv__
    FloorDivide __floordiv__ __rfloordiv__ Remainder __mod__ __rmod__ LeftShift __lshift__ __rlshift__
    RightShift __rshift__ __rrshift__ And __and__ __rand__ Or __or__ __ror__ Xor __xor__ __rxor__);
comparison_methods!(COMPARISONS for Comparisons by compare);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let Some(right) = as_big_int(right) else { return ready(Value::NOT_IMPLEMENTED) };
    ready(ops::ordering_satisfies(number_in(left).cmp(&right), op))
}

/// For a receiver, which is known to be an int.
fn number_in(this: &Value) -> Cow<'_, IBig> {
    as_big_int(this).unwrap_or_default()
}

fn is_little_endian(byteorder: Option<&Obj<Str>>) -> PyResult<bool> {
    match byteorder.map_or(Some("big"), Obj::as_ascii) {
        Some("big") => Ok(false),
        Some("little") => Ok(true),
        _ => bail!(ValueError, "byteorder must be either 'little' or 'big'"),
    }
}

fn from_text(value: Option<&Value>, base: &Value) -> PyResult {
    let Some(value) = value else { bail!(TypeError, "int() missing string argument") };
    let base @ (0 | 2..=36) = ops::to_clamped_i64(base)? else {
        bail!(ValueError, "int() base must be >= 2 and <= 36, or 0");
    };
    match NumericText::of(value)? {
        Some(text) if matches!(value.kind(), Some(Kind::Str | Kind::Bytes | Kind::ByteArray)) => {
            text.parse_int(base as u32)
        }
        _ => bail!(TypeError, "int() can't convert non-string with explicit base"),
    }
}

fn write_character(out: &mut StrBuilder, this: &Value, spec: &Spec) -> PyResult<()> {
    if spec.sign.is_some() || spec.alternate {
        let option = if spec.sign.is_some() { "Sign" } else { "Alternate form (#)" };
        bail!(ValueError, "{option} not allowed with integer format specifier 'c'");
    }
    match i64::try_from(&*number_in(this)) {
        Ok(code_point @ 0..0x11_0000) => spec.pad(out, Str::from_code_point(code_point as u32).units(), 1),
        Ok(_) => bail!(OverflowError, "%c arg not in range(0x110000)"),
        Err(_) => bail!(OverflowError, "Python int too large to convert to C long"),
    }
}

struct Int;

#[methods]
impl Int {
    #[signature("x=0, /, base=10")]
    fn __new__(class: &Class, value: Option<&Value>, base: Option<&Value>) -> Outcome {
        let number = match base {
            Some(base) => ready(from_text(value, base)?),
            None => value.map_or_else(|| ready(0), convert),
        };
        if class.is(BigInt::class()) {
            return number;
        } else if class.is(crate::types::boolean::bool_class()) {
            number.wait()?;
            bail!(TypeError, "int.__new__(bool) is not safe, use bool.__new__()");
        }
        let class = class.to_ref();
        number.then(move |number| BigInt(number_in(&number).into_owned()).into_instance_of(&class))
    }

    fn __repr__(this: &Value) -> PyResult {
        if let Some(small @ 0..) = this.as_small_int() {
            return Ok(Str::from_units(crate::format::decimal::integer_digits(small as u64, &mut [0; 24])).into());
        }
        let mut out = StrBuilder::new();
        number::write_int(&mut out, this, &Spec::NUMBER)?;
        Ok(out.into())
    }

    /// Formats the number by a format spec.
    fn __format__(this: &Value, format_spec: &Obj<Str>) -> Outcome {
        if format_spec.is_empty() {
            return ops::str(this);
        }
        let spec = Spec::parse(format_spec, this.class(), Some('d'), Align::Right)?;
        let mut out = StrBuilder::new();
        match spec.kind {
            Some('b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X') => {
                if spec.precision.is_some() {
                    bail!(ValueError, "Precision not allowed in integer format specifier");
                } else if spec.no_negative_zero {
                    bail!(ValueError, "Negative zero coercion (z) not allowed in integer format specifier");
                }
                let write = if spec.kind == Some('c') { write_character } else { number::write_int };
                write(&mut out, this, &spec)?;
            }
            kind if number::is_float_kind(kind) => number::write_float(&mut out, ops::to_f64(this)?, &spec)?,
            _ => return Err(spec.unknown_kind(this.class())),
        }
        ready(out)
    }

    fn __hash__(this: &Value) -> i64 {
        hash(&number_in(this))
    }

    fn __bool__(this: &Value) -> bool {
        !number_in(this).is_zero()
    }

    fn __float__(this: &Value) -> PyResult<f64> {
        to_f64(&number_in(this))
    }

    fn __neg__(this: &Value) -> IBig {
        -&*number_in(this)
    }

    fn __invert__(this: &Value) -> IBig {
        &IBig::NEG_ONE - &*number_in(this)
    }

    fn __abs__(this: &Value) -> PyResult {
        if is_negative(&number_in(this)) { Ok(Int::__neg__(this).into()) } else { ops::index(this) }
    }

    fn __divmod__(this: &Value, value: &Value) -> PyResult {
        if let Some((left, right)) = this.both_small_ints(value).filter(|&(_, right)| right != 0) {
            let (quotient, remainder) = quick::floor_div_mod(left, right);
            return Ok(Tuple::pair(quotient, remainder).into());
        }
        let (Some(left), Some(right)) = (as_big_int(this), as_big_int(value)) else {
            return Ok(Value::NOT_IMPLEMENTED);
        };
        if right.is_zero() {
            bail!(ZeroDivisionError, "division by zero");
        }
        let (quotient, remainder) = floor_div_mod(&left, &right)?;
        Ok(Tuple::pair(quotient, remainder).into())
    }

    fn __rdivmod__(this: &Value, value: &Value) -> PyResult {
        Int::__divmod__(value, this)
    }

    #[signature("value, mod=None, /")]
    fn __pow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        let Some(modulus) = modulus else { return binary(BinaryOp::Power, this, value) };
        match [this, value, modulus].map(as_big_int) {
            [Some(base), Some(exponent), Some(modulus)] => ready(power_mod(&base, &exponent, &modulus)?),
            _ => ready(Value::NOT_IMPLEMENTED),
        }
    }

    #[signature("value, mod=None, /")]
    fn __rpow__(this: &Value, value: &Value, modulus: Option<&Value>) -> Outcome {
        Int::__pow__(value, this, modulus)
    }

    /// Rounds to tens, hundreds and so on if ndigits is negative, with ties to even.
    #[signature("ndigits=None, /")]
    fn __round__(this: &Value, ndigits: Option<&Value>) -> PyResult {
        let (number, zeros) = (number_in(this), ndigits.map_or(Ok(0), ops::to_clamped_i64)?.saturating_neg());
        if zeros <= 0 {
            return ops::index(this);
        } else if zeros > bit_length(&number) as i64 {
            return Ok(0.into());
        }
        let unit = power(&10.into(), &zeros.into())?;
        Ok(super::multiply(&divide_nearest(&number, &unit)?, &unit)?.into())
    }

    /// Returns how many bits the absolute value needs.
    fn bit_length(this: &Value) -> usize {
        match this.as_small_int() {
            Some(small) => (u64::BITS - small.unsigned_abs().leading_zeros()) as usize,
            None => bit_length(&number_in(this)),
        }
    }

    /// Returns how many bits of the absolute value are ones.
    fn bit_count(this: &Value) -> usize {
        match this.as_small_int() {
            Some(small) => small.unsigned_abs().count_ones() as usize,
            None => magnitude(&number_in(this)).count_ones(),
        }
    }

    /// Returns the number as this many bytes.
    #[signature("length=1, byteorder='big', *, signed=False")]
    fn to_bytes(this: &Value, length: Option<i64>, byteorder: Option<&Obj<Str>>, signed: Option<bool>) -> PyResult {
        let (number, signed, little) = (number_in(this), signed == Some(true), is_little_endian(byteorder)?);
        let Ok(length) = u64::try_from(length.unwrap_or(1)) else {
            bail!(ValueError, "length argument must be non-negative");
        };
        if let (Some(small @ 0..), 1..=8) = (this.as_small_int(), length)
            && small >> (length * 8 - u64::from(signed)).min(63) == 0
        {
            let (low_first, high_first, length) = (small.to_le_bytes(), small.to_be_bytes(), length as usize);
            return Ok(Bytes::from_slice(if little { &low_first[..length] } else { &high_first[8 - length..] }).into());
        }
        let (length, negative) = (heap::reserve(length)?, is_negative(&number));
        if negative && !signed {
            bail!(OverflowError, "can't convert negative int to unsigned");
        }
        let bits = if negative { Cow::Owned(Int::__invert__(this)) } else { Cow::Borrowed(&*number) };
        if (bit_length(&bits) + usize::from(signed && !number.is_zero())).div_ceil(8) > length {
            bail!(OverflowError, "int too big to convert");
        }
        let mut bytes = magnitude(&bits).to_le_bytes().into_vec();
        bytes.resize(length, 0);
        if negative {
            bytes.iter_mut().for_each(|byte| *byte = !*byte);
        }
        if !little {
            bytes.reverse();
        }
        Ok(Bytes::new(bytes).into())
    }

    /// Returns the number that the bytes stand for.
    #[classmethod]
    #[signature("bytes, byteorder='big', *, signed=False")]
    fn from_bytes(class: &Class, source: &Value, byteorder: Option<&Obj<Str>>, signed: Option<bool>) -> Outcome {
        let little = is_little_endian(byteorder)?;
        let mut bytes = Buffer::of(&bytes::from_object(source).wait()?)?.to_vec();
        if !little {
            bytes.reverse();
        }
        let mut number = IBig::from(UBig::from_le_bytes(&bytes));
        if signed == Some(true) && bytes.last().is_some_and(|&top| top >= 0x80) {
            number = &number - &(&IBig::ONE << (bytes.len() * 8));
        }
        if class.is(BigInt::class()) { ready(number) } else { call(&class.as_value(), &[number.into()]) }
    }

    /// Returns the number and 1.
    fn as_integer_ratio(this: &Value) -> PyResult<Ref<Tuple>> {
        Ok(Tuple::pair(ops::index(this)?, 1))
    }

    /// Returns True.
    fn is_integer(_this: &Value) -> bool {
        true
    }

    fn __getnewargs__(this: &Value) -> PyResult<Ref<Tuple>> {
        Ok(Tuple::new(&[ops::index(this)?]))
    }

    /// Returns the bytes that CPython would use.
    fn __sizeof__(this: &Value) -> usize {
        24 + 4 * bit_length(&number_in(this)).div_ceil(30).max(1)
    }

    #[getter]
    fn imag(_this: &Value) -> i32 {
        0
    }

    #[getter]
    fn denominator(_this: &Value) -> i32 {
        1
    }

    #[getter]
    fn real(this: &Value) -> PyResult {
        ops::index(this)
    }

    #[getter]
    fn numerator(this: &Value) -> PyResult {
        ops::index(this)
    }

    /// Returns the number itself.
    fn conjugate(this: &Value) -> PyResult {
        ops::index(this)
    }

    fn __pos__(this: &Value) -> PyResult {
        ops::index(this)
    }

    fn __int__(this: &Value) -> PyResult {
        ops::index(this)
    }

    fn __index__(this: &Value) -> PyResult {
        ops::index(this)
    }

    fn __trunc__(this: &Value) -> PyResult {
        ops::index(this)
    }

    fn __floor__(this: &Value) -> PyResult {
        ops::index(this)
    }

    fn __ceil__(this: &Value) -> PyResult {
        ops::index(this)
    }
}
