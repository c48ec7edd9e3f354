//! The built-in functions on iterables.

use crate::ops::quick;
use crate::prelude::*;
use crate::types::complex::Complex;
use crate::types::float::extended::Extended;

use crate::types::iterators::{self, CallableIterator, advance, item_or_end};
use crate::types::{float, int, list, sequence};

fn is_plain_sequence(value: &Value) -> bool {
    value.exact::<List>().is_some() || value.exact::<Tuple>().is_some()
}

/// Looks for an item whose truth is `wanted`. Gives `wanted` if there is one, and else the opposite.
fn find_truth(iterable: &Value, wanted: bool) -> Outcome {
    if is_plain_sequence(iterable) {
        let first = sequence::with_items(iterable, |items| {
            items.iter().map(quick::truth).find(|&truth| truth != Some(!wanted))
        });
        if let Some(truth) = first.unwrap_or(Some(!wanted)) {
            return ready(truth);
        }
    }
    let iterable = iterable.clone();
    spawn(async move {
        let iterator = ops::iter(&iterable)?.await?;
        while let Some(item) = ops::next_refused(&iterator, |item| quick::truth(item) == Some(!wanted)).await? {
            if ops::truth(&item)?.await?.as_bool() == Some(wanted) {
                return ready(wanted);
            }
        }
        ready(!wanted)
    })
}

/// The first item that no later one beats, if the comparisons run no code.
#[inline(always)]
fn plain_extreme(beats: CompareOp, items: &[Value]) -> Option<Value> {
    let (first, rest) = items.split_first()?;
    rest.iter()
        .try_fold(first, |best, item| Some(if quick::compare(beats, item, best)? { item } else { best }))
        .cloned()
}

#[inline(always)]
fn extreme(beats: CompareOp, args: Args) -> Outcome {
    let best = match args.values {
        _ if !args.names.is_empty() => None,
        [only] if is_plain_sequence(only) => sequence::with_items(only, |items| plain_extreme(beats, items)),
        [_] => None,
        items => plain_extreme(beats, items),
    };
    best.map_or_else(|| any_extreme(beats, args), ready)
}

#[inline(never)]
fn any_extreme(beats: CompareOp, args: Args) -> Outcome {
    let name = if beats == CompareOp::Less { "min" } else { "max" };
    let (key, default) =
        (args.keyword(name!("key")).cloned().and_then(Value::unless_none), args.keyword(name!("default")).cloned());
    let unknown = args.names.iter().find(|name| !matches!(name.as_ascii(), Some("key" | "default")));
    let iterable = match (args.positional(), unknown) {
        ([], _) => bail!(TypeError, "{name} expected at least 1 argument, got 0"),
        (_, Some(keyword)) => return Err(crate::vm::unknown_keyword(&name, keyword, &["key", "default"])),
        ([iterable], _) => iterable.clone(),
        _ if default.is_some() => {
            bail!(TypeError, "Cannot specify a default for {name}() with multiple positional arguments")
        }
        (items, _) => Tuple::new(items).into(),
    };
    spawn(async move {
        let (iterator, mut best) = (ops::iter(&iterable)?.await?, None::<(Value, Value)>);
        let is_beaten = |best: &Option<(Value, Value)>, item: &Value| {
            key.is_none() && best.as_ref().is_some_and(|(_, record)| quick::compare(beats, item, record) == Some(false))
        };
        while let Some(item) = ops::next_refused(&iterator, |item| is_beaten(&best, item)).await? {
            let score = match &key {
                Some(key) => call(key, std::slice::from_ref(&item))?.await?,
                None => item.clone(),
            };
            match &best {
                Some((_, record)) if ops::compare_truth(beats, &score, record)?.await?.as_bool() != Some(true) => {}
                _ => best = Some((item, score)),
            }
        }
        best.map(|(item, _)| item)
            .or(default)
            .map_or_else(|| bail!(ValueError, "{name}() iterable argument is empty"), ready)
    })
}

/// A running sum. As in CPython, it only ever moves down this list, and floats carry their rounding error.
enum Total {
    Int(i64),
    Float(Extended),
    Complex(Extended, Extended),
    Object(Value),
}

impl Total {
    fn of(value: Value, after: Option<&Total>) -> Total {
        match (after, value.as_small_int(), value.as_float(), value.exact::<Complex>()) {
            (None, Some(number), ..) => Total::Int(number),
            (None | Some(Total::Int(_)), _, Some(number), _) => Total::Float(Extended::new(number)),
            (None | Some(Total::Int(_) | Total::Float(_)), .., Some(number)) => {
                Total::Complex(Extended::new(number.real), Extended::new(number.imaginary))
            }
            _ => Total::Object(value),
        }
    }

    /// False if the item needs the general `+`.
    #[inline(always)]
    fn add(&mut self, item: &Value) -> bool {
        match self {
            Total::Int(total) => {
                let sum =
                    item.as_small_int().or(item.as_bool().map(i64::from)).and_then(|item| total.checked_add(item));
                sum.map(|sum| *total = sum).is_some()
            }
            Total::Float(total) if let Some(number) = item.as_float() => {
                total.accumulate(number);
                true
            }
            Total::Object(_) => false,
            _ => self.add_rarer(item),
        }
    }

