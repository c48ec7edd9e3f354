//! From values to JSON.

use super::{ESCAPES, text_argument};
use crate::format::number;
use crate::object::{Native, reraise};
use crate::prelude::*;
use crate::types::dict::Part;
use crate::types::str::Units;
use crate::types::{float, int, list, sequence};

fn push_unit(out: &mut StrBuilder, unit: u32) {
    let digit = |shift: u32| b"0123456789abcdef"[(unit >> shift & 15) as usize];
    out.push_units(Units::One(&[b'\\', b'u', digit(12), digit(8), digit(4), digit(0)]));
}

fn push_quoted(out: &mut StrBuilder, text: &Obj<Str>, ascii_only: bool) {
    let is_plain =
        |character| character >= 0x20 && character != 0x22 && character != 0x5c && !(ascii_only && character > 0x7e);
    out.push(b'"');
    if matches!(text.units(), Units::One(bytes) if bytes.iter().all(|&byte| is_plain(byte.into()))) {
        out.push_text(text);
    } else {
        for character in text.code_points() {
            if is_plain(character) {
                out.push(character);
            } else if let Some(&(letter, _)) = ESCAPES.iter().find(|escape| character == escape.1.into()) {
                out.push_units(Units::One(&[b'\\', letter]));
            } else if let Some(bits) = character.checked_sub(0x10000) {
                push_unit(out, 0xd800 | bits >> 10);
                push_unit(out, 0xdc00 | bits & 0x3ff);
            } else {
                push_unit(out, character);
            }
        }
    }
    out.push(b'"');
}

fn quoted(text: &Value, ascii_only: bool) -> PyResult<StrBuilder> {
    let mut out = StrBuilder::new();
    push_quoted(&mut out, text_argument(text)?, ascii_only);
    Ok(out)
}

struct Functions;

#[functions]
impl Functions {
    /// Returns the string as JSON.
    fn encode_basestring(string: &Value) -> PyResult<StrBuilder> {
        quoted(string, false)
    }

    /// Returns the string as JSON that is all ASCII.
    fn encode_basestring_ascii(string: &Value) -> PyResult<StrBuilder> {
        quoted(string, true)
    }
}

#[derive(Trace)]
pub struct Encoder {
    checks_cycles: bool,
    default: Value,
    quote: Value,
    /// If `quote` is one of ours, whether it keeps to ASCII.
    ascii_only: Option<bool>,
    indent: Option<Ref<Str>>,
    key_separator: Ref<Str>,
    item_separator: Ref<Str>,
    sorts_keys: bool,
    skips_keys: bool,
    allows_nan: bool,
}

class! { Encoder { name: "Encoder", module: "_json", doc: "Writes one value as JSON.", methods: &[METHODS] } }

#[methods]
impl Obj<Encoder> {
    #[signature("markers, default, encoder, indent, key_separator, item_separator, sort_keys, skipkeys, allow_nan")]
    fn __new__(
        class: &Class,
        markers: &Value,
        default: Value,
        quote: Value,
        indent: Value,
        key_separator: Ref<Str>,
        item_separator: Ref<Str>,
        sorts_keys: bool,
        skips_keys: bool,
        allows_nan: bool,
    ) -> PyResult<Ref<Encoder>> {
        if !markers.is_none() && !markers.is_a::<Dict>() {
            bail!(TypeError, "make_encoder() argument 1 must be dict or None, not {}", markers.class());
        }
        let ours = quote.downcast::<Native>().filter(|native| FUNCTIONS.iter().any(|def| def.name == native.def.name));
        let (checks_cycles, ascii_only) = (!markers.is_none(), ours.map(|native| native.def.name.ends_with("ascii")));
        let indent = indent.into_ref().ok();
        Encoder {
            checks_cycles,
            default,
            quote,
            ascii_only,
            indent,
            key_separator,
            item_separator,
            sorts_keys,
            skips_keys,
            allows_nan,
        }
        .into_instance_of(class)
    }

    #[signature("obj, _current_indent_level")]
    fn __call__(&self, value: &Value, level: i64) -> PyResult<Ref<Tuple>> {
        let mut writer = Writer { options: self, out: StrBuilder::new(), level };
        writer.value(value)?;
        Ok(Tuple::new(&[writer.out.into()]))
    }
}

