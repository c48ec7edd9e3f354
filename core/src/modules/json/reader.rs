//! From JSON to values.

use super::{ESCAPES, text_argument};
use crate::object::raise_new;
use crate::prelude::*;
use crate::types::float::Float;
use crate::types::str::Units;

#[derive(Trace)]
pub struct Scanner {
    is_strict: bool,
    object_hook: Value,
    pairs_hook: Value,
    parse_float: Value,
    parse_int: Value,
    parse_constant: Value,
}

class! { Scanner { name: "Scanner", module: "_json", doc: "Reads one JSON value.", methods: &[METHODS] } }

#[methods]
impl Obj<Scanner> {
    #[signature("context")]
    fn __new__(class: &Class, context: &Value) -> PyResult<Ref<Scanner>> {
        let option = |name| ops::get_attr(context, Str::intern(name)).wait();
        Scanner {
            is_strict: ops::is_true(&option("strict")?)?,
            object_hook: option("object_hook")?,
            pairs_hook: option("object_pairs_hook")?,
            parse_float: option("parse_float")?,
            parse_int: option("parse_int")?,
            parse_constant: option("parse_constant")?,
        }
        .into_instance_of(class)
    }

    #[signature("string, idx")]
    fn __call__(&self, text: &Value, start: i64) -> PyResult<Ref<Tuple>> {
        if start < 0 {
            bail!(ValueError, "idx cannot be negative");
        }
        let mut cursor = Cursor::new(text_argument(text)?, start);
        let value = self.value(&mut cursor, &RecentKeys::default())?;
        Ok(Tuple::pair(value, cursor.position))
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Reads the string whose opening quote is just before end. Returns it and the position after it.
    fn scanstring(string: &Value, end: i64, strict: Option<bool>) -> PyResult<Ref<Tuple>> {
        let text = text_argument(string)?;
        if !(0..=text.len() as i64).contains(&end) {
            bail!(ValueError, "end is out of bounds");
        }
        let mut cursor = Cursor::new(text, end);
        Ok(Tuple::pair(cursor.string(strict.unwrap_or(true))?, cursor.position))
    }
}

struct Cursor<'a> {
    text: &'a Obj<Str>,
    units: Units<'a>,
    position: usize,
}

