//! What the built-in sequences have in common. A `sequence` here is a list or a tuple, subclasses included.

use std::alloc::{Layout, handle_alloc_error};

use super::slice::{Bounds, Slice};
use crate::format::number;
use crate::ops::{ReprGuard, quick};
use crate::prelude::*;

/// What goes between the brackets.
pub enum Subscript {
    Index(i64),
    Slice(Bounds),
}

pub fn index_sized(value: &Value, class: fn() -> &'static Class) -> PyResult<i64> {
    let too_large = |_| {
        crate::object::raise_message(class, format_args!("cannot fit '{}' into an index-sized integer", value.class()))
    };
    value.as_small_int().map_or_else(|| i64::try_from(ops::to_big_int(value)?).map_err(too_large), Ok)
}

impl Subscript {
    /// `container` names the type in the message.
    #[inline(always)]
    pub fn of(key: &Value, container: &str) -> PyResult<Subscript> {
        match key.as_small_int() {
            Some(index) => Ok(Subscript::Index(index)),
            None => Subscript::of_object(key, container),
        }
    }

    fn of_object(key: &Value, container: &str) -> PyResult<Subscript> {
        if let Some(slice) = key.downcast::<Slice>() {
            return slice.bounds().map(Subscript::Slice);
        } else if !ops::has_index(key) {
            bail!(TypeError, "{container} indices must be integers or slices, not {}", key.class());
        }
        index_sized(key, exc::IndexError).map(Subscript::Index)
    }
}

/// The other operand of a sequence's `*`. A negative one counts as zero.
#[inline]
pub fn repeat_count(count: &Value) -> PyResult<u64> {
    if let Some(count) = count.as_small_int() {
        return Ok(count.max(0) as u64);
    } else if !ops::has_index(count) {
        bail!(TypeError, "can't multiply sequence by non-int of type '{}'", count.class());
    }
    Ok(index_sized(count, exc::OverflowError)?.max(0) as u64)
}

#[inline(always)]
pub(crate) fn block_for<T>(count: usize) -> Layout {
    Layout::array::<T>(count).unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()))
}

/// As `Vec::with_capacity`, which would make several calls. Those are slow in wasm.
#[inline(always)]
pub fn with_room<T>(count: usize) -> Vec<T> {
    const { assert!(size_of::<T>() != 0) };
    if count == 0 {
        return Vec::new();
    }
    let block = block_for::<T>(count);
    // SAFETY: the block is what `Vec` would allocate.
    unsafe {
        let start = std::alloc::alloc(block).cast::<T>();
        if start.is_null() { handle_alloc_error(block) } else { Vec::from_raw_parts(start, 0, count) }
    }
}

/// `item` is called for each index in turn.
#[inline(always)]
pub fn vec_from_fn<T>(length: usize, mut item: impl FnMut(usize) -> T) -> Vec<T> {
    let mut items = with_room::<T>(length);
    // SAFETY: there is room, and every item is written.
    unsafe {
        for index in 0..length {
            items.as_mut_ptr().add(index).write(item(index));
        }
        items.set_len(length);
    }
    items
}

#[inline(never)]
pub fn copied(items: &[Value]) -> Vec<Value> {
    vec_from_fn(items.len(), |index| items[index].clone())
}

/// A list of the items within the bounds.
#[inline(always)]
pub fn selected(items: &[Value], bounds: Bounds) -> Ref<List> {
    let selection = bounds.select(items.len());
    List { items: RefCell::new(vec_from_fn(selection.count, |nth| items[selection.at(nth)].clone())) }.into_object()
}

pub fn repeated(items: &[Value], count: u64) -> PyResult<Vec<Value>> {
    let length = heap::reserve_items::<Value>(count.saturating_mul(items.len() as u64))?;
    if let [item] = items {
        return Ok(vec_from_fn(length, |_| item.clone()));
    }
    let mut repeated = Vec::with_capacity(length);
    while repeated.len() < length {
        repeated.extend_from_slice(items);
    }
    Ok(repeated)
}