/// A value that is being written.
struct Open {
    source: Value,
    parts: Parts,
    /// How many of its parts have been begun.
    count: usize,
}

enum Parts {
    Items(Value),
    /// With the key of the one that is being written.
    Pairs(std::vec::IntoIter<(Value, Value)>, Value),
    /// What `default` gave.
    StandIn(Option<Value>),
}

struct Writer<'a> {
    options: &'a Encoder,
    out: StrBuilder,
    level: i64,
}

/// Says in the exception which part of `owner` was being written.
#[cold]
fn noted(raised: Raised, owner: &Value, item: Option<&Value>) -> Raised {
    let exception = raised.take();
    let add_note = || {
        let part = item.map_or(Ok("object".into()), |item| ops::repr_now(item).map(|item| format!("item {item}")))?;
        let module = ops::str_now(&ops::get_attr(&owner.class().as_value(), name!("__module__")).wait()?)?;
        let is_bare = module.equals_ascii("builtins") || module.equals_ascii("__main__");
        let (prefix, name) =
            (if is_bare { String::new() } else { format!("{module}.") }, owner.class().qualified_name.borrow().clone());
        call_method(exception.value(), name!("add_note"), &[format!("when serializing {prefix}{name} {part}").into()])
            .wait()
    };
    let _ = add_note().map_err(Raised::discard);
    reraise(exception)
}

