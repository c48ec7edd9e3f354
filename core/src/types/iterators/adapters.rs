//! `enumerate`, `filter` and the iterator of `iter(callable, sentinel)`.

use super::{SELF_ITERABLE, advance, item_or_end};
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::{int, sequence};

/// The positional arguments of a `__new__`. Keywords are left to a subclass's own `__init__`.
pub fn exactly<'a, const N: usize>(class: &Class, base: &Class, args: Args<'a>) -> PyResult<&'a [Value; N]> {
    if !args.names.is_empty() && class.shares_slot(base, Slot::Init) {
        bail!(TypeError, "{base}() takes no keyword arguments");
    }
    let (given, plural) = (args.positional(), if N == 1 { "" } else { "s" });
    given.try_into().map_err(|_| error!(TypeError, "{base} expected {N} argument{plural}, got {}", given.len()))
}

#[derive(Trace)]
pub struct Enumerate {
    pub iterator: Value,
    pub(super) count: Var,
}

class! {
    Enumerate as Enumerate {
        name: "enumerate",
        doc: "Iterates over (count, item) pairs, counting from start.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[ENUMERATE_METHODS, SELF_ITERABLE, CLASS_GETITEM],
    }
}

impl Enumerate {
    /// The count for the item that has just come.
    #[inline]
    pub fn take_count(&self) -> Value {
        let count = self.count.take();
        self.count.set(match count.as_small_int() {
            Some(count) => (count + 1).into(),
            None => (&*int::as_big_int(&count).unwrap_or_default() + &IBig::ONE).into(),
        });
        count
    }
}

#[methods(ENUMERATE_METHODS)]
impl Obj<Enumerate> {
    #[signature("iterable, start=0")]
    fn __new__(class: &Class, iterable: &Value, start: Option<&Value>) -> Outcome {
        let (class, count) = (class.to_ref(), Var::new(start.map_or(Ok(0.into()), ops::index)?));
        ops::iter(iterable).then(move |iterator| Enumerate { iterator, count }.into_instance_of(&class))
    }

    fn __next__(&self) -> Outcome {
        let this = self.to_ref();
        advance(&self.iterator)
            .then(move |item| if item.is_exhausted() { item } else { Tuple::pair(this.take_count(), item).into() })
    }

    fn __reduce__(&self) -> Value {
        sequence::reduction(self.class().into(), &[self.iterator.clone(), self.count.get()], None)
    }
}

#[derive(Trace)]
pub struct Filter {
    test: Value,
    iterator: Value,
}

class! {
    Filter {
        name: "filter",
        doc: "Iterates over the items for which the function is true, or that are true themselves if it is None.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[FILTER_METHODS, SELF_ITERABLE],
    }
}

#[methods(FILTER_METHODS)]
impl Obj<Filter> {
    #[signature("function, iterable, /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let [test, iterable] = exactly(class, Filter::class(), args)?;
        let (class, test) = (class.to_ref(), test.clone());
        ops::iter(iterable).then(move |iterator| Filter { test, iterator }.into_instance_of(&class))
    }

    fn __next__(&self) -> Outcome {
        let this = self.to_ref();
        spawn(async move {
            loop {
                runtime::poll()?;
                let item = advance(&this.iterator)?.await?;
                if item.is_exhausted() {
                    return ready(item);
                }
                let verdict = if this.test.is_none() {
                    item.clone()
                } else {
                    call(&this.test, std::slice::from_ref(&item))?.await?
                };
                if ops::truth(&verdict)?.await?.as_bool() == Some(true) {
                    return ready(item);
                }
            }
        })
    }

    fn __reduce__(&self) -> Value {
        sequence::reduction(self.class().into(), &lend([&self.test, &self.iterator]), None)
    }
}

#[derive(Trace)]
pub struct CallableIterator {
    /// `None` once exhausted.
    callable: Var<Option<Value>>,
    sentinel: Value,
}

class! { CallableIterator { name: "callable_iterator", methods: &[CALLABLE_METHODS, SELF_ITERABLE] } }

impl CallableIterator {
    pub fn over(callable: Value, sentinel: Value) -> Value {
        CallableIterator { callable: Var::new(Some(callable)), sentinel }.into_value()
    }
}

#[methods(CALLABLE_METHODS)]
impl Obj<CallableIterator> {
    fn __next__(&self) -> Outcome {
        let (Some(callable), this) = (self.callable.get(), self.to_ref()) else { return ready(Value::EXHAUSTED) };
        call(&callable, &[]).after(move |result| match item_or_end(result)? {
            Some(item) if this.callable.get().is_some() && !ops::equal(&this.sentinel, &item)? => Ok(item),
            _ => {
                this.callable.set(None);
                PyResult::Ok(Value::EXHAUSTED)
            }
        })
    }

    fn __reduce__(&self) -> PyResult {
        match self.callable.get() {
            Some(callable) => sequence::iterator_reduce(&[callable, self.sentinel.clone()], None),
            None => sequence::iterator_reduce(&[Tuple::empty().into()], None),
        }
    }
}
