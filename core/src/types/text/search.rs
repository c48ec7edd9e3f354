//! Finding one text in another.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use memchr::memmem;

use super::Text;
use crate::prelude::*;
use crate::types::buffer::is_bytes_like;
use crate::types::bytes::to_byte;
use crate::types::slice::slice_index;
use crate::types::str::Units;

/// A short needle is first looked for this near, which is quicker than preparing a search.
const NEARBY: usize = 40;

/// Text of any width is searched as bytes, and a match counts if it starts on a unit.
pub(crate) struct Search<'a> {
    haystack: &'a [u8],
    /// As wide as the haystack. `None` if it was wider, and so cannot occur.
    needle: Option<Cow<'a, [u8]>>,
    shift: u32,
    finder: OnceCell<Box<memmem::Finder<'static>>>,
}

fn widen(needle: Units, width: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(needle.len() * width);
    for unit in needle.iter() {
        if width == 2 { bytes.extend((unit as u16).to_ne_bytes()) } else { bytes.extend(unit.to_ne_bytes()) }
    }
    bytes
}

/// Knuth, Morris and Pratt's search, over units that are fetched by index. Counts those before the first match's last.
fn scan(length: usize, at: &dyn Fn(usize) -> u32, needle: &[u32]) -> Option<usize> {
    let mut borders = vec![0; needle.len()];
    let extend = |borders: &[usize], mut matched: usize, unit: u32| {
        while matched > 0 && needle[matched] != unit {
            matched = borders[matched - 1];
        }
        matched + usize::from(needle[matched] == unit)
    };
    for index in 1..needle.len() {
        borders[index] = extend(&borders, borders[index - 1], needle[index]);
    }
    let mut matched = 0;
    (0..length).position(|index| {
        matched = extend(&borders, matched, at(index));
        matched == needle.len()
    })
}

impl<'a> Search<'a> {
    /// The needle is as narrow as it can be, as a string's units are.
    pub fn new(haystack: Units<'a>, needle: Units<'a>) -> Search<'a> {
        let width = haystack.width();
        let needle = match needle.width() {
            same if same == width => Some(Cow::Borrowed(needle.as_bytes())),
            other => (other < width).then(|| Cow::Owned(widen(needle, width))),
        };
        Search { haystack: haystack.as_bytes(), needle, shift: width.trailing_zeros(), finder: OnceCell::new() }
    }

    fn first_in_bytes(&self, haystack: &[u8], needle: &[u8]) -> Option<usize> {
        let Some((&head, tail)) = needle.split_first() else { return Some(0) };
        let positions = haystack.len().checked_sub(tail.len())?;
        let near = if tail.len() < NEARBY { positions.min(NEARBY) } else { 0 };
        for (at, &byte) in haystack[..near].iter().enumerate() {
            if byte == head && tail.iter().zip(&haystack[at + 1..]).all(|(left, right)| left == right) {
                return Some(at);
            }
        }
        let found = match tail {
            _ if near == positions => None,
            [] => memchr::memchr(head, &haystack[near..]),
            _ => self.finder.get_or_init(|| Box::new(memmem::Finder::new(needle).into_owned())).find(&haystack[near..]),
        };
        found.map(|at| near + at)
    }

    /// Where the first match within the range starts.
    pub fn first(&self, range: Range<usize>) -> Option<usize> {
        let (needle, mut start) = (self.needle.as_ref()?, range.start << self.shift);
        loop {
            start += self.first_in_bytes(self.haystack.get(start..range.end << self.shift)?, needle)?;
            if start.trailing_zeros() >= self.shift {
                return Some(start >> self.shift);
            }
            start += 1;
            if needle.len() > NEARBY {
                return self.by_units(needle, (start >> self.shift)..range.end, false);
            }
        }
    }

    /// For a long needle that has matched across units: to try again after each such match could be quadratic.
    #[cold]
    fn by_units(&self, needle: &[u8], range: Range<usize>, backwards: bool) -> Option<usize> {
        let unit = |bytes: &[u8], index: usize| {
            bytes[index << self.shift..(index + 1) << self.shift]
                .iter()
                .fold(0, |unit, &byte| unit << 8 | u32::from(byte))
        };
        let length = needle.len() >> self.shift;
        let place = |index, span: &Range<usize>| if backwards { span.end - 1 - index } else { span.start + index };
        let needle: Vec<u32> = (0..length).map(|index| unit(needle, place(index, &(0..length)))).collect();
        let last = scan(range.len(), &|index| unit(self.haystack, place(index, &range)), &needle)?;
        Some(place(if backwards { last } else { last + 1 - length }, &range))
    }

    pub fn last(&self, range: Range<usize>) -> Option<usize> {
        let (needle, start, mut end) = (self.needle.as_ref()?, range.start << self.shift, range.end << self.shift);
        loop {
            let haystack = self.haystack.get(start..end)?;
            let found = match **needle {
                [byte] => memchr::memrchr(byte, haystack)?,
                _ => memmem::rfind(haystack, needle)?,
            };
            if found.trailing_zeros() >= self.shift {
                return Some((start + found) >> self.shift);
            }
            end = start + found + needle.len() - 1;
            if needle.len() > NEARBY {
                return self.by_units(needle, range.start..end >> self.shift, true);
            }
        }
    }

    /// How many matches do not overlap, up to `limit`.
    pub fn count(&self, mut range: Range<usize>, limit: usize) -> usize {
        let Some(needle) = &self.needle else { return 0 };
        match **needle {
            [] => (range.len() + 1).min(limit),
            [byte] if limit >= range.len() => self.haystack[range].iter().filter(|&&other| other == byte).count(),
            _ => {
                let mut count = 0;
                while count < limit
                    && let Some(at) = self.first(range.clone())
                {
                    range.start = at + (needle.len() >> self.shift);
                    count += 1;
                }
                count
            }
        }
    }
}

