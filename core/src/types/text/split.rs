//! Cutting text into parts, and trimming its ends.

use std::ops::Range;

use super::search::described;
use super::{Search, Text};
use crate::prelude::*;
use crate::types::str::{Unit, unicode};
use crate::with_units;

#[inline]
pub(super) fn is_blank(unit: u32, is_str: bool) -> bool {
    !(33..0x85).contains(&unit) && (matches!(unit, 9..=13 | 32) || is_str && unicode::is_space(unit))
}

fn is_line_break(unit: u32, is_str: bool) -> bool {
    matches!(unit, 10 | 13) || is_str && matches!(unit, 11 | 12 | 0x1c..=0x1e | 0x85 | 0x2028 | 0x2029)
}

fn line_length<U: Unit>(units: &[U], is_str: bool) -> Option<usize> {
    units.iter().position(|&unit| !(0x20..0x85).contains(&unit.into()) && is_line_break(unit.into(), is_str))
}

#[inline]
fn add_part(parts: &mut Vec<Value>, text: &Text, range: Range<usize>) -> PyResult<()> {
    parts.push(text.piece(range));
    runtime::poll()
}

fn split_words<U: Unit>(units: &[U], text: &Text, limit: usize, parts: &mut Vec<Value>) -> PyResult<()> {
    let (is_str, mut end) = (text.is_str(), 0);
    let blank = |unit: &U| is_blank((*unit).into(), is_str);
    while let Some(start) = units[end..].iter().position(|unit| !blank(unit)).map(|gap| end + gap) {
        let length = if parts.len() < limit { units[start..].iter().position(blank) } else { None };
        end = length.map_or(units.len(), |length| start + length);
        add_part(parts, text, start..end)?;
    }
    Ok(())
}

fn split_words_backwards(text: &Text, limit: usize, parts: &mut Vec<Value>) -> PyResult<()> {
    let (units, mut start) = (text.units(), text.len());
    let last = |end, blank| units.slice(0..end).iter().rposition(|unit| is_blank(unit, text.is_str()) == blank);
    while let Some(end) = last(start, false).map(|at| at + 1) {
        start = if parts.len() < limit { last(end, true).map_or(0, |at| at + 1) } else { 0 };
        add_part(parts, text, start..end)?;
    }
    Ok(())
}

fn separator<'a>(this: &Value, sep: &'a Value, demand: &str) -> PyResult<Text<'a>> {
    let sep = Text::operand(this, sep, demand)?;
    if sep.len() == 0 {
        bail!(ValueError, "empty separator");
    }
    Ok(sep)
}

fn split(this: &Value, sep: Option<&Value>, limit: Option<i64>, backwards: bool) -> PyResult<Ref<List>> {
    let sep = sep.map(|sep| separator(this, sep, "must be str or None")).transpose()?;
    let limit = limit.and_then(|limit| usize::try_from(limit).ok()).unwrap_or(usize::MAX);
    let (text, mut parts) = (Text::of(this), Vec::with_capacity(8));
    if let Some(sep) = sep {
        let (search, length, mut rest) = (Search::new(text.units(), sep.units()), sep.len(), 0..text.len());
        while parts.len() < limit
            && let Some(at) = if backwards { search.last(rest.clone()) } else { search.first(rest.clone()) }
        {
            let (before, after) = (rest.start..at, at + length..rest.end);
            let part;
            (part, rest) = if backwards { (after, before) } else { (before, after) };
            add_part(&mut parts, &text, part)?;
        }
        parts.push(text.piece(rest));
    } else if backwards {
        split_words_backwards(&text, limit, &mut parts)?;
    } else {
        with_units!(text.units(), |units| split_words(units, &text, limit, &mut parts))?;
    }
    if backwards {
        parts.reverse();
    }
    Ok(List::new(parts))
}

fn partition(this: &Value, given: &Value, backwards: bool) -> PyResult<Ref<Tuple>> {
    let sep = separator(this, given, "must be str")?;
    let text = Text::of(this);
    let (search, length) = (Search::new(text.units(), sep.units()), text.len());
    let found = if backwards { search.last(0..length) } else { search.first(0..length) };
    let missing = if backwards { 0..0 } else { length..length };
    let middle = found.map_or(missing, |at| at..at + sep.len());
    let is_shared = found.is_some() && !matches!(text, Text::Array(_));
    let sep = if is_shared { given.clone() } else { text.piece(middle.clone()) };
    let mut parts = [text.piece(0..middle.start), sep, text.piece(middle.end..length)].into_iter();
    Ok(Tuple::from_fn(3, |_| parts.next().unwrap_or_default()))
}