impl Cursor<'_> {
    fn new(text: &Obj<Str>, position: i64) -> Cursor<'_> {
        Cursor { text, units: text.units(), position: position.min(i32::MAX.into()) as usize }
    }

    /// Only ASCII has a meaning in JSON, so all the rest is one byte. Past the end there are zeros.
    #[inline(always)]
    fn at(&self, position: usize) -> u8 {
        match self.units {
            Units::One(bytes) => bytes.get(position).copied().unwrap_or(0),
            _ if position < self.text.len() => self.text.at(position).min(0xff) as u8,
            _ => 0,
        }
    }

    #[inline(always)]
    fn skip(&mut self, test: impl Fn(u8) -> bool) {
        let mut position = self.position;
        match self.units {
            Units::One(bytes) => {
                while bytes.get(position).is_some_and(|&byte| test(byte)) {
                    position += 1;
                }
            }
            _ => {
                while test(self.at(position)) {
                    position += 1;
                }
            }
        }
        self.position = position;
    }

    /// Skips white space, and then the byte if it is there.
    #[inline]
    fn take(&mut self, byte: u8) -> bool {
        self.skip_space();
        let is_there = self.at(self.position) == byte;
        self.position += usize::from(is_there);
        is_there
    }

    #[inline]
    fn skip_space(&mut self) {
        self.skip(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'));
    }

    fn take_word(&mut self, word: &str) -> bool {
        let is_there = word.bytes().zip(self.position..).all(|(byte, position)| self.at(position) == byte);
        self.position += if is_there { word.len() } else { 0 };
        is_there
    }

    #[cold]
    fn fail(&self, message: &str, position: i64) -> Raised {
        let class = crate::import::attribute("json.decoder", "JSONDecodeError").wait();
        match class.and_then(|class| call(&class, &[message.into(), self.text.into(), position.into()]).wait()) {
            Ok(error) => error.into_ref().map_or_else(|_| error!(ValueError, "{message}"), crate::object::raise),
            Err(raised) => raised,
        }
    }

    /// The four hex digits after the `u` at this position.
    fn code_unit(&self, position: usize) -> PyResult<u32> {
        (position + 1..position + 5)
            .try_fold(0, |unit, at| Some(unit << 4 | char::from(self.at(at)).to_digit(16)?))
            .ok_or_else(|| self.fail("Invalid \\uXXXX escape", position as i64))
    }

    /// From just after the opening quote.
    fn string(&mut self, is_strict: bool) -> PyResult<Ref<Str>> {
        let start = self.position;
        self.skip(|byte| byte >= b' ' && byte != b'"' && byte != b'\\');
        if self.at(self.position) == b'"' {
            self.position += 1;
            return Ok(self.text.substring(start..self.position - 1));
        }
        let (mut out, mut at) = (StrBuilder::new(), start);
        while at < self.text.len() {
            let (character, length) = match (self.at(at), self.at(at + 1)) {
                (b'"', _) => {
                    self.position = at + 1;
                    return Ok(out.finish());
                }
                (b'\\', _) if at + 1 == self.text.len() => break,
                (b'\\', b'u') => {
                    let first = self.code_unit(at + 1)?;
                    let may_pair = first >> 10 == 0x36 && self.at(at + 6) == b'\\' && self.at(at + 7) == b'u';
                    match if may_pair { self.code_unit(at + 7)? } else { 0 } {
                        second @ 0xdc00..0xe000 => (0x10000 + ((first & 0x3ff) << 10 | second & 0x3ff), 12),
                        _ => (first, 6),
                    }
                }
                (b'\\', b'/') => (b'/'.into(), 2),
                (b'\\', letter) => match ESCAPES.iter().find(|escape| escape.0 == letter) {
                    Some(escape) => (escape.1.into(), 2),
                    None => return Err(self.fail("Invalid \\escape", at as i64)),
                },
                (..b' ', _) if is_strict => return Err(self.fail("Invalid control character at", at as i64)),
                _ => (self.text.at(at), 1),
            };
            out.push(character);
            at += length;
        }
        Err(self.fail("Unterminated string starting at", start as i64 - 1))
    }

    /// After an item: whether another follows. `kind` is "object" or "array".
    fn has_more(&mut self, closer: u8, kind: &str) -> PyResult<bool> {
        if self.take(closer) {
            return Ok(false);
        } else if !self.take(b',') {
            return Err(self.fail("Expecting ',' delimiter", self.position as i64));
        }
        let comma = self.position as i64 - 1;
        if self.take(closer) {
            return Err(self.fail(&format!("Illegal trailing comma before end of {kind}"), comma));
        }
        runtime::poll().map(|()| true)
    }
}

/// An array or an object whose end is still to come.
enum Open {
    Array(Vec<Value>),
    Object { dict: Ref<Dict>, pairs: Vec<Value>, key: Ref<Str> },
}

/// By their hashes. It lets equal keys share one string.
type RecentKeys = [Var<Option<Ref<Str>>>; 32];

/// Reads a key and its colon.
fn read_key(cursor: &mut Cursor, keys: &RecentKeys, is_strict: bool) -> PyResult<Ref<Str>> {
    if !cursor.take(b'"') {
        return Err(cursor.fail("Expecting property name enclosed in double quotes", cursor.position as i64));
    }
    let key = cursor.string(is_strict)?;
    let known = &keys[key.hash() as usize % keys.len()];
    let key = known.take().filter(|known| known.equals(&key)).unwrap_or(key);
    known.set(Some(key.clone()));
    if !cursor.take(b':') {
        return Err(cursor.fail("Expecting ':' delimiter", cursor.position as i64));
    }
    cursor.skip_space();
    Ok(key)
}

