//! The tools that gather neighbouring items, and `tee`.

use super::{end, pull};
use crate::prelude::*;
use crate::types::iterators::exactly;

#[derive(Trace)]
pub struct Batched {
    /// `None` once exhausted.
    iterator: Var<Option<Value>>,
    size: i64,
    strict: bool,
}

tool!(Batched "batched" "Iterates over tuples of n items. The last may be shorter." BATCHED);

#[methods(BATCHED)]
impl Obj<Batched> {
    #[signature("iterable, n, *, strict=False")]
    fn __new__(class: &Class, iterable: &Value, size: i64, strict: Option<bool>) -> Outcome {
        if size < 1 {
            bail!(ValueError, "n must be at least one");
        }
        let (class, strict) = (class.to_ref(), strict == Some(true));
        ops::iter(iterable)
            .then(move |iterator| Batched { iterator: Var::new(Some(iterator)), size, strict }.into_instance_of(&class))
    }

    async fn __next__(&self) -> PyResult<Option<Ref<Tuple>>> {
        let (Some(iterator), mut items) = (self.iterator.take(), Vec::new()) else { return Ok(None) };
        while (items.len() as i64) < self.size {
            match ops::next(&iterator).await? {
                Some(item) => items.push(item),
                None if items.is_empty() => return Ok(None),
                None if self.strict => bail!(ValueError, "batched(): incomplete batch"),
                None => break,
            }
        }
        self.iterator.set(Some(iterator));
        Ok(Some(Tuple::from_vec(items)))
    }
}

#[derive(Trace)]
pub struct Pairwise {
    /// `None` once exhausted.
    iterator: Var<Option<Value>>,
    previous: Var<Option<Value>>,
}

tool!(Pairwise "pairwise" "Iterates over overlapping pairs of items." PAIRWISE);

#[methods(PAIRWISE)]
impl Obj<Pairwise> {
    #[signature("iterable, /")]
    fn __new__(class: &Class, args: Args) -> Outcome {
        let ([iterable], class) = (exactly(class, Pairwise::class(), args)?, class.to_ref());
        ops::iter(iterable).then(move |iterator| {
            Pairwise { iterator: Var::new(Some(iterator)), previous: Var::default() }.into_instance_of(&class)
        })
    }

    fn __next__(&self) -> Outcome {
        let (Some(iterator), this, previous) = (self.iterator.get(), self.to_ref(), self.previous.get()) else {
            return end();
        };
        pull(&iterator, move |item| {
            this.previous.set(item.clone());
            match (previous, item) {
                (Some(previous), Some(item)) => ready(Tuple::pair(previous, item)),
                (None, Some(_)) => this.__next__(),
                (_, None) => {
                    this.iterator.set(None);
                    end()
                }
            }
        })
    }
}

#[derive(Trace)]
pub struct GroupBy {
    iterator: Value,
    function: Option<Value>,
    /// The key of the latest group.
    target: Var<Option<Value>>,
    /// The key and the item that have been read but not given out.
    ahead: Var<Option<(Value, Value)>>,
    /// Only the latest group gives items.
    generation: Cell<u64>,
}

tool!(GroupBy "groupby" "Iterates over (key, group) pairs, one for each run of items with equal keys." GROUP_BY);

impl GroupBy {
    /// Reads ahead if need be. Gives the next item's key, and whether it equals `target`.
    async fn peek(&self, target: Option<&Value>) -> PyResult<Option<(Value, bool)>> {
        let key = match self.ahead.get() {
            Some((key, _)) => key,
            None => {
                let Some(item) = ops::next(&self.iterator).await? else { return Ok(None) };
                let key = match &self.function {
                    Some(function) => call(function, std::slice::from_ref(&item))?.await?,
                    None => item.clone(),
                };
                self.ahead.set(Some((key.clone(), item)));
                key
            }
        };
        let is_same = target.map_or(Ok(false), |target| ops::equal(target, &key))?;
        Ok(Some((key, is_same)))
    }
}

#[methods(GROUP_BY)]
impl Obj<GroupBy> {
    #[signature("iterable, key=None")]
    fn __new__(class: &Class, iterable: &Value, function: Option<Value>) -> Outcome {
        let class = class.to_ref();
        ops::iter(iterable).then(move |iterator| {
            GroupBy { iterator, function, target: Var::default(), ahead: Var::default(), generation: Cell::new(0) }
                .into_instance_of(&class)
        })
    }

