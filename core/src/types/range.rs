//! `range`.

use super::int::{self, is_negative};
use super::iterators::SELF_ITERABLE;
use super::operators::comparison_methods;
use super::sequence;
use super::slice::Slice;
use crate::ops::quick;
use crate::prelude::*;

/// Each field is exactly an `int`.
#[derive(Trace)]
pub struct Range {
    #[untraced]
    pub start: Value,
    #[untraced]
    pub stop: Value,
    #[untraced]
    pub step: Value,
    #[untraced]
    pub length: Value,
}

class! {
    Range as Range {
        name: "range",
        doc: "The integers from start up to, but not including, stop, going by step.",
        flags: class_flags::SEQUENCE,
        methods: &[METHODS, COMPARISONS],
    }
}

comparison_methods!(COMPARISONS for Comparisons by compare: Equal __eq__ NotEqual __ne__);

fn big(number: &Value) -> IBig {
    int::as_big_int(number).unwrap_or_default().into_owned()
}

/// `start + count * step`.
fn advanced(start: &Value, step: &Value, count: &IBig) -> Value {
    (&big(start) + &(&big(step) * count)).into()
}

#[inline(always)]
fn small_length(start: i64, stop: i64, step: i64) -> i64 {
    if step == 1 { stop - start } else { -quick::floor_div_mod(start - stop, step).0 }.max(0)
}

impl Range {
    /// The numbers are exactly ints, and the step is not zero.
    pub fn new(start: Value, stop: Value, step: Value) -> Range {
        let length = match (start.both_small_ints(&stop), step.as_small_int()) {
            (Some((start, stop)), Some(step)) => small_length(start, stop, step).into(),
            _ => (-int::floor_div_mod_at_once(&(&big(&start) - &big(&stop)), &big(&step)).0).max(IBig::ZERO).into(),
        };
        Range { start, stop, step, length }
    }

    /// The start, step and length, if every item is a small int.
    #[inline]
    pub fn small(&self) -> Option<(i64, i64, i64)> {
        let ((start, _), (step, length)) =
            (self.start.both_small_ints(&self.stop)?, self.step.both_small_ints(&self.length)?);
        Some((start, step, length))
    }

    /// Where an instance of `int` is in the range.
    fn position_of(&self, number: &Value) -> Option<Value> {
        if let (Some((start, step, length)), Some(number)) = (self.small(), number.as_small_int()) {
            let (position, remainder) = quick::floor_div_mod(number - start, step);
            return (remainder == 0 && (0..length).contains(&position)).then(|| position.into());
        }
        let (position, remainder) = int::floor_div_mod_at_once(&(&big(number) - &big(&self.start)), &big(&self.step));
        (remainder.is_zero() && !is_negative(&position) && position < big(&self.length)).then(|| position.into())
    }

    pub(crate) fn iterator(&self) -> Value {
        match self.small() {
            Some((start, step, length)) => {
                RangeIterator { next: Cell::new(start), step, remaining: Cell::new(length) }.into_value()
            }
            None => {
                let (next, remaining) = (Var::new(self.start.clone()), Var::new(self.length.clone()));
                LongIterator { next, step: self.step.clone(), remaining }.into_value()
            }
        }
    }

    /// What equal ranges have in common.
    fn essence(&self) -> Value {
        let beyond =
            |fewest, field: &Value| if big(&self.length) > IBig::from(fewest) { field.clone() } else { Value::NONE };
        Tuple::new(&[self.length.clone(), beyond(0, &self.start), beyond(1, &self.step)]).into()
    }
}

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    match (left.downcast::<Range>(), right.downcast::<Range>()) {
        (Some(left), Some(right)) => ops::compare(op, &left.essence(), &right.essence()),
        _ => ready(Value::NOT_IMPLEMENTED),
    }
}

/// Whether it compares as an int does, so that arithmetic can find it.
fn is_plain_int(value: &Value) -> bool {
    int::is_int(value) && !value.class().is_heap_type()
}

impl Obj<Range> {
    /// Compares with each item: gives how many are equal, or with `first`, where the first one is.
    fn search(&self, target: &Value, first: bool) -> PyResult<Option<u64>> {
        let mut count = 0;
        for (position, item) in (0..).zip(Items::now(&self.as_value())?) {
            count += u64::from(ops::equal(&item?, target)?);
            if first && count == 1 {
                return Ok(Some(position));
            }
        }
        Ok((!first).then_some(count))
    }
}

#[methods]
impl Obj<Range> {
    fn __new__(_class: &Class, first: &Value, stop: Option<&Value>, step: Option<&Value>) -> PyResult {
        let first = ops::index(first)?;
        let (start, stop) = match stop {
            Some(stop) => (first, ops::index(stop)?),
            None => (0.into(), first),
        };
        let step = step.map_or(Ok(1.into()), ops::index)?;
        if step.as_small_int() == Some(0) {
            bail!(ValueError, "range() arg 3 must not be zero");
        }
        Ok(Range::new(start, stop, step).into_value())
    }

    #[getter]
    fn start(&self) -> &Value {
        &self.start
    }

    #[getter]
    fn stop(&self) -> &Value {
        &self.stop
    }

    #[getter]
    fn step(&self) -> &Value {
        &self.step
    }

    fn __len__(&self) -> PyResult<i64> {
        ops::to_i64(&self.length)
    }

    fn __bool__(&self) -> bool {
        self.length.as_small_int() != Some(0)
    }

    fn __hash__(&self) -> PyResult<i64> {
        ops::hash(&self.essence())
    }

