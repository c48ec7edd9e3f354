//! Iterating by `__getitem__`, forwards and backwards.

use super::SELF_ITERABLE;
use crate::prelude::*;
use crate::types::sequence;

#[derive(Trace)]
pub struct SequenceIterator {
    /// `None` once exhausted.
    sequence: Var<Option<Value>>,
    position: Cell<i64>,
}

class! { SequenceIterator { name: "iterator", methods: &[METHODS, SELF_ITERABLE] } }

impl SequenceIterator {
    pub fn over(sequence: Value) -> Value {
        SequenceIterator { sequence: Var::new(Some(sequence)), position: Cell::new(0) }.into_value()
    }

    /// Takes the result of `__getitem__`.
    fn step(&self, result: PyResult, by: i64) -> PyResult {
        match result {
            Ok(_) => self.position.update(|position| position.saturating_add(by)),
            Err(raised) if raised.matches(exc::IndexError()) || raised.matches(exc::StopIteration()) => {
                raised.discard();
                self.sequence.set(None);
                return Ok(Value::EXHAUSTED);
            }
            Err(_) => {}
        }
        result
    }

    fn reduce(&self, callable: Value) -> Value {
        let source = self.sequence.get();
        let state = source.is_some().then(|| self.position.get().into());
        sequence::reduction(callable, &[source.unwrap_or_else(|| Tuple::empty().into())], state)
    }
}

#[methods]
impl Obj<SequenceIterator> {
    fn __next__(&self) -> Outcome {
        let (Some(sequence), this) = (self.sequence.get(), self.to_ref()) else { return ready(Value::EXHAUSTED) };
        if self.position.get() == i64::MAX {
            bail!(OverflowError, "iter index too large");
        }
        ops::get_item(&sequence, &self.position.get().into()).after(move |result| this.step(result, 1))
    }

    fn __length_hint__(&self) -> PyResult {
        match self.sequence.get() {
            Some(sequence) if !sequence.class().has_slot(Slot::Len) => Ok(Value::NOT_IMPLEMENTED),
            Some(sequence) => Ok((ops::length(&sequence)? - self.position.get()).max(0).into()),
            None => Ok(0.into()),
        }
    }

    fn __reduce__(&self) -> PyResult {
        Ok(self.reduce(sequence::builtin(name!("iter"))?))
    }

    fn __setstate__(&self, position: i64) {
        self.position.set(position.max(0));
    }
}

#[derive(Trace)]
pub struct Reversed(SequenceIterator);

class! {
    Reversed {
        name: "reversed",
        doc: "Iterates over a sequence from its last item to its first.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[REVERSED_METHODS, SELF_ITERABLE],
    }
}

#[methods(REVERSED_METHODS)]
impl Obj<Reversed> {
    #[signature("sequence, /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let [source] = super::adapters::exactly(class, Reversed::class(), args)?;
        match source.class().lookup(name!("__reversed__")) {
            Some(method) if !method.is_none() => ops::call_slot(&method, &lend([source])),
            None if source.class().has_slot(Slot::GetItem) && !source.is_a::<Dict>() => {
                let (class, sequence) = (class.to_ref(), Var::new(Some(source.clone())));
                ops::len(source).then(move |length| {
                    Reversed(SequenceIterator { sequence, position: Cell::new(ops::to_i64(&length)? - 1) })
                        .into_instance_of(&class)
                })
            }
            _ => bail!(TypeError, "'{}' object is not reversible", source.class()),
        }
    }

    fn __next__(&self) -> Outcome {
        let Some(sequence) = self.0.sequence.get().filter(|_| self.0.position.get() >= 0) else {
            self.0.sequence.set(None);
            return ready(Value::EXHAUSTED);
        };
        let this = self.to_ref();
        ops::get_item(&sequence, &self.0.position.get().into()).after(move |result| this.0.step(result, -1))
    }

    fn __length_hint__(&self) -> PyResult<i64> {
        let (length, remaining) =
            (self.0.sequence.get().as_ref().map_or(Ok(0), ops::length)?, self.0.position.get() + 1);
        Ok(if length < remaining { 0 } else { remaining })
    }

    fn __reduce__(&self) -> Value {
        self.0.reduce(self.class().into())
    }

    fn __setstate__(&self, position: i64) -> PyResult<()> {
        self.0.position.set(position.clamp(-1, self.0.sequence.get().as_ref().map_or(Ok(0), ops::length)? - 1));
        Ok(())
    }
}