    async fn __next__(&self) -> PyResult<Option<Ref<Tuple>>> {
        self.generation.set(self.generation.get() + 1);
        while let Some((key, is_same)) = self.peek(self.target.get().as_ref()).await? {
            if !is_same {
                self.target.set(Some(key.clone()));
                let group = Group { parent: self.to_ref(), key: key.clone(), generation: self.generation.get() };
                return Ok(Some(Tuple::pair(key, group.into_value())));
            }
            self.ahead.set(None);
        }
        Ok(None)
    }
}

#[derive(Trace)]
pub struct Group {
    parent: Ref<GroupBy>,
    key: Value,
    generation: u64,
}

class! { Group { name: "_grouper", module: "itertools", methods: &[GROUP, crate::types::iterators::SELF_ITERABLE] } }

#[methods(GROUP)]
impl Obj<Group> {
    async fn __next__(&self) -> PyResult<Option<Value>> {
        let is_open = self.generation == self.parent.generation.get();
        let belongs = is_open && matches!(self.parent.peek(Some(&self.key)).await?, Some((_, true)));
        Ok(if belongs { self.parent.ahead.take().map(|(_, item)| item) } else { None })
    }
}

const BLOCK_LENGTH: usize = 64;

/// A stretch of the items that tees share. It goes when the last of them has passed it.
#[derive(Trace)]
struct Block {
    iterator: Value,
    items: RefCell<Vec<Value>>,
    next: Var<Option<Ref<Block>>>,
    is_reading: Cell<bool>,
}

class! { Block { name: "_tee_dataobject", module: "itertools" } }

impl Block {
    fn over(iterator: Value) -> Ref<Block> {
        Block { iterator, items: RefCell::default(), next: Var::default(), is_reading: Cell::new(false) }.into_object()
    }
}

#[derive(Trace)]
pub struct Tee {
    block: Var<Ref<Block>>,
    position: Cell<usize>,
}

class! {
    Tee {
        name: "_tee",
        module: "itertools",
        doc: "An iterator that can be copied.",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[TEE, crate::types::iterators::SELF_ITERABLE],
    }
}

fn tee_of(iterator: &Value) -> Ref<Tee> {
    match iterator.downcast::<Tee>() {
        Some(tee) => tee.__copy__(),
        None => Tee { block: Var::new(Block::over(iterator.clone())), position: Cell::new(0) }.into_object(),
    }
}

#[methods(TEE)]
impl Obj<Tee> {
    fn __new__(_class: &Class, iterable: &Value) -> Outcome {
        ops::iter(iterable).then(|iterator| tee_of(&iterator))
    }

    /// Returns an independent iterator at the same place.
    fn __copy__(&self) -> Ref<Tee> {
        Tee { block: Var::new(self.block.get()), position: self.position.clone() }.into_object()
    }

    fn __next__(&self) -> Outcome {
        if self.position.get() >= BLOCK_LENGTH {
            let full = self.block.get();
            let next = full.next.get().unwrap_or_else(|| Block::over(full.iterator.clone()));
            full.next.set(Some(next.clone()));
            self.block.set(next);
            self.position.set(0);
        }
        let (block, position) = (self.block.get(), self.position.get());
        if let Some(item) = block.items.borrow().get(position) {
            self.position.set(position + 1);
            return ready(item);
        }
        if block.is_reading.replace(true) {
            bail!(RuntimeError, "cannot re-enter the tee iterator");
        }
        let this = self.to_ref();
        ops::next_raw(&block.iterator).after(move |item| {
            block.is_reading.set(false);
            item.inspect(|item| {
                if !item.is_exhausted() {
                    block.items.borrow_mut().push(item.clone());
                    this.position.set(position + 1);
                }
            })
        })
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Returns n independent iterators over one iterable.
    #[signature("iterable, n=2, /")]
    fn tee(iterable: &Value, count: Option<i64>) -> Outcome {
        let count = match count.unwrap_or(2) {
            ..0 => bail!(ValueError, "n must be >= 0"),
            0 => return ready(Tuple::empty()),
            count => heap::reserve_items::<[Value; 6]>(count as u64)?,
        };
        ops::iter(iterable).then(move |iterator| {
            let first = tee_of(&iterator);
            Tuple::from_vec((0..count).map(|_| first.__copy__().into()).collect())
        })
    }
}
