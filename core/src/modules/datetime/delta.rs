//! `timedelta`.

use super::calendar::{SECONDS_IN_DAY, clock};
use crate::prelude::*;
use crate::types::operators::{comparison_methods, operator_methods};
use crate::types::sequence::reduction;
use crate::types::{float, int};

pub const SECOND: i64 = 1_000_000;
pub const DAY: i64 = SECONDS_IN_DAY * SECOND;
const MOST_DAYS: i32 = 999_999_999;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Trace)]
pub struct Delta {
    pub days: i32,
    /// Microseconds, less than a day's and not negative.
    pub rest: i64,
}

class! {
    Delta {
        name: "timedelta",
        module: "datetime",
        doc: "A length of time, such as the difference between two dates.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS, OPERATORS, COMPARISONS],
        populate: Some(|_, namespace| {
            for (name, days, rest) in [("min", -MOST_DAYS, 0), ("max", MOST_DAYS, DAY - 1), ("resolution", 0, 1)] {
                namespace.define(name, Delta { days, rest }.into_value());
            }
        }),
    }
}

operator_methods!(OPERATORS for Operators by arithmetic:
    Add __add__ __radd__ Subtract __sub__ __rsub__ Multiply __mul__ __rmul__ TrueDivide __truediv__ __rtruediv__
    FloorDivide __floordiv__ __rfloordiv__ Remainder __mod__ __rmod__);
comparison_methods!(COMPARISONS for Comparisons by compare);

impl Delta {
    pub fn from_short(microseconds: i64) -> Delta {
        Delta { days: microseconds.div_euclid(DAY) as i32, rest: microseconds.rem_euclid(DAY) }
    }

    fn new(microseconds: i128) -> PyResult<Delta> {
        if let Ok(short) = i64::try_from(microseconds) {
            return Ok(Delta::from_short(short));
        }
        match i32::try_from(microseconds.div_euclid(DAY.into())) {
            Err(_) => bail!(OverflowError, "Python int too large to convert to C int"),
            Ok(days) if days.unsigned_abs() > MOST_DAYS as u32 => {
                bail!(OverflowError, "days={days}; must have magnitude <= {MOST_DAYS}")
            }
            Ok(days) => Ok(Delta { days, rest: microseconds.rem_euclid(DAY.into()) as i64 }),
        }
    }

    fn from_big(microseconds: IBig) -> PyResult<Delta> {
        Delta::new(i128::try_from(microseconds).unwrap_or(i128::MAX))
    }

    pub fn total(self) -> i128 {
        i128::from(self.days) * i128::from(DAY) + i128::from(self.rest)
    }

    fn parts(self) -> [i64; 3] {
        [self.days.into(), self.rest / SECOND, self.rest % SECOND]
    }

    #[inline(never)]
    pub fn repr(self, class: &Class) -> String {
        let named = ["days", "seconds", "microseconds"].into_iter().zip(self.parts()).filter(|(_, count)| *count != 0);
        let parts = named.map(|(name, count)| format!("{name}={count}")).collect::<Vec<_>>().join(", ");
        format!("{class}({})", if parts.is_empty() { "0" } else { &parts })
    }
}

pub fn as_delta(value: &Value) -> Option<Delta> {
    value.downcast::<Delta>().map(|delta| **delta)
}

fn divisor(number: IBig) -> PyResult<IBig> {
    if number.is_zero() { bail!(ZeroDivisionError, "division by zero") } else { Ok(number) }
}

fn ratio(number: &Value) -> PyResult<Option<(IBig, IBig)>> {
    if float::as_f64(number).is_none() {
        return Ok(int::as_big_int(number).map(|number| (number.into_owned(), IBig::ONE)));
    }
    let pair = call_method(number, name!("as_integer_ratio"), &[]).wait()?;
    match pair.downcast::<Tuple>().map(|pair| pair.items()) {
        Some([above, below]) => Ok(Some((ops::to_big_int(above)?, ops::to_big_int(below)?))),
        Some(_) => bail!(ValueError, "as_integer_ratio() must return a 2-tuple"),
        None => {
            bail!(TypeError, "unexpected return type from as_integer_ratio(): expected tuple, not '{}'", pair.class())
        }
    }
}

fn arithmetic(op: BinaryOp, left: &Value, right: &Value) -> Outcome {
    use BinaryOp::*;
    let floor = |left: Delta, right: IBig| int::floor_div_mod(&left.total().into(), &divisor(right)?);
    let result = match (op, as_delta(left), as_delta(right)) {
        (Add, Some(left), Some(right)) => Delta::new(left.total() + right.total()),
        (Subtract, Some(left), Some(right)) => Delta::new(left.total() - right.total()),
        (Remainder, Some(left), Some(right)) => Delta::from_big(floor(left, right.total().into())?.1),
        (FloorDivide, Some(left), Some(right)) => return ready(floor(left, right.total().into())?.0),
        (TrueDivide, Some(left), Some(right)) => {
            return ready(int::true_divide(&left.total().into(), &divisor(right.total().into())?));
        }
        (Multiply, None, Some(_)) => return arithmetic(op, right, left),
        (Multiply, Some(left), None) if let Some(small @ -0xffff_ffff..=0xffff_ffff) = right.as_small_int() => {
            Delta::new(left.total() * i128::from(small))
        }
        (FloorDivide, Some(left), None) if let Some(right) = int::as_big_int(right) => {
            Delta::from_big(floor(left, right.into_owned())?.0)
        }
        (Multiply | TrueDivide, Some(left), None) if let Some((above, below)) = ratio(right)? => {
            let (above, below) = if op == Multiply { (above, below) } else { (below, above) };
            let (product, below) = (IBig::from(left.total()) * above, divisor(below)?);
            let (product, below) = if int::is_negative(&below) { (-product, -below) } else { (product, below) };
            Delta::from_big(int::divide_nearest(&product, &below)?)
        }
        _ => return ready(Value::NOT_IMPLEMENTED),
    };
    ready(result?.into_value())
}