/// The optional argument of a `__new__` like `tuple`'s. Keywords are left to a subclass's own `__init__`.
pub fn sole_argument<'a>(class: &Class, base: &Class, args: Args<'a>) -> PyResult<Option<&'a Value>> {
    if !args.names.is_empty() && class.shares_slot(base, Slot::Init) {
        bail!(TypeError, "{base}() takes no keyword arguments");
    }
    match args.positional() {
        values @ ([] | [_]) => Ok(values.first()),
        values => bail!(TypeError, "{base} expected at most 1 argument, got {}", values.len()),
    }
}

/// A name in `builtins`, for `__reduce__`.
pub fn builtin(name: &Obj<Str>) -> PyResult {
    crate::modules::builtins::namespace().get_str(name).ok_or_else(|| error!(AttributeError, "{name}"))
}

/// `(callable, arguments)`, and the state if there is one.
pub fn reduction(callable: Value, arguments: &[Value], state: Option<Value>) -> Value {
    Tuple::from_vec([callable, Tuple::new(arguments).into()].into_iter().chain(state).collect()).into()
}

/// The result of an iterator's `__reduce__`: a call to `iter`.
pub fn iterator_reduce(arguments: &[Value], state: Option<Value>) -> PyResult {
    Ok(reduction(builtin(name!("iter"))?, arguments, state))
}

/// `body` must not run Python code.
#[inline]
pub fn with_items<T>(sequence: &Value, body: impl FnOnce(&[Value]) -> T) -> T {
    let list = sequence.downcast::<List>().map(|list| list.items.borrow());
    body(list.as_deref().map_or_else(|| sequence.downcast::<Tuple>().map_or(&[][..], Obj::items), Vec::as_slice))
}

pub fn length(sequence: &Value) -> usize {
    with_items(sequence, <[Value]>::len)
}

pub fn item(sequence: &Value, position: usize) -> Option<Value> {
    with_items(sequence, |items| items.get(position).cloned())
}

/// Whether they are equal, if that can be told without running any code.
#[inline(always)]
fn plainly_equal(left: &Value, right: &Value) -> Option<bool> {
    if left.is(right) { Some(true) } else { quick::compare(CompareOp::Equal, left, right) }
}

/// Without a tally, gives the first position of the target or `None`. With one, gives how often it occurs.
fn search(sequence: &Value, target: &Value, mut position: usize, stop: usize, mut tally: Option<usize>) -> Outcome {
    loop {
        let candidate = with_items(sequence, |items| {
            let items = items.get(position..stop.min(items.len()))?;
            let offset = items.iter().position(|item| match (plainly_equal(item, target), &mut tally) {
                (Some(true), Some(tally)) => {
                    *tally += 1;
                    false
                }
                (equal, _) => equal != Some(false),
            })?;
            position += offset + 1;
            Some(items[offset].clone())
        });
        let Some(candidate) = candidate else { return ready(tally) };
        let equal = match ops::compare_truth(CompareOp::Equal, &candidate, target)?.into_ready() {
            Ok(equal) => equal.as_bool() == Some(true),
            Err(pending) => {
                let (sequence, target) = (sequence.clone(), target.clone());
                return Ok(pending).then(move |equal| match equal.as_bool() == Some(true) {
                    true if tally.is_none() => ready(position - 1),
                    equal => search(&sequence, &target, position, stop, tally.map(|tally| tally + usize::from(equal))),
                });
            }
        };
        if equal && tally.is_none() {
            return ready(position - 1);
        }
        tally = tally.map(|tally| tally + usize::from(equal));
    }
}

/// Gives the first position of the target, or `None`.
pub fn find(sequence: &Value, target: &Value) -> Outcome {
    search(sequence, target, 0, usize::MAX, None)
}

fn compare_from(op: CompareOp, left: &Value, right: &Value, mut position: usize) -> Outcome {
    loop {
        let pair = with_items(left, |left| {
            with_items(right, |right| {
                let mut pairs = left.get(position..)?.iter().zip(right.get(position..)?);
                position += pairs.position(|(left, right)| plainly_equal(left, right) != Some(true))?;
                Some((left[position].clone(), right[position].clone()))
            })
        });
        let Some((first, second)) = pair else { return compare_at(op, left, right, usize::MAX) };
        runtime::poll()?;
        match ops::compare_truth(CompareOp::Equal, &first, &second)?.into_ready() {
            Ok(equal) if equal.as_bool() == Some(true) => position += 1,
            Ok(_) => return compare_at(op, left, right, position),
            Err(pending) => {
                let (left, right) = (left.clone(), right.clone());
                return Ok(pending).then(move |equal| match equal.as_bool() {
                    Some(true) => compare_from(op, &left, &right, position + 1),
                    _ => compare_at(op, &left, &right, position),
                });
            }
        }
    }
}