impl Scanner {
    fn value(&self, cursor: &mut Cursor, keys: &RecentKeys) -> PyResult {
        let mut open = Vec::new();
        loop {
            if open.len() > super::DEEPEST {
                return Err(runtime::too_deep(" while decoding a JSON document"));
            }
            let first = cursor.at(cursor.position);
            cursor.position += usize::from(matches!(first, b'"' | b'[' | b'{'));
            let mut value = match first {
                b'"' => cursor.string(self.is_strict)?.into(),
                b'[' if cursor.take(b']') => List::new(Vec::new()).into(),
                b'{' if cursor.take(b'}') => self.object(Dict::new(), Vec::new())?,
                b'[' => {
                    open.push(Open::Array(Vec::new()));
                    continue;
                }
                b'{' => {
                    let key = read_key(cursor, keys, self.is_strict)?;
                    open.push(Open::Object { dict: Dict::with_room(8), pairs: Vec::new(), key });
                    continue;
                }
                _ => self.atom(cursor)?,
            };
            loop {
                value = match open.last_mut() {
                    None => return Ok(value),
                    Some(Open::Array(items)) => {
                        items.push(value);
                        if cursor.has_more(b']', "array")? {
                            break;
                        }
                        List::new(std::mem::take(items)).into()
                    }
                    Some(Open::Object { dict, pairs, key }) => {
                        if self.pairs_hook.is_none() {
                            dict.set_str(key, value)
                        } else {
                            pairs.push(Tuple::pair(key.clone(), value).into())
                        }
                        if cursor.has_more(b'}', "object")? {
                            *key = read_key(cursor, keys, self.is_strict)?;
                            break;
                        }
                        self.object(dict.clone(), std::mem::take(pairs))?
                    }
                };
                open.pop();
            }
        }
    }

    fn object(&self, dict: Ref<Dict>, pairs: Vec<Value>) -> PyResult {
        match (self.pairs_hook.is_none(), self.object_hook.is_none()) {
            (false, _) => call(&self.pairs_hook, &[List::new(pairs).into()]).wait(),
            (_, false) => call(&self.object_hook, &[dict.into()]).wait(),
            _ => Ok(dict.into()),
        }
    }

    #[inline(never)]
    fn atom(&self, cursor: &mut Cursor) -> PyResult {
        let start = cursor.position;
        let digits = start + usize::from(cursor.at(start) == b'-');
        if cursor.at(digits).is_ascii_digit() {
            return self.number(cursor, digits);
        }
        for (word, value) in [("null", Value::NONE), ("true", Value::TRUE), ("false", Value::FALSE)] {
            if cursor.take_word(word) {
                return Ok(value);
            }
        }
        match ["NaN", "Infinity", "-Infinity"].into_iter().find(|word| cursor.take_word(word)) {
            Some(word) => call(&self.parse_constant, &[word.into()]).wait(),
            None => Err(raise_new(exc::StopIteration(), &[start.into()])),
        }
    }

    /// `digits` is where they start, after any sign.
    fn number(&self, cursor: &mut Cursor, digits: usize) -> PyResult {
        let start = std::mem::replace(&mut cursor.position, digits + 1);
        if cursor.at(digits) != b'0' {
            cursor.skip(|byte| byte.is_ascii_digit());
        }
        let whole_end = cursor.position;
        for marker in *b".e" {
            let next = cursor.position + 1;
            let first = next + usize::from(marker == b'e' && matches!(cursor.at(next), b'+' | b'-'));
            if cursor.at(cursor.position).to_ascii_lowercase() == marker && cursor.at(first).is_ascii_digit() {
                cursor.position = first;
                cursor.skip(|byte| byte.is_ascii_digit());
            }
        }
        let is_whole = cursor.position == whole_end;
        if is_whole && whole_end - digits <= 18 && self.parse_int.is(&BigInt::class().as_value()) {
            let magnitude = (digits..whole_end).fold(0, |number, at| number * 10 + i64::from(cursor.at(at) - b'0'));
            return Ok(if digits > start { -magnitude } else { magnitude }.into());
        }
        let text = cursor.text.substring(start..cursor.position);
        if !is_whole
            && self.parse_float.is(&Float::class().as_value())
            && let Ok(number) = text.to_str().parse::<f64>()
        {
            return Ok(number.into());
        }
        call(if is_whole { &self.parse_int } else { &self.parse_float }, &[text.into()]).wait()
    }
}
