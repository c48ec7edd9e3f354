//! The tools that leave items out.

use super::{end, positional};
use crate::prelude::*;
use crate::types::iterators::{advance, exactly};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Taking,
    Done,
    Dropping,
    Passing,
    KeepingFalse,
}

#[derive(Trace)]
pub struct Sieve {
    test: Value,
    iterator: Value,
    phase: Cell<Phase>,
}

tool!(Sieve "takewhile" "Iterates until the predicate is false for an item." SIEVE);
tool!(dropwhile for Sieve "Iterates from the first item for which the predicate is false." SIEVE);
tool!(filterfalse for Sieve "Iterates over the items for which the function is false." SIEVE);

#[methods(SIEVE)]
impl Obj<Sieve> {
    #[signature("predicate, iterable, /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let (base, phase) = [(dropwhile(), Phase::Dropping), (filterfalse(), Phase::KeepingFalse)]
            .into_iter()
            .find(|(base, _)| class.is_subclass_of(base))
            .unwrap_or((Sieve::class(), Phase::Taking));
        let [test, iterable] = exactly(class, base, args)?;
        let (class, test, phase) = (class.to_ref(), test.clone(), Cell::new(phase));
        ops::iter(iterable).then(move |iterator| Sieve { test, iterator, phase }.into_instance_of(&class))
    }

    fn __next__(&self) -> Outcome {
        let (this, phase) = (self.to_ref(), self.phase.get());
        match phase {
            Phase::Done => return end(),
            Phase::Passing => return advance(&self.iterator),
            _ => {}
        }
        spawn(async move {
            while let Some(item) = ops::next(&this.iterator).await? {
                let verdict = match phase {
                    Phase::KeepingFalse if this.test.is_none() => item.clone(),
                    _ => call(&this.test, std::slice::from_ref(&item))?.await?,
                };
                match (phase, ops::is_true(&verdict)?) {
                    (Phase::Taking, false) => {
                        this.phase.set(Phase::Done);
                        break;
                    }
                    (Phase::Dropping, false) => this.phase.set(Phase::Passing),
                    (Phase::Dropping | Phase::KeepingFalse, true) => continue,
                    _ => {}
                }
                return ready(item);
            }
            end()
        })
    }
}

#[derive(Trace)]
pub struct Compress {
    data: Value,
    selectors: Value,
}

tool!(Compress "compress" "Iterates over the items whose selectors are true." COMPRESS);

#[methods(COMPRESS)]
impl Obj<Compress> {
    #[signature("data, selectors")]
    async fn __new__(class: &Class, data: &Value, selectors: &Value) -> PyResult<Ref<Compress>> {
        Compress { data: ops::iter(data)?.await?, selectors: ops::iter(selectors)?.await? }.into_instance_of(class)
    }

    async fn __next__(&self) -> PyResult<Option<Value>> {
        while let Some(item) = ops::next(&self.data).await?
            && let Some(selector) = ops::next(&self.selectors).await?
        {
            if ops::is_true(&selector)? {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}

#[derive(Trace)]
pub struct Slice {
    /// `None` once exhausted.
    iterator: Var<Option<Value>>,
    taken: Cell<i64>,
    wanted: Cell<i64>,
    stop: i64,
    step: i64,
}

tool!(Slice "islice" "Iterates over the items that a slice would select." SLICE);

/// Anything but an integer that fits comes out negative.
fn bound(value: &Value, default: i64) -> i64 {
    if value.is_none() { default } else { ops::to_i64(value).map_err(Raised::discard).unwrap_or(-1) }
}

impl Slice {
    /// Counts what the source gave, and says whether it ends this call of `__next__`.
    fn accept(&self, result: &PyResult) -> bool {
        if !result.as_ref().is_ok_and(|item| !item.is_exhausted()) {
            self.iterator.set(None);
            return true;
        }
        let position = self.taken.replace(self.taken.get() + 1);
        let is_wanted = position >= self.wanted.get();
        if is_wanted {
            self.wanted.set(position.saturating_add(self.step).min(self.stop));
        }
        is_wanted
    }
}

#[methods(SLICE)]
impl Obj<Slice> {
    fn __new__(class: &Class, args: Args) -> Outcome {
        let none = &Value::NONE;
        let (iterable, start, stop, step) = match positional(class, Slice::class(), args)? {
            [iterable, stop] => (iterable, none, stop, none),
            [iterable, start, stop] => (iterable, start, stop, none),
            [iterable, start, stop, step] => (iterable, start, stop, step),
            few @ ([] | [_]) => bail!(TypeError, "islice expected at least 2 arguments, got {}", few.len()),
            many => bail!(TypeError, "islice expected at most 4 arguments, got {}", many.len()),
        };
        let (start, stop, step) = (bound(start, 0), bound(stop, i64::MAX), bound(step, 1));
        if start < 0 || stop < 0 {
            let subject = if stop == -1 { "Stop argument" } else { "Indices" };
            bail!(ValueError, "{subject} for islice() must be None or an integer: 0 <= x <= sys.maxsize.");
        } else if step < 1 {
            bail!(ValueError, "Step for islice() must be a positive integer or None.");
        }
        let class = class.to_ref();
        ops::iter(iterable).then(move |iterator| {
            Slice { iterator: Var::new(Some(iterator)), taken: Cell::new(0), wanted: Cell::new(start), stop, step }
                .into_instance_of(&class)
        })
    }

    fn __next__(&self) -> Outcome {
        while let Some(iterator) = self.iterator.get() {
            if self.taken.get() >= self.wanted.get().max(self.stop) {
                self.iterator.set(None);
                break;
            }
            runtime::poll()?;
            let result = match advance(&iterator).map(Flow::into_ready) {
                Ok(Ok(item)) => Ok(item),
                Err(raised) => Err(raised),
                Ok(Err(pending)) => {
                    let this = self.to_ref();
                    return Ok(pending)
                        .after(move |result| if this.accept(&result) { ready(result?) } else { this.__next__() });
                }
            };
            if self.accept(&result) {
                return ready(result?);
            }
        }
        end()
    }
}