/// The sequences first differ at this position.
fn compare_at(op: CompareOp, left: &Value, right: &Value, position: usize) -> Outcome {
    match (item(left, position).zip(item(right, position)), op) {
        (None, _) => ready(ops::ordering_satisfies(length(left).cmp(&length(right)), op)),
        (_, CompareOp::Equal | CompareOp::NotEqual) => ready(op == CompareOp::NotEqual),
        (Some((left, right)), _) => ops::compare(op, &left, &right),
    }
}

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    if left.kind() != right.kind() {
        return ready(Value::NOT_IMPLEMENTED);
    } else if matches!(op, CompareOp::Equal | CompareOp::NotEqual)
        && left.is_a::<List>()
        && length(left) != length(right)
    {
        return ready(op == CompareOp::NotEqual);
    }
    compare_from(op, left, right, 0)
}

super::operators::comparison_methods!(COMPARISONS for Comparisons by compare);

struct Sequence;

#[methods(SEARCHES)]
impl Sequence {
    fn __len__(this: &Value) -> usize {
        length(this)
    }

    fn __contains__(this: &Value, key: &Value) -> Outcome {
        find(this, key).then(|position| !position.is_none())
    }

    /// Returns how many items equal the value.
    fn count(this: &Value, value: &Value) -> Outcome {
        search(this, value, 0, usize::MAX, Some(0))
    }

    /// Returns the first position of the value, or raises ValueError.
    #[signature("value, start=0, stop=sys.maxsize, /")]
    fn index(this: &Value, value: &Value, start: Option<&Value>, stop: Option<&Value>) -> Outcome {
        let bound = |bound: &Value| {
            if !ops::has_index(bound) {
                bail!(TypeError, "slice indices must be integers or have an __index__ method");
            }
            let index = ops::to_clamped_i64(bound)?;
            Ok(usize::try_from(if index < 0 { (index + length(this) as i64).max(0) } else { index })
                .unwrap_or(usize::MAX))
        };
        let name = if this.is_a::<List>() { "list" } else { "tuple" };
        search(this, value, start.map_or(Ok(0), bound)?, stop.map_or(Ok(usize::MAX), bound)?, None).then(move |found| {
            found.unless_none().ok_or_else(|| error!(ValueError, "{name}.index(x): x not in {name}"))
        })
    }
}

/// The repr of a container. `next` gives each item in turn. With `pairs`, items alternate as keys and values.
pub fn show(
    container: &Value,
    [open, close, repeat]: [&str; 3],
    pairs: bool,
    mut next: Box<dyn FnMut() -> Option<Value>>,
) -> Outcome {
    let Some(guard) = ReprGuard::enter(container) else { return ready(repeat) };
    let (mut out, close) = (StrBuilder::new(), smallvec::SmallVec::<u8, 4>::from(close.as_bytes()));
    out.push_str(open);
    spawn(async move {
        let (_guard, mut count) = (guard, 0usize);
        while let Some(item) = next() {
            if count > 0 {
                out.push(if pairs && count % 2 == 1 { b':' } else { b',' });
                out.push(b' ');
            }
            count += 1;
            if let Some(number) = item.as_small_int() {
                number::write_i64(&mut out, number);
            } else if let Some(number) = item.as_float() {
                number::write_float_repr(&mut out, number);
            } else {
                runtime::poll()?;
                let text = ops::repr(&item)?.await?.into_str();
                heap::reserve((out.len() + text.len()) as u64)?;
                out.push_text(&text);
            }
        }
        close.iter().for_each(|&byte| out.push(byte));
        ready(out)
    })
}

pub fn show_items(sequence: &Value, brackets: [&str; 3]) -> Outcome {
    let (source, mut positions) = (sequence.clone(), 0..);
    show(sequence, brackets, false, Box::new(move || item(&source, positions.next()?)))
}
