//! `slice`.

use crate::prelude::*;

#[derive(Trace)]
pub struct Slice {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

class! { Slice as Slice { name: "slice" } }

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
pub fn slice_index(value: &Value) -> PyResult<Option<i64>> {
    if value.is_none() {
        return Ok(None);
    } else if !ops::has_index(value) {
        bail!(TypeError, "slice indices must be integers or None or have an __index__ method");
    }
    ops::to_clamped_i64(value).map(Some)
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
        let count = if distance > 0 { (distance - 1) / step.abs() + 1 } else { 0 };
        Selection { start, stop, step, count: count as usize }
    }
}

impl Selection {
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        (0..self.count).map(move |index| (self.start + index as i64 * self.step) as usize)
    }

    /// The positions as a range, if the step is 1.
    #[inline]
    pub fn contiguous(self) -> Option<std::ops::Range<usize>> {
        (self.step == 1).then(|| self.start as usize..self.start as usize + self.count)
    }
}