    fn __iter__(&self) -> Value {
        self.iterator()
    }

    /// Returns an iterator from the last item to the first.
    fn __reversed__(&self) -> Value {
        if let Some((start, step, length)) = self.small() {
            return RangeIterator::over(start + (length - 1) * step, start - step, -step);
        }
        let last = advanced(&self.start, &self.step, &(&big(&self.length) - &IBig::ONE));
        let (stop, step) = (advanced(&self.start, &self.step, &IBig::NEG_ONE), (-big(&self.step)).into());
        Range { start: last, stop, step, length: self.length.clone() }.iterator()
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        if let (Some((start, step, length)), Some(index)) = (self.small(), key.as_small_int())
            && (0..length).contains(&index)
        {
            return Ok((start + index * step).into());
        }
        let (length, item) = (big(&self.length), |index: &IBig| advanced(&self.start, &self.step, index));
        if let Some(slice) = key.downcast::<Slice>() {
            let [start, stop, step] = slice.big_indices(&length)?;
            return Ok(Range::new(item(&start), item(&stop), (&step * &big(&self.step)).into()).into_value());
        } else if !ops::has_index(key) {
            bail!(TypeError, "range indices must be integers or slices, not {}", key.class());
        }
        let index = ops::to_big_int(key)?;
        let position = if is_negative(&index) { &index + &length } else { index };
        if is_negative(&position) || position >= length {
            bail!(IndexError, "range object index out of range");
        }
        Ok(item(&position))
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        Ok(if is_plain_int(key) { self.position_of(key).is_some() } else { self.search(key, true)?.is_some() })
    }

    /// Returns how many items equal the value.
    fn count(&self, value: &Value) -> PyResult<Option<u64>> {
        if is_plain_int(value) { Ok(Some(self.position_of(value).is_some().into())) } else { self.search(value, false) }
    }

    /// Returns the position of the value, or raises ValueError.
    fn index(&self, value: &Value) -> PyResult {
        let (position, name) = match is_plain_int(value) {
            true => (self.position_of(value), "range"),
            false => (self.search(value, true)?.map(Value::from), "sequence"),
        };
        position.ok_or_else(|| error!(ValueError, "{name}.index(x): x not in {name}"))
    }

    fn __repr__(&self) -> Outcome {
        let shown = if self.step.as_small_int() == Some(1) { 2 } else { 3 };
        sequence::show_items(
            Tuple::new(&lend([&self.start, &self.stop, &self.step])[..shown]).value(),
            ["range(", ")", ""],
        )
    }

    fn __reduce__(&self) -> Value {
        sequence::reduction(self.class().into(), &lend([&self.start, &self.stop, &self.step]), None)
    }
}

/// Iterates over a range whose items are all small ints.
#[derive(Trace)]
pub struct RangeIterator {
    pub next: Cell<i64>,
    pub step: i64,
    pub remaining: Cell<i64>,
}

class! { RangeIterator as RangeIterator { name: "range_iterator", methods: &[ITERATOR_METHODS, SELF_ITERABLE] } }

impl RangeIterator {
    /// The numbers are small ints, and the step is not zero.
    #[inline(always)]
    pub(crate) fn over(start: i64, stop: i64, step: i64) -> Value {
        RangeIterator { next: Cell::new(start), step, remaining: Cell::new(small_length(start, stop, step)) }
            .into_value()
    }
}

fn reduce_iterator(next: Value, step: Value, remaining: &IBig) -> PyResult {
    let stop = advanced(&next, &step, remaining);
    sequence::iterator_reduce(&[Range::new(next, stop, step).into_value()], Some(Value::NONE))
}

#[methods(ITERATOR_METHODS)]
impl Obj<RangeIterator> {
    #[inline(always)]
    pub fn __next__(&self) -> Option<Value> {
        if self.remaining.get() <= 0 {
            return None;
        }
        self.remaining.set(self.remaining.get() - 1);
        // SAFETY: every item is a small int.
        Some(unsafe { Value::small_int(self.next.replace(self.next.get() + self.step)).unwrap_unchecked() })
    }

    fn __length_hint__(&self) -> i64 {
        self.remaining.get()
    }

    fn __reduce__(&self) -> PyResult {
        reduce_iterator(self.next.get().into(), self.step.into(), &self.remaining.get().into())
    }

    fn __setstate__(&self, position: i64) {
        let skipped = position.clamp(0, self.remaining.get().max(0));
        self.next.update(|next| next + skipped * self.step);
        self.remaining.update(|remaining| remaining - skipped);
    }
}

#[derive(Trace)]
struct LongIterator {
    next: Var,
    step: Value,
    remaining: Var,
}

class! { LongIterator { name: "longrange_iterator", methods: &[LONG_METHODS, SELF_ITERABLE] } }

#[methods(LONG_METHODS)]
impl Obj<LongIterator> {
    fn __next__(&self) -> Option<Value> {
        let item = (self.remaining.get().as_small_int() != Some(0)).then(|| self.next.get());
        self.__setstate__(IBig::ONE);
        item
    }

    fn __length_hint__(&self) -> Value {
        self.remaining.get()
    }

    fn __reduce__(&self) -> PyResult {
        reduce_iterator(self.next.get(), self.step.clone(), &big(&self.remaining.get()))
    }

    fn __setstate__(&self, position: IBig) {
        let remaining = big(&self.remaining.get());
        let skipped = position.max(IBig::ZERO).min(remaining.clone());
        self.next.set(advanced(&self.next.get(), &self.step, &skipped));
        self.remaining.set((&remaining - &skipped).into());
    }
}