impl Writer<'_> {
    /// False if the value is not a string, a number, a bool or `None`.
    #[inline(never)]
    fn atom(&mut self, value: &Value) -> PyResult<bool> {
        if let Some(text) = value.downcast::<Str>() {
            match self.options.ascii_only {
                Some(ascii_only) => push_quoted(&mut self.out, text, ascii_only),
                None => match call(&self.options.quote, &lend([value])).wait()?.into_ref() {
                    Ok(text) => self.out.push_text(&text),
                    Err(other) => bail!(TypeError, "encoder() must return a string, not {}", other.class()),
                },
            }
        } else if let Some(number) = value.as_small_int() {
            number::write_i64(&mut self.out, number);
        } else if let Some(truth) = value.as_bool() {
            self.out.push_str(if truth { "true" } else { "false" });
        } else if value.is_none() {
            self.out.push_str("null");
        } else if let Some(number) = float::as_f64(value) {
            if number.is_finite() {
                number::write_float_repr(&mut self.out, number);
            } else if self.options.allows_nan {
                self.out.push_str(if number.is_nan() {
                    "NaN"
                } else if number > 0.0 {
                    "Infinity"
                } else {
                    "-Infinity"
                });
            } else {
                bail!(ValueError, "Out of range float values are not JSON compliant: {}", ops::repr_now(value)?);
            }
        } else if int::is_int(value) {
            let text = ops::repr_now(&ops::index(value)?)?;
            self.out.push_text(&text);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn value(&mut self, value: &Value) -> PyResult<()> {
        let mut open = Vec::new();
        self.write_all(value.clone(), &mut open).map_err(|raised| {
            open.iter().rev().fold(raised, |raised, Open { source, parts, count }| match parts {
                Parts::Items(_) => noted(raised, source, Some(&(count - 1).into())),
                Parts::Pairs(_, key) => noted(raised, source, Some(key)),
                Parts::StandIn(_) => noted(raised, source, None),
            })
        })
    }

    /// After an error, `open` holds what lies around the value at fault.
    fn write_all(&mut self, mut value: Value, open: &mut Vec<Open>) -> PyResult<()> {
        loop {
            runtime::poll()?;
            if !self.atom(&value)? {
                if self.options.checks_cycles && open.iter().any(|outer| outer.source.is(&value)) {
                    bail!(ValueError, "Circular reference detected");
                } else if open.len() >= super::DEEPEST {
                    open.clear();
                    return Err(runtime::too_deep(" while encoding a JSON object"));
                }
                open.push(Open { parts: self.begin(&value)?, source: value, count: 0 });
            }
            value = loop {
                let Some(innermost) = open.last_mut() else { return Ok(()) };
                match self.next_part(innermost) {
                    Ok(Some(part)) => break part,
                    end => {
                        open.pop();
                        end?;
                    }
                }
            };
        }
    }

    fn begin(&mut self, value: &Value) -> PyResult<Parts> {
        Ok(match value.kind() {
            Some(Kind::List | Kind::Tuple) => {
                self.out.push(b'[');
                let is_plain = !value.class().is_heap_type();
                Parts::Items(if is_plain { value.clone() } else { List::new(ops::collect_now(value)?).into() })
            }
            Some(Kind::Dict) => {
                self.out.push(b'{');
                Parts::Pairs(self.pairs(value)?.into_iter(), Value::NONE)
            }
            _ => Parts::StandIn(Some(call(&self.options.default, &lend([value])).wait()?)),
        })
    }

    /// Writes what goes before the next part, or else the end.
    fn next_part(&mut self, Open { parts, count, .. }: &mut Open) -> PyResult<Option<Value>> {
        let closer = match parts {
            Parts::StandIn(stand_in) => return Ok(stand_in.take()),
            Parts::Items(items) => {
                if let Some(item) = sequence::item(items, *count) {
                    self.begin_item(count);
                    return Ok(Some(item));
                }
                b']'
            }
            Parts::Pairs(pairs, current) => {
                for (key, value) in pairs {
                    let Some(name) = self.key_text(&key)? else { continue };
                    self.begin_item(count);
                    self.atom(&name)?;
                    self.out.push_text(&self.options.key_separator);
                    *current = key;
                    return Ok(Some(value));
                }
                b'}'
            }
        };
        self.close(*count, closer);
        Ok(None)
    }

    fn new_line(&mut self) {
        if let Some(indent) = &self.options.indent {
            self.out.push(b'\n');
            (0..self.level).for_each(|_| self.out.push_text(indent));
        }
    }

    fn begin_item(&mut self, count: &mut usize) {
        if *count == 0 {
            self.level += 1
        } else {
            self.out.push_text(&self.options.item_separator)
        }
        *count += 1;
        self.new_line();
    }

    fn close(&mut self, count: usize, closer: u8) {
        if count > 0 {
            self.level -= 1;
            self.new_line();
        }
        self.out.push(closer);
    }

    #[inline(never)]
    fn pairs(&self, object: &Value) -> PyResult<Vec<(Value, Value)>> {
        if let Some(dict) = object.exact::<Dict>() {
            let mut items = dict.iter();
            if !self.options.sorts_keys {
                return Ok(sequence::vec_from_fn(dict.len(), |_| items.next().unwrap_or_default()));
            } else if items.all(|(key, _)| key.exact::<Str>().is_some()) {
                // No two keys are equal, so the values have no say.
                let keys = List::new(dict.parts(Part::Keys));
                list::sort(&keys, None, false).wait()?;
                let pair = |key: Value| Ok((key.clone(), dict.get(&key)?.unwrap_or_default()));
                return keys.items.take().into_iter().map(pair).collect();
            }
        }
        let items = List::new(ops::collect_now(&call_method(object, name!("items"), &[]).wait()?)?);
        if self.options.sorts_keys {
            list::sort(&items, None, false).wait()?;
        }
        let pair = |item: &Value| match item.downcast::<Tuple>().map(Obj::items) {
            Some([key, value]) => Ok((key.clone(), value.clone())),
            _ => bail!(ValueError, "items must return 2-tuples"),
        };
        items.to_vec().iter().map(pair).collect()
    }

    /// The key as a string, or `None` if it is to be skipped.
    #[inline(never)]
    fn key_text(&mut self, key: &Value) -> PyResult<Option<Value>> {
        if key.is_a::<Str>() {
            return Ok(Some(key.clone()));
        }
        let mut writer = Writer { options: self.options, out: StrBuilder::new(), level: 0 };
        match writer.atom(key)? {
            true => Ok(Some(writer.out.into())),
            false if self.options.skips_keys => Ok(None),
            false => bail!(TypeError, "keys must be str, int, float, bool or None, not {}", key.class().name()),
        }
    }
}
