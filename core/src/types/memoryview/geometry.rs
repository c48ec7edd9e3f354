//! Where a view's items are in memory.

use smallvec::SmallVec;

use crate::prelude::*;
use crate::types::slice::Bounds;

#[derive(Clone, Copy)]
pub struct Axis {
    pub length: usize,
    /// In bytes.
    pub stride: i64,
}

#[derive(Clone)]
pub struct Geometry {
    /// Of the first item.
    pub offset: usize,
    pub item_size: usize,
    pub axes: SmallVec<Axis, 1>,
}

impl Geometry {
    /// Items side by side, with the last index changing fastest.
    pub fn packed(offset: usize, item_size: usize, shape: &[usize]) -> Geometry {
        let (mut axes, mut stride) = (SmallVec::new(), item_size as i64);
        for &length in shape.iter().rev() {
            axes.insert(0, Axis { length, stride });
            stride *= length as i64;
        }
        Geometry { offset, item_size, axes }
    }

    pub fn count(&self) -> usize {
        self.axes.iter().map(|axis| axis.length).product()
    }

    pub fn byte_count(&self) -> usize {
        self.count() * self.item_size
    }

    fn fastest_first(&self, fortran: bool) -> impl Iterator<Item = Axis> {
        (0..self.axes.len()).map(move |index| self.axes[if fortran { index } else { self.axes.len() - 1 - index }])
    }

    pub fn is_contiguous(&self, fortran: bool) -> bool {
        let mut expected = self.item_size as i64;
        self.fastest_first(fortran).all(|axis| {
            let fits = axis.length == 1 || axis.stride == expected;
            expected *= axis.length as i64;
            fits
        })
    }

    pub fn has_shape_of(&self, other: &Geometry) -> bool {
        self.axes.iter().map(|axis| axis.length).eq(other.axes.iter().map(|axis| axis.length))
    }

    /// The offset of each item in turn.
    pub fn offsets(&self, fortran: bool) -> impl Iterator<Item = usize> {
        (0..self.count()).map(move |mut rest| {
            self.fastest_first(fortran).fold(self.offset as i64, |offset, axis| {
                let index = rest % axis.length;
                rest /= axis.length;
                offset + index as i64 * axis.stride
            }) as usize
        })
    }

    /// The offset of one item. There is an index for each axis.
    pub fn locate(&self, indices: &[Value]) -> PyResult<usize> {
        let mut offset = self.offset as i64;
        for (dimension, (axis, index)) in (1..).zip(self.axes.iter().zip(indices)) {
            let Some(position) = crate::types::text::position_in(index, &|| axis.length)? else {
                bail!(IndexError, "index out of bounds on dimension {dimension}");
            };
            offset += position as i64 * axis.stride;
        }
        Ok(offset as usize)
    }

    /// Along the first axis.
    pub fn sliced(&self, bounds: Bounds) -> Geometry {
        let mut result = self.clone();
        if let Some(axis) = result.axes.first_mut() {
            let selection = bounds.select(axis.length);
            if selection.count > 0 {
                result.offset = (self.offset as i64 + selection.start * axis.stride) as usize;
            }
            *axis = Axis { length: selection.count, stride: axis.stride.saturating_mul(selection.step) };
        }
        result
    }
}