fn strip(this: &Value, chars: Option<&Value>, left: bool, right: bool) -> PyResult {
    let chars = match chars {
        Some(chars) if this.is_a::<Str>() && !chars.is_a::<Str>() => {
            let side = if left == right {
                ""
            } else if left {
                "l"
            } else {
                "r"
            };
            bail!(TypeError, "{side}strip arg must be None or str")
        }
        _ => chars.map(|chars| Text::operand(this, chars, "")).transpose()?,
    };
    let text = Text::of(this);
    let (units, chars, is_str) = (text.units(), chars.as_ref().map(Text::units), text.is_str());
    let goes = |index| {
        units.get(index).is_some_and(|unit| match chars {
            Some(chars) => chars.iter().any(|other| other == unit),
            None => is_blank(unit, is_str),
        })
    };
    let mut kept = 0..units.len();
    while left && goes(kept.start) {
        kept.start += 1;
    }
    while right && !kept.is_empty() && goes(kept.end - 1) {
        kept.end -= 1;
    }
    Ok(text.piece(kept))
}

fn remove_affix(this: &Value, affix: &Value, at_end: bool) -> PyResult {
    if this.is_a::<Str>() && !affix.is_a::<Str>() {
        let which = if at_end { "suffix" } else { "prefix" };
        bail!(TypeError, "remove{which}() argument must be str, not {}", described(affix));
    }
    let (affix, text) = (Text::operand(this, affix, "")?, Text::of(this));
    Ok(match text.len().checked_sub(affix.len()) {
        Some(rest) if at_end && text.units().has_at(rest, affix.units()) => text.piece(0..rest),
        Some(_) if !at_end && text.units().has_at(0, affix.units()) => text.piece(affix.len()..text.len()),
        _ => text.whole(),
    })
}

struct Splitting;

#[methods]
impl Splitting {
    /// Gives a list of the parts between separators, or between runs of whitespace.
    #[signature("sep=None, maxsplit=-1")]
    fn split(this: &Value, sep: Option<&Value>, maxsplit: Option<i64>) -> PyResult<Ref<List>> {
        split(this, sep, maxsplit, false)
    }

    /// Is like split, but counts maxsplit from the end.
    #[signature("sep=None, maxsplit=-1")]
    fn rsplit(this: &Value, sep: Option<&Value>, maxsplit: Option<i64>) -> PyResult<Ref<List>> {
        split(this, sep, maxsplit, true)
    }

    /// Gives a list of the lines, without their line breaks unless keepends is true.
    #[signature("keepends=False")]
    fn splitlines(this: &Value, keepends: Option<bool>) -> PyResult<Ref<List>> {
        let (text, mut parts, mut start) = (Text::of(this), Vec::new(), 0);
        let (units, is_str) = (text.units(), text.is_str());
        while start < units.len() {
            let length = with_units!(units, |units| line_length(&units[start..], is_str));
            let end = length.map_or(units.len(), |length| start + length);
            let is_pair = units.get(end) == Some(13) && units.get(end + 1) == Some(10);
            let next = (end + 1 + usize::from(is_pair)).min(units.len());
            add_part(&mut parts, &text, start..if keepends == Some(true) { next } else { end })?;
            start = next;
        }
        Ok(List::new(parts))
    }

    /// Gives what comes before the first separator, the separator, and what follows it.
    fn partition(this: &Value, sep: &Value) -> PyResult<Ref<Tuple>> {
        partition(this, sep, false)
    }

    /// Gives what comes before the last separator, the separator, and what follows it.
    fn rpartition(this: &Value, sep: &Value) -> PyResult<Ref<Tuple>> {
        partition(this, sep, true)
    }

    /// Gives a copy without whitespace, or any of chars, at either end.
    #[signature("chars=None, /")]
    fn strip(this: &Value, chars: Option<&Value>) -> PyResult {
        strip(this, chars, true, true)
    }

    /// Gives a copy without whitespace, or any of chars, at the start.
    #[signature("chars=None, /")]
    fn lstrip(this: &Value, chars: Option<&Value>) -> PyResult {
        strip(this, chars, true, false)
    }

    /// Gives a copy without whitespace, or any of chars, at the end.
    #[signature("chars=None, /")]
    fn rstrip(this: &Value, chars: Option<&Value>) -> PyResult {
        strip(this, chars, false, true)
    }

    /// Gives a copy without the prefix, if it starts with it.
    fn removeprefix(this: &Value, prefix: &Value) -> PyResult {
        remove_affix(this, prefix, false)
    }

    /// Gives a copy without the suffix, if it ends with it.
    fn removesuffix(this: &Value, suffix: &Value) -> PyResult {
        remove_affix(this, suffix, true)
    }
}
