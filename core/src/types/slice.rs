//! `slice`.

use super::int::is_negative;
use super::operators::comparison_methods;
use super::sequence;
use crate::prelude::*;

#[derive(Trace)]
pub struct Slice {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

class! {
    Slice as Slice {
        name: "slice",
        doc: "The start, stop and step that a subscript such as a[1:9:2] stands for.",
        methods: &[METHODS, COMPARISONS],
    }
}

comparison_methods!(COMPARISONS for Comparisons by compare);

/// The positions that a slice selects from a sequence of a known length.
#[derive(Clone, Copy)]
pub struct Selection {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
    pub count: usize,
}

/// A slice's numbers. Getting them may run Python code, so measure the sequence afterwards.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub start: Option<i64>,
    pub stop: Option<i64>,
    pub step: i64,
}

/// One of a slice's numbers, clamped to 64 bits.
#[inline(always)]
pub fn slice_index(value: &Value) -> PyResult<Option<i64>> {
    if value.is_none() || value.as_small_int().is_some() {
        Ok(value.as_small_int())
    } else {
        boxed_index(value).map(Some)
    }
}

fn boxed_index(value: &Value) -> PyResult<i64> {
    if !ops::has_index(value) {
        bail!(TypeError, "slice indices must be integers or None or have an __index__ method");
    }
    ops::to_clamped_i64(value)
}

impl Slice {
    pub fn bounds(&self) -> PyResult<Bounds> {
        let step = slice_index(&self.step)?.unwrap_or(1).max(-i64::MAX);
        if step == 0 {
            bail!(ValueError, "slice step cannot be zero");
        }
        Ok(Bounds { start: slice_index(&self.start)?, stop: slice_index(&self.stop)?, step })
    }
}

impl Bounds {
    #[inline]
    pub fn select(self, length: usize) -> Selection {
        let (length, step) = (length as i64, self.step);
        let (low, high) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let clamp = |index: i64| if index < 0 { (index + length).max(low) } else { index.min(high) };
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        let (start, stop) = (self.start.map_or(first, clamp), self.stop.map_or(last, clamp));
        let distance = if step < 0 { start - stop } else { stop - start };
        let count = match distance {
            ..=0 => 0,
            _ if step.abs() == 1 => distance,
            _ => (distance - 1) / step.abs() + 1,
        };
        Selection { start, stop, step, count: count as usize }
    }
}

impl Selection {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        (0..self.count).map(move |nth| self.at(nth))
    }

    #[inline(always)]
    pub fn at(self, nth: usize) -> usize {
        (self.start + nth as i64 * self.step) as usize
    }

    /// The positions as a range, if the step is 1.
    #[inline]
    pub fn contiguous(self) -> Option<std::ops::Range<usize>> {
        (self.step == 1).then(|| self.start as usize..self.start as usize + self.count)
    }
}

impl Slice {
    /// The start, stop and step within a sequence whose length may be beyond 64 bits.
    pub fn big_indices(&self, length: &IBig) -> PyResult<[IBig; 3]> {
        let number = |value: &Value| match value {
            _ if value.is_none() || !ops::has_index(value) => slice_index(value).map(|_| None),
            _ => ops::to_big_int(value).map(Some),
        };
        let step = number(&self.step)?.unwrap_or(IBig::ONE);
        if step.is_zero() {
            bail!(ValueError, "slice step cannot be zero");
        }
        let low = if is_negative(&step) { IBig::NEG_ONE } else { IBig::ZERO };
        let high = length + &low;
        let clamp =
            |index| if is_negative(&index) { (&index + length).max(low.clone()) } else { index.min(high.clone()) };
        let (first, last) = if is_negative(&step) { (&high, &low) } else { (&low, &high) };
        Ok([number(&self.start)?.map_or(first.clone(), clamp), number(&self.stop)?.map_or(last.clone(), clamp), step])
    }

    fn parts(&self) -> Ref<Tuple> {
        Tuple::new(&lend([&self.start, &self.stop, &self.step]))
    }
}

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    match (left.downcast::<Slice>(), right.downcast::<Slice>()) {
        (Some(left), Some(right)) => ops::compare(op, left.parts().value(), right.parts().value()),
        _ => ready(Value::NOT_IMPLEMENTED),
    }
}

#[methods]
impl Obj<Slice> {
    fn __new__(_class: &Class, first: Value, stop: Option<Value>, step: Option<Value>) -> Value {
        match stop {
            Some(stop) => Slice { start: first, stop, step: step.unwrap_or_default() },
            None => Slice { start: Value::NONE, stop: first, step: Value::NONE },
        }
        .into_value()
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

    /// Returns the start, stop and step that the slice has in a sequence of this length.
    fn indices(&self, length: IBig) -> PyResult<Ref<Tuple>> {
        if is_negative(&length) {
            bail!(ValueError, "length should not be negative");
        }
        Ok(Tuple::new(&self.big_indices(&length)?.map(Value::from)))
    }

    fn __repr__(&self) -> Outcome {
        sequence::show_items(self.parts().value(), ["slice(", ")", ""])
    }

    fn __hash__(&self) -> PyResult<i64> {
        // A tuple's hash, without the last step that mixes in the length.
        let length_term = 3 ^ (2_870_177_450_012_600_261 ^ 3_527_539);
        Ok(ops::hash_small_int(self.parts().hash()?.wrapping_sub(length_term)))
    }

    fn __reduce__(&self) -> Ref<Tuple> {
        Tuple::pair(self.class(), self.parts())
    }
}