impl Obj<Str> {
    pub fn find_text(&self, needle: &Obj<Str>) -> Option<usize> {
        if needle.len() == 1 && self.len() <= NEARBY {
            let wanted = needle.at(0);
            #[allow(clippy::useless_conversion)] // One of the widths is `u32` already.
            return crate::with_units!(self.units(), |units| units.iter().position(|&unit| u32::from(unit) == wanted));
        }
        Search::new(self.units(), needle.units()).first(0..self.len())
    }
}

/// A method's `start` and `end`.
#[derive(Clone, Copy)]
struct Window(i64, i64);

impl Window {
    #[inline]
    fn new(start: Option<&Value>, end: Option<&Value>) -> PyResult<Window> {
        let start = start.map_or(Ok(None), slice_index)?.unwrap_or(0);
        Ok(Window(start, end.map_or(Ok(None), slice_index)?.unwrap_or(i64::MAX)))
    }

    /// `None` if it starts after its end, where not even empty text is found.
    fn within(self, length: usize) -> Option<Range<usize>> {
        let resolve = |index: i64| if index < 0 { (index + length as i64).max(0) } else { index };
        let (start, end) = (resolve(self.0), resolve(self.1).min(length as i64));
        (start <= end).then_some(start as usize..end as usize)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Query {
    Find,
    FindLast,
    Index,
    IndexLast,
    Count,
}

fn needle_for<'a>(this: &Value, sub: &'a Value, query: Query) -> PyResult<Text<'a>> {
    if this.is_a::<Str>() {
        let name = ["find", "rfind", "index", "rindex", "count"][query as usize];
        let needle = sub.downcast().map(Text::Str);
        needle.ok_or_else(|| error!(TypeError, "{name}() argument 1 must be str, not {}", described(sub)))
    } else if is_bytes_like(sub) {
        Text::bytes_like(sub)
    } else if ops::has_index(sub) {
        Ok(Text::Copied(vec![to_byte(sub)?]))
    } else {
        bail!(TypeError, "argument should be integer or bytes-like object, not '{}'", sub.class())
    }
}

/// As messages about a wrong argument name it.
pub(crate) fn described(value: &Value) -> String {
    if value.is_none() { "None".into() } else { value.class().to_string() }
}