    #[inline(never)]
    fn add_rarer(&mut self, item: &Value) -> bool {
        let whole =
            || int::as_big_int(item).map(|number| int::nearest_f64(&number)).filter(|number| number.is_finite());
        match (self, item.exact::<Complex>()) {
            (Total::Float(total), _) => whole().map(|number| total.accumulate(number)).is_some(),
            (Total::Complex(real, imaginary), Some(number)) => {
                real.accumulate(number.real);
                imaginary.accumulate(number.imaginary);
                true
            }
            (Total::Complex(real, _), _) => {
                float::as_f64(item).or_else(whole).map(|number| real.accumulate(number)).is_some()
            }
            _ => false,
        }
    }

    fn value(&self) -> Value {
        match self {
            Total::Int(total) => (*total).into(),
            Total::Float(total) => total.total().into(),
            Total::Complex(real, imaginary) => Complex::new(real.total(), imaginary.total()).into_value(),
            Total::Object(total) => total.clone(),
        }
    }
}

/// The sum, if all the items are unboxed numbers.
fn plain_sum(items: &[Value], start: &Value) -> Option<Value> {
    let mut total = Total::of(start.clone(), None);
    for item in items {
        if !total.add(item) {
            total = Total::of(quick::binary(BinaryOp::Add, &total.value(), item)?, Some(&total));
        }
    }
    Some(total.value())
}

struct Iterables;

#[functions]
impl Iterables {
    /// Returns the number of items in a container.
    fn len(obj: &Value) -> Outcome {
        ops::len(obj)
    }

    /// Returns an iterator. With a sentinel, it calls the object until that is the result.
    fn iter(object: &Value, sentinel: Option<Value>) -> Outcome {
        match sentinel {
            None => ops::iter(object),
            Some(sentinel) if ops::is_callable(object) => ready(CallableIterator::over(object.clone(), sentinel)),
            Some(_) => bail!(TypeError, "iter(v, w): v must be callable"),
        }
    }

    /// Returns the iterator's next item. At the end it returns the default, or else raises StopIteration.
    fn next(iterator: &Value, default: Option<Value>) -> Outcome {
        match default {
            None => ops::stop_if_exhausted(advance(iterator)),
            Some(default) => advance(iterator).after(|result| item_or_end(result).map(|item| item.unwrap_or(default))),
        }
    }

    /// Tells whether every item is true.
    fn all(iterable: &Value) -> Outcome {
        find_truth(iterable, false)
    }

    /// Tells whether some item is true.
    fn any(iterable: &Value) -> Outcome {
        find_truth(iterable, true)
    }

    /// Returns the smallest item of an iterable, or the smallest argument. It takes key and default.
    fn min(args: Args) -> Outcome {
        extreme(CompareOp::Less, args)
    }

    /// Returns the largest item of an iterable, or the largest argument. It takes key and default.
    fn max(args: Args) -> Outcome {
        extreme(CompareOp::Greater, args)
    }

    /// Returns a new list of the items in ascending order. Equal items keep their order.
    #[signature("iterable, /, *, key=None, reverse=False")]
    fn sorted(args: Args) -> Outcome {
        let [iterable] = args.positional() else {
            bail!(TypeError, "sorted expected 1 argument, got {}", args.positional().len());
        };
        let (mut key, mut reverse) = (None, false);
        for (name, value) in args.keywords() {
            match name.as_ascii() {
                Some("key") => key = value.clone().unless_none(),
                Some("reverse") => reverse = ops::is_true(value)?,
                _ => return Err(crate::vm::unknown_keyword(&"sort", name, &["key", "reverse"])),
            }
        }
        iterators::collect(iterable, move |items| {
            let sorted = List::new(items);
            list::sort(&sorted, key, reverse).then(|_| sorted)
        })
    }

    /// Returns start plus all the items.
    #[signature("iterable, /, start=0")]
    fn sum(iterable: &Value, start: Option<Value>) -> Outcome {
        let start = start.unwrap_or(0.into());
        match start.kind() {
            Some(Kind::Str) => bail!(TypeError, "sum() can't sum strings [use ''.join(seq) instead]"),
            Some(Kind::Bytes) => bail!(TypeError, "sum() can't sum bytes [use b''.join(seq) instead]"),
            Some(Kind::ByteArray) => bail!(TypeError, "sum() can't sum bytearray [use b''.join(seq) instead]"),
            _ => {}
        }
        if let (Some(bytes), Some(start)) = (iterable.exact::<crate::types::bytes::Bytes>(), start.as_small_int()) {
            return ready(bytes.data.iter().fold(start, |total, &byte| total + i64::from(byte)));
        }
        if is_plain_sequence(iterable)
            && let Some(total) = sequence::with_items(iterable, |items| plain_sum(items, &start))
        {
            return ready(total);
        }
        let iterable = iterable.clone();
        spawn(async move {
            let (iterator, mut total) = (ops::iter(&iterable)?.await?, Total::of(start, None));
            while let Some(item) = ops::next_refused(&iterator, |item| total.add(item)).await? {
                total = Total::of(ops::binary(BinaryOp::Add, &total.value(), &item)?.await?, Some(&total));
            }
            ready(total.value())
        })
    }
}
