//! Iterating over a dictionary's keys, values or items, forwards and backwards.

use crate::prelude::*;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::sequence;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Keys,
    Values,
    Items,
}

impl Part {
    #[inline]
    pub fn pick(self, (key, value): (Value, Value)) -> Value {
        match self {
            Part::Keys => key,
            Part::Values => value,
            Part::Items => Tuple::pair(key, value).into(),
        }
    }
}

impl Dict {
    /// All the keys, values or items.
    pub fn parts(&self, part: Part) -> Vec<Value> {
        let mut position = 0;
        sequence::vec_from_fn(self.len(), |_| match (self.entry_from(&mut position), part) {
            (Some((key, ..)), Part::Keys) => key.clone(),
            (Some((_, value, _)), Part::Values) => value.clone(),
            (Some((key, value, _)), Part::Items) => Tuple::pair(key, value).into(),
            (None, _) => Value::NONE,
        })
    }
}

#[derive(Trace)]
pub struct DictIterator {
    /// `None` once exhausted.
    dict: Var<Option<Ref<Dict>>>,
    position: Cell<usize>,
    /// The dictionary's length at the start. Once it has been seen to differ, none matches.
    length: Cell<usize>,
    remaining: Cell<usize>,
    #[untraced]
    pub part: Part,
    backwards: bool,
}

static TABLES: [&[crate::object::NativeDef]; 2] = [METHODS, SELF_ITERABLE];

class! { DictIterator as DictIterator { name: "dict_keyiterator", methods: &TABLES } }
class! { fn values for DictIterator { name: "dict_valueiterator", methods: &TABLES } }
class! { fn items for DictIterator { name: "dict_itemiterator", methods: &TABLES } }
class! { fn reverse_keys for DictIterator { name: "dict_reversekeyiterator", methods: &TABLES } }
class! { fn reverse_values for DictIterator { name: "dict_reversevalueiterator", methods: &TABLES } }
class! { fn reverse_items for DictIterator { name: "dict_reverseitemiterator", methods: &TABLES } }

impl DictIterator {
    pub fn over(dict: &Obj<Dict>, part: Part, backwards: bool) -> PyResult {
        let classes = [[DictIterator::class, values, items], [reverse_keys, reverse_values, reverse_items]];
        let iterator = DictIterator {
            dict: Var::new(Some(dict.to_ref())),
            position: Cell::new(if backwards { usize::MAX } else { 0 }),
            length: Cell::new(dict.len()),
            remaining: Cell::new(dict.len()),
            part,
            backwards,
        };
        Ok(iterator.into_instance_of(classes[usize::from(backwards)][part as usize]())?.into())
    }

    #[inline]
    fn entry_after(&self, dict: &Dict, position: &mut usize) -> Option<(Value, Value)> {
        if self.backwards {
            dict.previous_entry(position)
        } else {
            dict.next_entry(position).map(|(key, value, _)| (key, value))
        }
    }

    /// Takes the next key and value if nothing is amiss. At the end it gives `Some(None)`, and changes nothing.
    #[inline(always)]
    pub(crate) fn quick_entry(&self) -> Option<Option<(&Value, &Value)>> {
        // SAFETY: nothing is replaced meanwhile.
        let dict = unsafe { self.dict.peek() }.as_ref()?;
        if dict.len() != self.length.get() || self.backwards {
            return None;
        }
        let mut position = self.position.get();
        let Some((key, value, _)) = dict.entry_from(&mut position) else { return Some(None) };
        self.remaining.set(self.remaining.get().checked_sub(1)?);
        self.position.set(position);
        Some(Some((key, value)))
    }

    /// The next key and value, whichever part is wanted.
    fn next_entry(&self) -> PyResult<Option<(Value, Value)>> {
        let Some(dict) = self.dict.get() else { return Ok(None) };
        if dict.len() != self.length.get() {
            self.length.set(usize::MAX);
            bail!(RuntimeError, "dictionary changed size during iteration");
        }
        let mut position = self.position.get();
        let entry = self.entry_after(&dict, &mut position);
        if entry.is_none() || self.remaining.get() == 0 {
            self.dict.set(None);
            return if entry.is_none() {
                Ok(None)
            } else {
                bail!(RuntimeError, "dictionary keys changed during iteration")
            };
        }
        self.position.set(position);
        self.remaining.update(|remaining| remaining - 1);
        Ok(entry)
    }
}

#[methods]
impl Obj<DictIterator> {
    fn __next__(&self) -> PyResult<Option<Value>> {
        Ok(self.next_entry()?.map(|entry| self.part.pick(entry)))
    }

    fn __length_hint__(&self) -> usize {
        self.dict.get().filter(|dict| dict.len() == self.length.get()).map_or(0, |_| self.remaining.get())
    }

    fn __reduce__(&self) -> PyResult {
        let (dict, mut position) = (self.dict.get(), self.position.get());
        let rest = std::iter::from_fn(|| Some(self.part.pick(self.entry_after(dict.as_ref()?, &mut position)?)));
        sequence::iterator_reduce(&[List::new(rest.collect()).into()], None)
    }
}
