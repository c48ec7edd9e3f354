//! `product`, `permutations` and the combinations, which all step a row of indices.

use crate::prelude::*;
use crate::types::iterators;

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Product,
    Permutations,
    Combinations,
    WithReplacement,
}

#[derive(Trace)]
pub struct Arrangements {
    /// A product has one for each index, and the others have one in all.
    pools: Vec<Ref<Tuple>>,
    /// The latest arrangement. A permutation's is followed by the unused indices, in ascending order.
    indices: RefCell<Vec<usize>>,
    length: usize,
    #[untraced]
    rule: Rule,
    is_started: Cell<bool>,
    is_done: Cell<bool>,
}

tool!(Arrangements "product" "Iterates over the tuples that nested loops over the iterables would give." PRODUCT METHODS);
tool!(permutations for Arrangements "Iterates over the orderings of r of the items." PERMUTATIONS METHODS);
tool!(combinations for Arrangements "Iterates over the choices of r of the items." COMBINATIONS METHODS);
tool!(combinations_with_replacement for Arrangements "As combinations, but an item may be chosen again." COMBINATIONS METHODS);

impl Arrangements {
    fn start(class: &Class, rule: Rule, pools: Vec<Ref<Tuple>>, length: i64) -> Outcome {
        let size = pools.first().map_or(0, |pool| pool.len());
        let length = heap::reserve_items::<Value>(length as u64)?;
        let (indices, is_done) = match rule {
            Rule::Product | Rule::WithReplacement => {
                (vec![0; length], length > 0 && pools.iter().any(|pool| pool.is_empty()))
            }
            Rule::Permutations => ((0..size).collect(), length > size),
            Rule::Combinations => ((0..length).collect(), length > size),
        };
        let (indices, is_started, is_done) = (RefCell::new(indices), Cell::new(false), Cell::new(is_done));
        ready(Arrangements { pools, indices, length, rule, is_started, is_done }.into_instance_of(class)?)
    }

    fn choose(class: &Class, rule: Rule, iterable: &Value, length: Option<i64>) -> Outcome {
        let class = class.to_ref();
        iterators::collect(iterable, move |items| match length.unwrap_or(items.len() as i64) {
            ..0 => bail!(ValueError, "r must be non-negative"),
            length => Arrangements::start(&class, rule, vec![Tuple::from_vec(items)], length),
        })
    }

    /// `None` after the last arrangement.
    fn step(&self, indices: &mut [usize]) -> Option<()> {
        let (size, length) = (self.pools.first()?.len(), self.length);
        if self.rule == Rule::Permutations {
            indices[length..].reverse();
            let at = indices.windows(2).rposition(|pair| pair[0] < pair[1])?;
            indices.swap(at, indices.iter().rposition(|&index| index > indices[at])?);
            indices[at + 1..].reverse();
            return Some(());
        }
        let limit = |at: usize| match self.rule {
            Rule::Product => self.pools[at].len(),
            Rule::Combinations => size - length + at + 1,
            _ => size,
        };
        let at = (0..length).rfind(|&at| indices[at] + 1 < limit(at))?;
        indices[at] += 1;
        for later in at + 1..length {
            indices[later] = match self.rule {
                Rule::Product => 0,
                rule => indices[later - 1] + usize::from(rule == Rule::Combinations),
            };
        }
        Some(())
    }
}

#[methods]
impl Obj<Arrangements> {
    fn __next__(&self) -> Option<Ref<Tuple>> {
        let mut indices = self.indices.borrow_mut();
        if self.is_done.get() || self.is_started.replace(true) && self.step(&mut indices).is_none() {
            self.is_done.set(true);
            return None;
        }
        let last_pool = self.pools.len().saturating_sub(1);
        Some(Tuple::from_fn(self.length, |at| self.pools[at.min(last_pool)].items()[indices[at]].clone()))
    }
}

struct Product;

#[methods(PRODUCT)]
impl Product {
    #[signature("*iterables, repeat=1")]
    async fn __new__(class: &Class, repeat: Option<i64>, iterables: &[Value]) -> Outcome {
        let repeat = repeat.unwrap_or(1);
        if repeat < 0 {
            bail!(ValueError, "repeat argument cannot be negative");
        }
        let Some(length) = repeat.checked_mul(iterables.len() as i64).filter(|&length| length <= i64::MAX / 8) else {
            bail!(OverflowError, "repeat argument too large");
        };
        let mut pools = Vec::new();
        for iterable in iterables.iter().filter(|_| repeat > 0) {
            pools.push(iterators::collect(iterable, |items| ready(Tuple::from_vec(items)))?.await?);
        }
        let pools = pools.iter().cycle().take(heap::reserve_items::<Value>(length as u64)?);
        Arrangements::start(
            class,
            Rule::Product,
            pools.filter_map(|pool| pool.clone().into_ref().ok()).collect(),
            length,
        )
    }
}

struct Permutations;

#[methods(PERMUTATIONS)]
impl Permutations {
    #[signature("iterable, r=None")]
    fn __new__(class: &Class, iterable: &Value, length: Option<&Value>) -> Outcome {
        if length.is_some_and(|length| !crate::types::int::is_int(length)) {
            bail!(TypeError, "Expected int as r");
        }
        Arrangements::choose(class, Rule::Permutations, iterable, length.map(ops::to_i64).transpose()?)
    }
}

struct Combinations;

#[methods(COMBINATIONS)]
impl Combinations {
    #[signature("iterable, r")]
    fn __new__(class: &Class, iterable: &Value, length: i64) -> Outcome {
        let rule = if class.is_subclass_of(combinations()) { Rule::Combinations } else { Rule::WithReplacement };
        Arrangements::choose(class, rule, iterable, Some(length))
    }
}
