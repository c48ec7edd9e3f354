//! The tools that join iterables or work their items into others.

use super::{end, positional, pull};
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::iterators::{self, advance, exactly};

#[derive(Trace)]
pub struct Chain {
    /// `None` once exhausted.
    sources: Var<Option<Value>>,
    active: Var<Option<Value>>,
}

tool!(Chain "chain" "Iterates over each iterable in turn." CHAIN CLASS_GETITEM);

impl Obj<Chain> {
    fn next_source(&self) -> Outcome {
        let this = self.to_ref();
        spawn(async move {
            this.active.set(None);
            // The sources are put back only after a step that went well: a failure ends the chain.
            while let Some(sources) = this.sources.take()
                && let Some(source) = ops::next(&sources).await?
            {
                let active = ops::iter(&source)?.await?;
                this.sources.set(Some(sources));
                this.active.set(Some(active.clone()));
                if let Some(item) = ops::next(&active).await? {
                    return ready(item);
                }
                this.active.set(None);
            }
            end()
        })
    }
}

#[methods(CHAIN)]
impl Obj<Chain> {
    #[signature("*iterables")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        Self::from_iterable(class, Tuple::new(positional(class, Chain::class(), args)?).value())
    }

    /// Chains the iterables that one iterable gives.
    #[classmethod]
    fn from_iterable(class: &Class, iterable: &Value) -> Outcome {
        let class = class.to_ref();
        ops::iter(iterable).then(move |sources| {
            Chain { sources: Var::new(Some(sources)), active: Var::default() }.into_instance_of(&class)
        })
    }

    fn __next__(&self) -> Outcome {
        let Some(active) = self.active.get() else { return self.next_source() };
        if let Some(item) = iterators::quick_next(&active).filter(|item| !item.is_exhausted()) {
            active.release();
            return ready(item);
        }
        let this = self.to_ref();
        pull(&active, move |item| item.map_or_else(|| this.next_source(), ready))
    }
}

#[derive(Trace)]
pub struct Accumulate {
    iterator: Value,
    function: Option<Value>,
    initial: Var<Option<Value>>,
    total: Var<Option<Value>>,
}

tool!(Accumulate "accumulate" "Iterates over running totals, or the running results of a function." ACCUMULATE);

impl Accumulate {
    fn keep(&self, total: Value) -> Outcome {
        self.total.set(Some(total.clone()));
        ready(total)
    }
}

#[methods(ACCUMULATE)]
impl Obj<Accumulate> {
    #[signature("iterable, func=None, *, initial=None")]
    fn __new__(class: &Class, iterable: &Value, function: Option<Value>, initial: Option<Value>) -> Outcome {
        let (class, initial, total) = (class.to_ref(), Var::new(initial), Var::default());
        ops::iter(iterable)
            .then(move |iterator| Accumulate { iterator, function, initial, total }.into_instance_of(&class))
    }

    fn __next__(&self) -> Outcome {
        if let Some(initial) = self.initial.take() {
            return self.keep(initial);
        }
        let this = self.to_ref();
        pull(&self.iterator, move |item| {
            let Some(item) = item else { return end() };
            match (this.total.get(), &this.function) {
                (None, _) => ready(item),
                (Some(total), None) => ops::binary(BinaryOp::Add, &total, &item),
                (Some(total), Some(function)) => call(function, &[total, item]),
            }
            .then(move |total| this.keep(total))
        })
    }
}

#[derive(Trace)]
pub struct StarMap {
    function: Value,
    iterator: Value,
}

tool!(StarMap "starmap" "Calls the function with each item as its arguments." STAR_MAP);

#[methods(STAR_MAP)]
impl Obj<StarMap> {
    #[signature("function, iterable, /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let [function, iterable] = exactly(class, StarMap::class(), args)?;
        let (class, function) = (class.to_ref(), function.clone());
        ops::iter(iterable).then(move |iterator| StarMap { function, iterator }.into_instance_of(&class))
    }

    fn __next__(&self) -> Outcome {
        let function = self.function.clone();
        advance(&self.iterator).then(move |item| match item.exact::<Tuple>() {
            Some(arguments) => call(&function, arguments.items()),
            None if item.is_exhausted() => end(),
            None => iterators::collect(&item, move |arguments| call(&function, &arguments)),
        })
    }
}

#[derive(Trace)]
pub struct ZipLongest {
    /// `None` for those that have ended.
    iterators: Vec<Var<Option<Value>>>,
    active: Cell<usize>,
    fill: Value,
}

tool!(ZipLongest "zip_longest" "As zip, but goes on until the longest iterable ends." ZIP_LONGEST);

#[methods(ZIP_LONGEST)]
impl Obj<ZipLongest> {
    #[signature("*iterables, fillvalue=None")]
    async fn __new__(class: &Class, fill: Option<Value>, iterables: &[Value]) -> PyResult<Ref<ZipLongest>> {
        let mut iterators = Vec::new();
        for iterable in iterables {
            iterators.push(Var::new(Some(ops::iter(iterable)?.await?)));
        }
        ZipLongest { active: Cell::new(iterators.len()), iterators, fill: fill.into() }.into_instance_of(class)
    }

    fn __next__(&self) -> Outcome {
        self.gather(Row::new())
    }
}

type Row = smallvec::SmallVec<Value, 4>;

impl Obj<ZipLongest> {
    /// Adds an item from each iterator that has not yet given one.
    fn gather(&self, mut row: Row) -> Outcome {
        while let Some(place) = self.iterators.get(row.len()).filter(|_| self.active.get() > 0) {
            match place.get().map_or_else(end, |iterator| advance(&iterator)).map(Flow::into_ready) {
                Ok(Ok(item)) => self.add(&mut row, Ok(item))?,
                Err(raised) => self.add(&mut row, Err(raised))?,
                Ok(Err(pending)) => {
                    let this = self.to_ref();
                    return Ok(pending).after(move |result| this.add(&mut row, result).and_then(|()| this.gather(row)));
                }
            }
        }
        if self.active.get() > 0 { ready(Tuple::new(&row)) } else { end() }
    }

    fn add(&self, row: &mut Row, result: PyResult) -> PyResult<()> {
        let item = iterators::item_or_end(result).inspect_err(|_| self.active.set(0))?;
        if item.is_none() && self.iterators[row.len()].take().is_some() {
            self.active.set(self.active.get().saturating_sub(1));
        }
        row.push(item.unwrap_or_else(|| self.fill.clone()));
        Ok(())
    }
}
