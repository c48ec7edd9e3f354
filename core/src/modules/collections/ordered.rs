//! `collections.OrderedDict`. A dictionary keeps its order already, so this has the same payload.

use crate::ops::ReprGuard;
use crate::prelude::*;
use crate::types::dict::{self, Part, View};
use crate::types::exception::key_error;
use crate::types::iterators::{self, SELF_ITERABLE};
use crate::types::operators::comparison_methods;
use crate::types::{instance, sequence};

class! {
    pub fn ordered_dict for Dict {
        name: "OrderedDict",
        module: "collections",
        doc: "A dictionary whose order can be changed, and counts in comparisons.",
        base: Some(Dict::class),
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE | class_flags::UNHASHABLE,
        methods: &[METHODS, COMPARISONS],
    }
}

class! { fn keys_view for View { name: "odict_keys", base: Some(View::class), methods: &[VIEW] } }
class! { fn values_view for View { name: "odict_values", base: Some(dict::values_view), methods: &[VIEW] } }
class! { fn items_view for View { name: "odict_items", base: Some(dict::items_view), methods: &[VIEW] } }

comparison_methods!(COMPARISONS for Comparisons by compare: Equal __eq__ NotEqual __ne__);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let (left, right) = (left.clone(), right.clone());
    call(&Dict::class().slot(Slot::Equal).unwrap_or_default(), &lend([&left, &right])).then(move |equal| {
        let Some(mut is_equal) = equal.as_bool() else { return ready(equal) };
        if is_equal && right.is_instance_of(ordered_dict()) {
            let keys = |dict| List::new(Dict::iter(dict).map(|(key, _)| key).collect());
            if let (Some(left), Some(right)) = (left.downcast::<Dict>(), right.downcast::<Dict>()) {
                is_equal = ops::equal(keys(left).value(), keys(right).value())?;
            }
        }
        ready(is_equal == (op == CompareOp::Equal))
    })
}

/// Updates through the class's `__setitem__`, if it has its own.
fn update(this: &Value, source: &Value) -> Outcome {
    let this = this.clone();
    match this.downcast::<Dict>() {
        Some(dict) if dict.class().shares_slot(Dict::class(), Slot::SetItem) => dict::update(dict, source),
        _ if ops::find_attr(source, name!("keys"))?.is_some() => {
            let staged = Dict::new();
            dict::merge(&staged, source, None)?;
            update(&this, &View::of(&staged, Part::Items)?)
        }
        _ => iterators::for_each(source, move |pair| {
            let pair = ops::unpack(&pair, 2, None).wait()?;
            let [key, value] = [0, 1].map(|index| sequence::item(&pair, index).unwrap_or_default());
            ops::set_item(&this, &key, &value).wait().map(drop)
        }),
    }
}

fn union(class: &Class, left: &Value, right: &Value) -> Outcome {
    if !left.is_a::<Dict>() || !right.is_a::<Dict>() {
        return ready(Value::NOT_IMPLEMENTED);
    }
    let right = right.clone();
    call(&class.as_value(), &lend([left])).then(move |made| OrderedDict::__ior__(made, &right))
}

struct OrderedDict;

#[methods]
impl OrderedDict {
    fn __init__(this: Value, args: Args) -> Outcome {
        let keywords = (!args.names.is_empty()).then(|| args.keywords_dict());
        match args.positional() {
            [] => ready(()),
            [source] => update(&this, source),
            sources => bail!(TypeError, "expected at most 1 argument, got {}", sources.len()),
        }
        .then(move |_| keywords.map_or(ready(()), |keywords| update(&this, keywords.value())))
    }

    /// Adds the items of a mapping or of an iterable of pairs, and then the keyword arguments.
    fn update(this: Value, args: Args) -> Outcome {
        Self::__init__(this, args)
    }

    /// Moves a key to the end, or to the start if last is false.
    #[signature("key, last=True")]
    fn move_to_end(this: &Obj<Dict>, key: &Value, last: Option<bool>) -> PyResult<()> {
        let (Some(found), _) = this.locate(key)? else { return Err(key_error(key)) };
        this.move_to_edge(found, last == Some(false));
        Ok(())
    }

    /// Removes and returns the last (key, value) pair, or the first if last is false.
    #[signature("last=True")]
    fn popitem(this: &Obj<Dict>, last: Option<bool>) -> PyResult<Ref<Tuple>> {
        let pair = if last == Some(false) { this.pop_first() } else { this.pop_last() };
        pair.map(|(key, value)| Tuple::pair(key, value)).ok_or_else(|| error!(KeyError, "dictionary is empty"))
    }

    /// Removes the key and returns its value. A missing key gives the default, or else raises KeyError.
    #[signature("key, default=...")]
    fn pop(this: &Obj<Dict>, key: &Value, default: Option<Value>) -> PyResult {
        this.remove(key)?.or(default).ok_or_else(|| key_error(key))
    }

