//! `_bisect`.

use super::ModuleDef;
use crate::ops::quick;
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_bisect",
    doc: "Binary search in sorted sequences.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

struct Search {
    sequence: Value,
    target: Value,
    low: i64,
    high: i64,
    key: Option<Value>,
    /// Whether it goes past the items that equal the target.
    is_right: bool,
}

impl Search {
    fn new(
        sequence: Value,
        target: Value,
        low: Option<i64>,
        high: Option<i64>,
        key: Option<Value>,
        is_right: bool,
    ) -> PyResult<Search> {
        let low = low.unwrap_or(0);
        if low < 0 {
            bail!(ValueError, "lo must be non-negative");
        }
        let high = high.filter(|&high| high != -1).map_or_else(|| ops::length(&sequence), Ok)?;
        Ok(Search { sequence, target, low, high, key, is_right })
    }

    fn middle(&self) -> Option<i64> {
        (self.low < self.high).then(|| self.low + (self.high - self.low) / 2)
    }

    fn operands<'a>(&'a self, item: &'a Value) -> (&'a Value, &'a Value) {
        if self.is_right { (&self.target, item) } else { (item, &self.target) }
    }

    fn narrow(&mut self, middle: i64, is_less: bool) {
        if is_less == self.is_right { self.high = middle } else { self.low = middle + 1 }
    }

    fn run(mut self) -> Outcome {
        while let Some(middle) = self.middle() {
            let list = self.sequence.exact::<List>().filter(|_| self.key.is_none());
            let is_less = list.and_then(|list| {
                let items = list.items.borrow();
                let (left, right) = self.operands(items.get(usize::try_from(middle).ok()?)?);
                quick::compare(CompareOp::Less, left, right)
            });
            let Some(is_less) = is_less else { return spawn(self.run_any()) };
            self.narrow(middle, is_less);
        }
        ready(self.low)
    }

    async fn run_any(mut self) -> Outcome {
        while let Some(middle) = self.middle() {
            let mut item = ops::get_item(&self.sequence, &middle.into())?.await?;
            if let Some(key) = &self.key {
                item = call(key, &[item])?.await?;
            }
            let (left, right) = self.operands(&item);
            let is_less = ops::compare_truth(CompareOp::Less, left, right)?.await?;
            self.narrow(middle, is_less.is(&Value::TRUE));
        }
        ready(self.low)
    }

    fn insert(self) -> Outcome {
        let (sequence, item) = (self.sequence.clone(), self.target.clone());
        (self.key.as_ref().map_or_else(|| ready(&item), |key| call(key, &lend([&item]))))
            .then(move |target| Search { target, ..self }.run())
            .then(move |position| call_method(&sequence, name!("insert"), &[position, item]))
            .then(drop)
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Returns where x would go in the sorted sequence, before any equal items.
    #[signature("a, x, lo=0, hi=None, *, key=None")]
    fn bisect_left(sequence: Value, target: Value, low: Option<i64>, high: Option<i64>, key: Option<Value>) -> Outcome {
        Search::new(sequence, target, low, high, key, false)?.run()
    }

    /// Returns where x would go in the sorted sequence, after any equal items.
    #[signature("a, x, lo=0, hi=None, *, key=None")]
    fn bisect_right(
        sequence: Value,
        target: Value,
        low: Option<i64>,
        high: Option<i64>,
        key: Option<Value>,
    ) -> Outcome {
        Search::new(sequence, target, low, high, key, true)?.run()
    }

    /// Inserts x in the sorted sequence, before any equal items.
    #[signature("a, x, lo=0, hi=None, *, key=None")]
    fn insort_left(sequence: Value, item: Value, low: Option<i64>, high: Option<i64>, key: Option<Value>) -> Outcome {
        Search::new(sequence, item, low, high, key, false)?.insert()
    }

    /// Inserts x in the sorted sequence, after any equal items.
    #[signature("a, x, lo=0, hi=None, *, key=None")]
    fn insort_right(sequence: Value, item: Value, low: Option<i64>, high: Option<i64>, key: Option<Value>) -> Outcome {
        Search::new(sequence, item, low, high, key, true)?.insert()
    }
}
