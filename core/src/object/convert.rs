//! Between Python values and the Rust types in a native's signature.

use super::NativeDef;
use crate::prelude::*;

/// A type that a native can take as a parameter.
pub trait FromValue<'a>: Sized {
    /// `def` and `index` are for `NativeDef::wrong_type`.
    fn from_argument(value: &'a Value, def: &'static NativeDef, index: usize) -> PyResult<Self>;
}

impl<'a> FromValue<'a> for &'a Value {
    #[inline(always)]
    fn from_argument(value: &'a Value, _: &NativeDef, _: usize) -> PyResult<Self> {
        Ok(value)
    }
}

impl FromValue<'_> for Value {
    #[inline(always)]
    fn from_argument(value: &Value, _: &NativeDef, _: usize) -> PyResult<Self> {
        Ok(value.clone())
    }
}

impl<'a, T: Payload> FromValue<'a> for &'a Obj<T> {
    #[inline]
    fn from_argument(value: &'a Value, def: &'static NativeDef, index: usize) -> PyResult<Self> {
        #[cold]
        #[inline(never)]
        fn refuse(value: &Value, def: &NativeDef, index: usize, class: fn() -> &'static Class) -> Raised {
            def.wrong_type(index, class(), value)
        }
        value.downcast().ok_or_else(|| refuse(value, def, index, T::class))
    }
}

impl<T: Payload> FromValue<'_> for Ref<T> {
    #[inline]
    fn from_argument(value: &Value, def: &'static NativeDef, index: usize) -> PyResult<Self> {
        <&Obj<T>>::from_argument(value, def, index).map(Obj::to_ref)
    }
}

macro_rules! from_value_by {
    ($($type:ty => $convert:path),*) => {$(
        impl FromValue<'_> for $type {
            #[inline]
            fn from_argument(value: &Value, _: &NativeDef, _: usize) -> PyResult<Self> {
                $convert(value)
            }
        }
    )*};
}

from_value_by!(i64 => ops::to_i64, f64 => ops::to_f64, bool => ops::is_true, IBig => ops::to_big_int);

macro_rules! value_from {
    ($($type:ty => |$from:pat_param| $value:expr;)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from($from: $type) -> Value {
                $value
            }
        }
    )*};
}

value_from! {
    () => |()| Value::NONE;
    bool => |truth| Value::bool(truth);
    u8 => |number| Value::int32(number.into());
    i32 => |number| Value::int32(number);
    u32 => |number| i64::from(number).into();
    i64 => |number| Value::small_int(number).unwrap_or_else(|| BigInt::from_wide(number.into()));
    u64 => |number| i128::from(number).into();
    usize => |number| (number as i64).into();
    i128 => |number| i64::try_from(number).ok().and_then(Value::small_int).unwrap_or_else(|| BigInt::from_wide(number));
    IBig => |number| BigInt::normalize(number);
    f64 => |number| Value::float(number);
    &str => |text| Str::new(text).into();
    String => |text| Str::new(&text).into();
    StrBuilder => |text| text.finish().into();
    &Value => |value| value.clone();
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::NONE, Into::into)
    }
}

/// A type that a native can return: whatever converts to a `Value`, a `Flow`, or a `PyResult` of either.
pub trait IntoOutcome {
    fn into_outcome(self) -> Outcome;
}

impl<T: Into<Value>> IntoOutcome for T {
    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        ready(self)
    }
}

impl IntoOutcome for Flow {
    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        Ok(self)
    }
}

impl<T: IntoOutcome> IntoOutcome for PyResult<T> {
    #[inline(always)]
    fn into_outcome(self) -> Outcome {
        self?.into_outcome()
    }
}

/// What `__next__` can return: an `Option`, with `None` at the end, or a `Flow`, or a `PyResult` of either.
pub trait IntoNext {
    fn into_next(self) -> Outcome;
}

impl<T: Into<Value>> IntoNext for Option<T> {
    #[inline(always)]
    fn into_next(self) -> Outcome {
        ready(self.map_or(Value::EXHAUSTED, Into::into))
    }
}

impl IntoNext for Flow {
    #[inline(always)]
    fn into_next(self) -> Outcome {
        Ok(self)
    }
}

impl<T: IntoNext> IntoNext for PyResult<T> {
    #[inline(always)]
    fn into_next(self) -> Outcome {
        self?.into_next()
    }
}