    /// Returns the value for the key, after adding it with the default if it is missing.
    #[signature("key, default=None")]
    fn setdefault(this: &Value, key: &Value, default: Option<Value>) -> Outcome {
        if ops::contains(this, key).wait()?.is(&Value::TRUE) {
            return ops::get_item(this, key);
        }
        let default = default.unwrap_or_default();
        ops::set_item(this, key, &default).then(|_| default)
    }

    /// Makes a dictionary in which each of the keys has the same value.
    #[classmethod]
    #[signature("iterable, value=None")]
    fn fromkeys(class: &Value, iterable: &Value, value: Option<&Value>) -> Outcome {
        let method = Dict::class().lookup(name!("fromkeys")).unwrap_or_default();
        call(&method, &[class.clone(), iterable.clone(), value.into()])
    }

    /// Returns a shallow copy.
    fn copy(this: Value) -> Outcome {
        call(&this.class().as_value(), &[]).then(move |made| Self::__ior__(made, &this))
    }

    /// Returns a view of the keys.
    fn keys(dict: Ref<Dict>) -> PyResult<Ref<View>> {
        View { dict, part: Part::Keys }.into_instance_of(keys_view())
    }

    /// Returns a view of the values.
    fn values(dict: Ref<Dict>) -> PyResult<Ref<View>> {
        View { dict, part: Part::Values }.into_instance_of(values_view())
    }

    /// Returns a view of the (key, value) pairs.
    fn items(dict: Ref<Dict>) -> PyResult<Ref<View>> {
        View { dict, part: Part::Items }.into_instance_of(items_view())
    }

    fn __iter__(this: &Obj<Dict>) -> Value {
        OrderedIterator::over(this, Part::Keys, false)
    }

    fn __reversed__(this: &Obj<Dict>) -> Value {
        OrderedIterator::over(this, Part::Keys, true)
    }

    fn __or__(this: &Value, value: &Value) -> Outcome {
        union(this.class(), this, value)
    }

    fn __ror__(this: &Value, value: &Value) -> Outcome {
        union(this.class(), value, this)
    }

    fn __ior__(this: Value, value: &Value) -> Outcome {
        update(&this, value).then(|_| this)
    }

    fn __reduce__(this: &Value) -> PyResult<Ref<Tuple>> {
        let (state, items) =
            (instance::get_state(this)?, ops::iter(&call_method(this, name!("items"), &[]).wait()?).wait()?);
        Ok(Tuple::new(&[this.class().into(), Tuple::empty().into(), state, Value::NONE, items]))
    }

    fn __repr__(this: &Obj<Dict>) -> Outcome {
        let (Some(guard), name) = (ReprGuard::enter(&this.as_value()), this.class().name()) else {
            return ready("...");
        };
        if this.is_empty() {
            return ready(format!("{name}()"));
        }
        ops::repr(&this.duplicate().into_value()).then(move |items| {
            drop(guard);
            format!("{name}({})", items.into_str())
        })
    }
}

struct OrderedView;

#[methods(VIEW)]
impl OrderedView {
    fn __iter__(this: &Obj<View>) -> Value {
        OrderedIterator::over(&this.dict, this.part, false)
    }

    fn __reversed__(this: &Obj<View>) -> Value {
        OrderedIterator::over(&this.dict, this.part, true)
    }
}

/// Unlike a dictionary's iterator, it notices when keys only move.
#[derive(Clone, Trace)]
struct OrderedIterator {
    dict: Ref<Dict>,
    #[untraced]
    part: Part,
    is_reversed: bool,
    version: u32,
    position: Cell<usize>,
    left: Cell<usize>,
}

class! { OrderedIterator { name: "odict_iterator", methods: &[ITERATOR, SELF_ITERABLE] } }

impl OrderedIterator {
    fn over(dict: &Obj<Dict>, part: Part, is_reversed: bool) -> Value {
        let (position, left) = (Cell::new(if is_reversed { usize::MAX } else { 0 }), Cell::new(dict.len()));
        OrderedIterator { dict: dict.to_ref(), part, is_reversed, version: dict.watch_keys(), position, left }
            .into_value()
    }
}

#[methods(ITERATOR)]
impl Obj<OrderedIterator> {
    fn __next__(&self) -> PyResult<Option<Value>> {
        let (Some(left), mut position) = (self.left.take().checked_sub(1), self.position.get()) else {
            return Ok(None);
        };
        if self.dict.keys_version() != self.version {
            bail!(RuntimeError, "OrderedDict mutated during iteration");
        }
        let entry = match self.is_reversed {
            true => self.dict.previous_entry(&mut position),
            false => self.dict.next_entry(&mut position).map(|(key, value, _)| (key, value)),
        };
        self.position.set(position);
        self.left.set(left);
        Ok(entry.map(|entry| self.part.pick(entry)))
    }

    fn __reduce__(&self) -> PyResult {
        let rest = ops::collect_now(&OrderedIterator::clone(self).into_value())?;
        sequence::iterator_reduce(&[List::new(rest).into()], None)
    }
}
