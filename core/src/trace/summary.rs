//! Short texts for values. Only built-in reprs of atoms are used, so no Python code runs.

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::entries::{Contents, Key, RawEntry};
use super::view::{ObjectKind, Role};
use crate::modules::{datetime, decimal};
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::complex::Complex;
use crate::types::exception::Exception;
use crate::types::float::Float;
use crate::types::range::Range;

/// A summary stops taking entries once it has this many bytes.
const WIDTH: usize = 80;
const MOST_ENTRIES: usize = 30;
const LONGEST_ATOM: usize = 40;
const DEEPEST: usize = 3;

fn native_repr(value: &Value) -> String {
    // This fails only if the native stack is nearly used up.
    ops::repr_now(value).map_err(Raised::discard).map_or_else(|()| "…".into(), |text| text.to_str().into_owned())
}

/// The repr of an atom with at most about `longest` characters, and whether it was cut. A subclass's instance
/// shows as its base's would.
pub(super) fn atom(value: &Value, longest: usize) -> Option<(String, bool)> {
    let (plain, length): (Value, _) = if !value.is_heap() {
        (value.clone(), 0)
    } else if let Some(text) = value.downcast::<Str>() {
        (text.substring(0..text.len().min(longest)).to_exact().into(), text.len())
    } else if let Some(bytes) = value.downcast::<Bytes>() {
        (Bytes::new(bytes.data.iter().take(longest).copied().collect()).into(), bytes.data.len())
    } else if let Some(BigInt(number)) = value.downcast::<BigInt>().map(|number| &**number) {
        // A digit holds a little over 3.32 bits.
        let cut = number.bit_len() > longest * 332 / 100;
        let sign = if *number < IBig::ZERO { "negative " } else { "" };
        let text =
            if cut { format!("<{sign}int of {} bits>", number.unsigned_abs().bit_len()) } else { number.to_string() };
        return Some((text, cut));
    } else if let Some(float) = value.downcast::<Float>() {
        (Value::float(float.0), 0)
    } else if let Some(number) = value.downcast::<decimal::Decimal>() {
        return Some(decimal::shown(number, longest).map_or(("<long Decimal>".into(), true), |text| (text, false)));
    } else if let Some(moment) = value.downcast::<datetime::Moment>() {
        return Some((datetime::shown(moment), false));
    } else if let Some(zone) = value.downcast::<datetime::Zone>().filter(|zone| zone.offset.is_some()) {
        return Some((zone.shown(), false));
    } else if let Some(delta) = value.downcast::<datetime::Delta>() {
        return Some((delta.repr(value.class()), false));
    } else {
        ((**value.downcast::<Complex>()?).into_value(), 0)
    };
    let mut text = native_repr(&plain);
    if length > longest {
        // With no closing quote, it cannot be taken for a whole string.
        text.pop();
        text.push('…');
    }
    Some((text, length > longest))
}

pub(super) fn summary(value: &Value) -> String {
    let mut summary = Summary::default();
    summary.value(value);
    summary.text
}

#[derive(Default)]
struct Summary {
    text: String,
    /// The objects that are being written, outermost first.
    open: Vec<u64>,
}

impl Summary {
    fn value(&mut self, value: &Value) {
        if let Some((text, _)) = atom(value, LONGEST_ATOM) {
            return self.text += &text;
        }
        let Some(object) = value.header() else { return };
        let (class, is_builtin) = (value.class().name(), value.class().builtin_module() == Some("builtins"));
        if value.is_a::<Range>() {
            return self.text += &native_repr(value);
        }
        let is_shut = self.open.len() >= DEEPEST || self.open.contains(&value.bits());
        let contents = Contents::of(object, 0, if is_shut { 0 } else { MOST_ENTRIES });
        let name = contents.name.as_deref().unwrap_or_default();
        self.open.push(value.bits());
        match contents.kind {
            ObjectKind::Sequence | ObjectKind::Set | ObjectKind::Mapping => {
                let is_plain = is_builtin && matches!(&*class, "list" | "tuple" | "dict" | "set");
                self.container(value, &contents, (!is_plain).then_some(&class));
            }
            ObjectKind::Instance => {
                self.text += &format!("<{class}");
                if self.open.len() == 1 && !contents.entries.is_empty() {
                    self.text.push(' ');
                    // The attributes of attributes would only be noise.
                    self.entries(&contents.entries, contents.omitted() != 0, "=");
                }
                self.text.push('>');
            }
            ObjectKind::Exception => {
                self.text += &format!("{class}(");
                if let Some(exception) = value.downcast::<Exception>().filter(|_| !is_shut) {
                    let arguments = Contents::of(exception.args.get().header(), 0, MOST_ENTRIES);
                    self.entries(&arguments.entries, arguments.omitted() != 0, "");
                }
                self.text.push(')');
            }
            ObjectKind::Class => self.text += &format!("<class {name}>"),
            ObjectKind::Function => self.text += &format!("<function {name}>"),
            ObjectKind::Method => self.text += &format!("<method {name}>"),
            _ if name.is_empty() => self.text += &format!("<{class}>"),
            _ => self.text += &format!("<{class} {name}>"),
        }
        self.open.pop();
    }

    fn container(&mut self, value: &Value, contents: &Contents, class: Option<&str>) {
        let length = contents.length.unwrap_or(0);
        let (open, close) = match contents.kind {
            ObjectKind::Set if length == 0 => return self.text += &format!("{}()", value.class().name()),
            ObjectKind::Sequence if value.is_a::<Tuple>() => ("(", if length == 1 { ",)" } else { ")" }),
            ObjectKind::Sequence => ("[", "]"),
            _ => ("{", "}"),
        };
        let wrapped = class.is_some() && open != "(";
        self.text.extend([class.unwrap_or_default(), if wrapped { "(" } else { "" }, open]);
        let items = contents.entries.iter().take_while(|entry| entry.role == Role::Item).count();
        self.entries(&contents.entries[..items], items < length, ": ");
        self.text.extend([close, if wrapped { ")" } else { "" }]);
    }

    fn entries(&mut self, entries: &[RawEntry], more_follow: bool, after_key: &str) {
        for (index, entry) in entries.iter().enumerate() {
            self.text += if index == 0 { "" } else { ", " };
            if self.text.len() >= WIDTH {
                return self.text.push('…');
            }
            match &entry.key {
                Key::Name(_) if entry.role == Role::Item => {}
                Key::Name(name) => self.text.extend(name.chars().take(LONGEST_ATOM).chain(after_key.chars())),
                Key::Value(key) => {
                    self.value(key);
                    self.text += after_key;
                }
            }
            self.value(&entry.value);
        }
        if more_follow {
            self.text += if entries.is_empty() { "…" } else { ", …" };
        }
    }
}