fn answer(query: Query, this: &Value, sub: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<i64> {
    let (needle, window) = (needle_for(this, sub, query)?, Window::new(start, end)?);
    let text = Text::of(this);
    let search = Search::new(text.units(), needle.units());
    let found = window.within(text.len()).and_then(|range| match query {
        Query::Find | Query::Index => search.first(range),
        Query::FindLast | Query::IndexLast => search.last(range),
        Query::Count => Some(search.count(range, usize::MAX)),
    });
    match (found, query) {
        (Some(found), _) => Ok(found as i64),
        (None, Query::Count) => Ok(0),
        (None, Query::Find | Query::FindLast) => Ok(-1),
        (None, _) => bail!(ValueError, "{} not found", if text.is_str() { "substring" } else { "subsection" }),
    }
}

fn has_affix(this: &Value, affix: &Value, window: Window, at_end: bool) -> PyResult<bool> {
    if let (Some(text), Some(affix), Window(0, i64::MAX)) = (this.downcast::<Str>(), affix.downcast::<Str>(), window) {
        let start = if at_end { text.len().saturating_sub(affix.len()) } else { 0 };
        return Ok(text.units().has_at(start, affix.units()));
    }
    let (name, is_str) = (if at_end { "endswith" } else { "startswith" }, this.is_a::<Str>());
    let choices = affix.downcast::<Tuple>().map(Obj::<Tuple>::items);
    for choice in choices.unwrap_or(std::slice::from_ref(affix)) {
        let class = || choice.class();
        let choice = match choice.downcast() {
            Some(choice) if is_str => Text::Str(choice),
            _ if !is_str && (choices.is_some() || is_bytes_like(choice)) => Text::bytes_like(choice)?,
            _ if choices.is_some() => bail!(TypeError, "tuple for {name} must only contain str, not {}", class()),
            _ => {
                let kind = if is_str { "str" } else { "bytes" };
                bail!(TypeError, "{name} first arg must be {kind} or a tuple of {kind}, not {}", class())
            }
        };
        let text = Text::of(this);
        let (units, choice) = (text.units(), choice.units());
        if let Some(range) = window.within(units.len()).filter(|range| range.len() >= choice.len())
            && units.has_at(if at_end { range.end - choice.len() } else { range.start }, choice)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Searching;

#[methods]
impl Searching {
    /// Gives the index where sub first occurs, or -1.
    fn find(this: &Value, sub: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<i64> {
        answer(Query::Find, this, sub, start, end)
    }

    /// Gives the index where sub last occurs, or -1.
    fn rfind(this: &Value, sub: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<i64> {
        answer(Query::FindLast, this, sub, start, end)
    }

    /// Gives the index where sub first occurs, or raises ValueError.
    fn index(this: &Value, sub: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<i64> {
        answer(Query::Index, this, sub, start, end)
    }

    /// Gives the index where sub last occurs, or raises ValueError.
    fn rindex(this: &Value, sub: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<i64> {
        answer(Query::IndexLast, this, sub, start, end)
    }

    /// Counts the occurrences of sub that do not overlap.
    fn count(this: &Value, sub: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<i64> {
        answer(Query::Count, this, sub, start, end)
    }

    /// Tells whether it starts with the prefix, or with one of a tuple of them.
    fn startswith(this: &Value, prefix: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<bool> {
        has_affix(this, prefix, Window::new(start, end)?, false)
    }

    /// Tells whether it ends with the suffix, or with one of a tuple of them.
    fn endswith(this: &Value, suffix: &Value, start: Option<&Value>, end: Option<&Value>) -> PyResult<bool> {
        has_affix(this, suffix, Window::new(start, end)?, true)
    }

    fn __contains__(this: &Value, key: &Value) -> PyResult<bool> {
        if let (Some(text), Some(key)) = (this.downcast::<Str>(), key.downcast()) {
            return Ok(text.find_text(key).is_some());
        }
        let needle = if !this.is_a::<Str>() && ops::has_index(key) {
            Text::Copied(vec![to_byte(key)?])
        } else {
            Text::operand(this, key, "'in <string>' requires string as left operand")?
        };
        let text = Text::of(this);
        Ok(Search::new(text.units(), needle.units()).first(0..text.len()).is_some())
    }
}
