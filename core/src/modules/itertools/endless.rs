//! `count`, `cycle` and `repeat`.

use super::pull;
use crate::prelude::*;
use crate::types::complex::Complex;
use crate::types::int;
use crate::types::iterators::exactly;

#[derive(Trace)]
pub struct Count {
    next: Var,
    step: Value,
}

tool!(Count "count" "Counts from start by step, without end." COUNT);

#[methods(COUNT)]
impl Obj<Count> {
    #[signature("start=0, step=1")]
    fn __new__(class: &Class, start: Option<Value>, step: Option<Value>) -> PyResult<Ref<Count>> {
        let (start, step) = (start.unwrap_or(0.into()), step.unwrap_or(1.into()));
        for number in [&start, &step] {
            let converts = [Slot::Index, Slot::Int, Slot::Float].iter().any(|&slot| number.class().has_slot(slot));
            if !converts && !number.is_a::<Complex>() {
                bail!(TypeError, "a number is required");
            }
        }
        let start = if int::is_int(&start) && step.as_small_int() == Some(1) { ops::index(&start)? } else { start };
        Count { next: Var::new(start), step }.into_instance_of(class)
    }

    fn __next__(&self) -> Outcome {
        let current = self.next.get();
        if let Some((count, step)) = current.both_small_ints(&self.step) {
            self.next.set((count + step).into());
            return ready(current);
        }
        let this = self.to_ref();
        ops::binary(BinaryOp::Add, &current, &self.step).then(move |next| this.next.replace(next))
    }

    fn __repr__(&self) -> PyResult<String> {
        let (name, next) = (self.class().name(), ops::repr_now(&self.next.get())?);
        if int::as_big_int(&self.step).is_some_and(|step| *step == IBig::ONE) {
            return Ok(format!("{name}({next})"));
        }
        Ok(format!("{name}({next}, {})", ops::repr_now(&self.step)?))
    }
}

#[derive(Trace)]
pub struct Cycle {
    /// `None` after the first round.
    iterator: Var<Option<Value>>,
    saved: RefCell<Vec<Value>>,
    position: Cell<usize>,
}

tool!(Cycle "cycle" "Iterates over the items again and again." CYCLE);

#[methods(CYCLE)]
impl Obj<Cycle> {
    #[signature("iterable, /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let ([iterable], class) = (exactly(class, Cycle::class(), args)?, class.to_ref());
        ops::iter(iterable).then(move |iterator| {
            Cycle { iterator: Var::new(Some(iterator)), saved: RefCell::default(), position: Cell::new(0) }
                .into_instance_of(&class)
        })
    }

    fn __next__(&self) -> Outcome {
        let Some(iterator) = self.iterator.get() else {
            let (saved, position) = (self.saved.borrow(), self.position.get());
            self.position.set(if position + 1 < saved.len() { position + 1 } else { 0 });
            return ready(saved.get(position).cloned().unwrap_or(Value::EXHAUSTED));
        };
        let this = self.to_ref();
        pull(&iterator, move |item| {
            let Some(item) = item else {
                this.iterator.set(None);
                return this.__next__();
            };
            this.saved.borrow_mut().push(item.clone());
            ready(item)
        })
    }
}

#[derive(Trace)]
pub struct Repeat {
    object: Value,
    /// Negative if there is no end.
    left: Cell<i64>,
}

tool!(Repeat "repeat" "Gives the same object so many times, or without end." REPEAT);

#[methods(REPEAT)]
impl Obj<Repeat> {
    #[signature("object, times=...")]
    fn __new__(class: &Class, object: Value, times: Option<i64>) -> PyResult<Ref<Repeat>> {
        Repeat { object, left: Cell::new(times.map_or(-1, |times| times.max(0))) }.into_instance_of(class)
    }

    fn __next__(&self) -> Option<Value> {
        let left = self.left.get();
        self.left.set(left - i64::from(left > 0));
        (left != 0).then(|| self.object.clone())
    }

    fn __length_hint__(&self) -> PyResult<i64> {
        if self.left.get() < 0 { bail!(TypeError, "len() of unsized object") } else { Ok(self.left.get()) }
    }

    fn __repr__(&self) -> PyResult<String> {
        let (name, object) = (self.class().name(), ops::repr_now(&self.object)?);
        Ok(if self.left.get() < 0 {
            format!("{name}({object})")
        } else {
            format!("{name}({object}, {})", self.left.get())
        })
    }
}
