//! The functions of `math` on iterables.

use std::rc::Rc;

use crate::prelude::*;
use crate::types::float::extended::Extended;
use crate::types::{int, iterators};

/// Shewchuk's exact sum: floats that do not overlap, from the smallest up.
#[derive(Default)]
struct ExactSum {
    parts: Vec<f64>,
    /// The sums of the items that are not finite, and of just the infinite ones.
    unusual: f64,
    infinite: f64,
}

impl ExactSum {
    fn add(&mut self, mut number: f64) -> PyResult<()> {
        if !number.is_finite() {
            self.unusual += number;
            self.infinite += if number.is_nan() { 0.0 } else { number };
            self.parts.clear();
            return Ok(());
        }
        self.parts.retain_mut(|part| {
            let (large, small) = if number.abs() < part.abs() { (*part, number) } else { (number, *part) };
            Extended { high: number, low: *part } = Extended::ordered_sum(large, small);
            *part != 0.0
        });
        if !number.is_finite() {
            bail!(OverflowError, "intermediate overflow in fsum");
        }
        self.parts.extend((number != 0.0).then_some(number));
        Ok(())
    }

    fn total(mut self) -> PyResult<f64> {
        if self.infinite.is_nan() {
            bail!(ValueError, "-inf + inf in fsum");
        } else if self.unusual != 0.0 {
            return Ok(self.unusual);
        }
        let mut sum = Extended::default();
        while sum.low == 0.0
            && let Some(part) = self.parts.pop()
        {
            sum = Extended::ordered_sum(sum.high, part);
        }
        // What looked like a tie is none if more lies beyond it on the same side.
        let (leans_on, further) =
            (self.parts.last().is_some_and(|&part| (part < 0.0) == (sum.low < 0.0)), sum.high + 2.0 * sum.low);
        Ok(if leans_on && further - sum.high == 2.0 * sum.low { further } else { sum.high })
    }
}

/// A sum of products of floats, kept in three parts so that it is rounded only at the end.
#[derive(Clone, Copy, Default)]
struct DotProduct {
    high: f64,
    rest: Extended,
}

impl DotProduct {
    /// `None` unless one is a float, the other is a float or an int, and the sum stays finite.
    fn plus(mut self, left: &Value, right: &Value) -> Option<DotProduct> {
        let plain = |value: &Value| match value.as_float() {
            None if !value.class().is_heap_type() => int::as_big_int(value).map(|number| int::nearest_f64(&number)),
            number => number,
        };
        left.as_float().or(right.as_float())?;
        let (left, right) = (plain(left)?, plain(right)?);
        let sum = Extended::sum(self.high, left * right);
        let errors = Extended::sum(sum.low, libm::fma(left, right, -(left * right)));
        self.rest.accumulate(errors.high);
        self.rest.low += errors.low;
        sum.high.is_finite().then_some(DotProduct { high: sum.high, ..self })
    }

    fn total(self) -> f64 {
        let sum = Extended::sum(self.high, self.rest.high);
        self.rest.low + sum.low + sum.high
    }
}

struct Sums;

#[functions]
impl Sums {
    /// Returns the sum of the numbers, rounded only once.
    fn fsum(seq: &Value) -> Outcome {
        let sum = Rc::new(RefCell::new(ExactSum::default()));
        let running = sum.clone();
        iterators::for_each(seq, move |item| ops::to_f64(&item).and_then(|number| running.borrow_mut().add(number)))
            .then(move |_| sum.take().total())
    }

    /// Returns start times all the items.
    #[signature("iterable, /, *, start=1")]
    async fn prod(iterable: &Value, start: Option<Value>) -> PyResult {
        let (mut items, mut product) = (Items::of(iterable).await?, start.unwrap_or(1.into()));
        while let Some(item) = items.next().await? {
            product = ops::binary(BinaryOp::Multiply, &product, &item)?.await?;
        }
        Ok(product)
    }

    /// Returns the sum of the products of matching items.
    async fn sumprod(p: &Value, q: &Value) -> PyResult {
        let (mut lefts, mut rights) = (Items::of(p).await?, Items::of(q).await?);
        let (mut total, mut floats) = (Value::from(0), None::<DotProduct>);
        loop {
            let pair = (lefts.next().await?, rights.next().await?);
            if let (Some(left), Some(right)) = &pair
                && let Some(sum) = floats.unwrap_or_default().plus(left, right)
            {
                floats = Some(sum);
                continue;
            } else if let Some(floats) = floats.take() {
                total = ops::binary(BinaryOp::Add, &total, &floats.total().into()).wait()?;
            }
            let product = match pair {
                (Some(left), Some(right)) => ops::binary(BinaryOp::Multiply, &left, &right)?.await?,
                (None, None) => return Ok(total),
                _ => bail!(ValueError, "Inputs are not the same length"),
            };
            total = ops::binary(BinaryOp::Add, &total, &product)?.await?;
        }
    }
}
