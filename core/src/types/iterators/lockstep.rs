//! `zip` and `map`, which both take one item from each of several iterators.

use smallvec::SmallVec;

use super::{SELF_ITERABLE, advance, item_or_end, quick_next};
use crate::prelude::*;
use crate::types::sequence;

#[derive(Trace)]
pub struct Lockstep {
    /// Absent for `zip`.
    function: Option<Value>,
    iterators: Vec<Value>,
    strict: Cell<bool>,
}

class! {
    Lockstep as Lockstep {
        name: "zip",
        doc: "Iterates over tuples with one item from each iterable, until the shortest ends.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[ZIP, METHODS, SELF_ITERABLE],
    }
}

class! {
    pub fn map for Lockstep {
        name: "map",
        doc: "Iterates over the function's results for one item from each iterable, until the shortest ends.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[MAP, METHODS, SELF_ITERABLE],
    }
}

impl Lockstep {
    /// Gets an iterator for each iterable, and then makes the object.
    fn start(mut self, class: Ref<Type>, iterables: &[Value]) -> Outcome {
        for (index, iterable) in iterables.iter().enumerate() {
            match ops::iter(iterable)?.into_ready() {
                Ok(iterator) => self.iterators.push(iterator),
                Err(pending) => {
                    let rest = iterables[index + 1..].to_vec();
                    return Ok(pending).then(move |iterator| {
                        self.iterators.push(iterator);
                        self.start(class, &rest)
                    });
                }
            }
        }
        ready(self.into_instance_of(&class)?)
    }

    /// The iterators of a `zip` of two.
    #[inline(always)]
    pub(super) fn zipped_pair(&self) -> Option<&[Value; 2]> {
        self.iterators.as_array().filter(|_| self.function.is_none())
    }

    fn mismatch(&self, index: usize, comparison: &str) -> Raised {
        let (name, earlier) =
            (if self.function.is_some() { "map" } else { "zip" }, if index == 1 { " " } else { "s 1-" });
        error!(ValueError, "{name}() argument {} is {comparison} than argument{earlier}{index}", index + 1)
    }
}

impl Obj<Lockstep> {
    fn gather(&self, items: &mut SmallVec<Value, 12>) -> Outcome {
        while let Some(iterator) = self.iterators.get(items.len()) {
            if let Some(item) = quick_next(iterator).filter(|item| !item.is_exhausted()) {
                items.push(item);
                continue;
            }
            match advance(iterator).map(Flow::into_ready) {
                Ok(Ok(item)) if !item.is_exhausted() => items.push(item),
                Ok(Ok(end)) => return self.finish(items.len(), Ok(end)),
                Err(raised) => return self.finish(items.len(), Err(raised)),
                Ok(Err(pending)) => {
                    let (this, mut items) = (self.to_ref(), std::mem::take(items));
                    return Ok(pending).after(move |result| match result {
                        Ok(item) if !item.is_exhausted() => {
                            items.push(item);
                            this.gather(&mut items)
                        }
                        end => this.finish(items.len(), end),
                    });
                }
            }
        }
        match &self.function {
            Some(function) => call(function, items),
            None if items.is_empty() => ready(Value::EXHAUSTED),
            None => ready(Tuple::from_fn(items.len(), |index| std::mem::take(&mut items[index]))),
        }
    }

    /// The iterator at `index` has ended or failed.
    fn finish(&self, index: usize, end: PyResult) -> Outcome {
        if !self.strict.get() {
            return ready(end?);
        }
        item_or_end(end)?;
        if index > 0 {
            return Err(self.mismatch(index, "shorter"));
        }
        let this = self.to_ref();
        spawn(async move {
            for (index, iterator) in this.iterators.iter().enumerate().skip(1) {
                if ops::next(iterator).await?.is_some() {
                    return Err(this.mismatch(index, "longer"));
                }
            }
            ready(Value::EXHAUSTED)
        })
    }
}

struct Zip;

#[methods(ZIP)]
impl Zip {
    #[signature("*iterables, strict=False")]
    fn __new__(class: &Class, strict: Option<bool>, iterables: &[Value]) -> Outcome {
        Lockstep { function: None, iterators: Vec::new(), strict: Cell::new(strict == Some(true)) }
            .start(class.to_ref(), iterables)
    }
}

struct Map;

#[methods(MAP)]
impl Map {
    #[signature("*function_and_iterables, strict=False")]
    fn __new__(class: &Class, strict: Option<bool>, arguments: &[Value]) -> Outcome {
        let [function, _, ..] = arguments else { bail!(TypeError, "map() must have at least two arguments.") };
        let (function, strict) = (Some(function.clone()), Cell::new(strict == Some(true)));
        Lockstep { function, iterators: Vec::new(), strict }.start(class.to_ref(), &arguments[1..])
    }
}

#[methods]
impl Obj<Lockstep> {
    fn __next__(&self) -> Outcome {
        if let (Some(function), [iterator]) = (&self.function, &self.iterators[..]) {
            let apply =
                |function: &Value, item: Value| if item.is_exhausted() { ready(item) } else { call(function, &[item]) };
            return match advance(iterator)?.into_ready() {
                Ok(item) => apply(function, item),
                Err(pending) => {
                    let function = function.clone();
                    Ok(pending).then(move |item| apply(&function, item))
                }
            };
        }
        self.gather(&mut SmallVec::new())
    }

    fn __reduce__(&self) -> Value {
        let arguments: Vec<_> = self.function.iter().chain(&self.iterators).cloned().collect();
        sequence::reduction(self.class().into(), &arguments, self.strict.get().then_some(Value::TRUE))
    }

    fn __setstate__(&self, strict: bool) {
        self.strict.set(strict);
    }
}