fn compare(op: CompareOp, this: &Value, other: &Value) -> Outcome {
    let pair = as_delta(this).zip(as_delta(other));
    ready(pair.map_or(Value::NOT_IMPLEMENTED, |(left, right)| ops::ordering_satisfies(left.cmp(&right), op).into()))
}

/// Adds up amounts of units, rounding once.
fn sum(amounts: [(&str, i64, Option<&Value>); 7]) -> PyResult<Delta> {
    let (mut total, mut vast, mut fraction) = (0i128, IBig::ZERO, 0.0);
    for (name, unit, amount) in amounts {
        let Some(mut amount) = amount.cloned() else { continue };
        if let Some(number) = float::as_f64(&amount) {
            amount = int::from_f64(number)?;
            let part = (number - number.trunc()) * unit as f64;
            (total, fraction) = (total + i128::from(part as i64), fraction + (part - part.trunc()));
        }
        match (amount.as_small_int(), &amount) {
            (Some(small), _) => total += i128::from(small) * i128::from(unit),
            (None, amount) if let Some(big) = int::as_big_int(amount) => vast += &*big * IBig::from(unit),
            _ => bail!(TypeError, "unsupported type for timedelta {name} component: {}", amount.class()),
        }
    }
    if !vast.is_zero() {
        total = i128::try_from(vast + IBig::from(total)).unwrap_or(i128::MAX / 2);
    }
    let odd = (total & 1) as i32;
    Delta::new(total + i128::from((fraction + f64::from(odd)).round_ties_even() as i32 - odd))
}

#[methods]
impl Obj<Delta> {
    #[signature("days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0")]
    fn __new__(
        class: &Class,
        days: Option<&Value>,
        seconds: Option<&Value>,
        microseconds: Option<&Value>,
        milliseconds: Option<&Value>,
        minutes: Option<&Value>,
        hours: Option<&Value>,
        weeks: Option<&Value>,
    ) -> PyResult<Ref<Delta>> {
        let delta = sum([
            ("microseconds", 1, microseconds),
            ("milliseconds", 1000, milliseconds),
            ("seconds", SECOND, seconds),
            ("minutes", 60 * SECOND, minutes),
            ("hours", 3600 * SECOND, hours),
            ("days", DAY, days),
            ("weeks", 7 * DAY, weeks),
        ]);
        delta?.into_instance_of(class)
    }

    #[getter]
    fn days(&self) -> i32 {
        self.days
    }

    #[getter]
    fn seconds(&self) -> i64 {
        self.rest / SECOND
    }

    #[getter]
    fn microseconds(&self) -> i64 {
        self.rest % SECOND
    }

    /// Returns the whole length in seconds.
    pub fn total_seconds(&self) -> f64 {
        match self.days {
            -100_000..100_000 => self.total() as i64 as f64 / SECOND as f64,
            _ => int::true_divide(&self.total().into(), &SECOND.into()),
        }
    }

    fn __repr__(&self) -> String {
        self.repr(self.class())
    }

    fn __str__(&self) -> StrBuilder {
        let (mut out, [days, seconds, microseconds]) = (StrBuilder::new(), self.parts());
        if days != 0 {
            write!(out, "{days} day{}, ", if days.abs() == 1 { "" } else { "s" });
        }
        let [hours, minutes, seconds] = clock(seconds);
        write!(out, "{hours}:{minutes:02}:{seconds:02}");
        if microseconds != 0 {
            write!(out, ".{microseconds:06}");
        }
        out
    }

    pub fn __hash__(&self) -> PyResult<i64> {
        Tuple::new(&self.parts().map(Value::from)).hash()
    }

    fn __bool__(&self) -> bool {
        self.total() != 0
    }

    fn __neg__(&self) -> PyResult {
        Delta::new(-self.total()).map(Delta::into_value)
    }

    fn __pos__(&self) -> Value {
        (**self).into_value()
    }

    fn __abs__(&self) -> PyResult {
        Delta::new(self.total().abs()).map(Delta::into_value)
    }

    fn __divmod__(this: &Value, value: &Value) -> PyResult {
        if as_delta(this).and(as_delta(value)).is_none() {
            return Ok(Value::NOT_IMPLEMENTED);
        }
        let part = |op| arithmetic(op, this, value).wait();
        Ok(Tuple::pair(part(BinaryOp::FloorDivide)?, part(BinaryOp::Remainder)?).into())
    }

    fn __rdivmod__(this: &Value, value: &Value) -> PyResult {
        Self::__divmod__(value, this)
    }

    fn __reduce__(&self) -> Value {
        reduction(self.class().into(), &self.parts().map(Value::from), None)
    }
}
