//! `str.format` and `str.format_map`.

use std::ops::Range;

use super::markup::{Accessor, Scanner};
use super::number;
use crate::object::OwnedArgs;
use crate::prelude::*;
use crate::types::exception::key_error;

/// Applies `!s`, `!r` or `!a`.
pub fn convert(value: &Value, letter: Option<u32>) -> Outcome {
    let Some(letter) = letter else { return ready(value) };
    match u8::try_from(letter) {
        Ok(b's') => ops::str(value),
        Ok(b'r') => ops::repr(value),
        Ok(b'a') => ops::repr(value).then(|text| text.into_str().escaped_to_ascii()),
        Ok(letter @ b'!'..=b'~') => bail!(ValueError, "Unknown conversion specifier {}", char::from(letter)),
        _ => bail!(ValueError, "Unknown conversion specifier \\x{letter:x}"),
    }
}

/// Writes `str(value)` if that needs no call.
pub(super) fn write_plain(out: &mut StrBuilder, value: &Value) -> bool {
    if let Some(text) = value.exact::<Str>() {
        out.push_text(text);
    } else if let Some(integer) = value.as_small_int() {
        number::write_i64(out, integer);
    } else {
        return false;
    }
    true
}

#[derive(Clone, Copy)]
enum Numbering {
    Undecided,
    Manual,
    Automatic(i64),
}

struct Formatter {
    template: Ref<Str>,
    args: OwnedArgs,
    mapping: Option<Value>,
    numbering: Cell<Numbering>,
}

impl Formatter {
    fn argument(&self, key: &Value) -> Outcome {
        let (args, name) = (self.args.as_args(), key.downcast::<Str>());
        let (index, numbering) = match (name.filter(|name| !name.is_empty()), self.numbering.get()) {
            (Some(name), _) => {
                return match &self.mapping {
                    Some(mapping) => ops::get_item(mapping, key),
                    None => ready(args.keyword(name).ok_or_else(|| key_error(key))?),
                };
            }
            (_, Numbering::Automatic(_)) if name.is_none() => {
                bail!(ValueError, "cannot switch from automatic field numbering to manual field specification")
            }
            _ if name.is_none() => (ops::to_i64(key)?, Numbering::Manual),
            (_, Numbering::Manual) => {
                bail!(ValueError, "cannot switch from manual field specification to automatic field numbering")
            }
            (_, Numbering::Automatic(index)) => (index, Numbering::Automatic(index + 1)),
            (_, Numbering::Undecided) => (0, Numbering::Automatic(1)),
        };
        self.numbering.set(numbering);
        match usize::try_from(index).ok().and_then(|index| args.positional().get(index)) {
            Some(value) => ready(value),
            None if self.mapping.is_some() => bail!(ValueError, "Format string contains positional fields"),
            None => bail!(IndexError, "Replacement index {index} out of range for positional args tuple"),
        }
    }

    async fn render(&self, range: Range<usize>, in_spec: bool) -> PyResult<Ref<Str>> {
        let (mut scanner, mut out) = (Scanner::new(&self.template, range), StrBuilder::new());
        while let Some((literal, field)) = scanner.next_part()? {
            out.push_units(self.template.units().slice(literal));
            let Some(field) = field else { continue };
            let mut name = Scanner::new(&self.template, field.name);
            let mut value = self.argument(&name.argument_key()?)?.await?;
            while let Some(accessor) = name.next_accessor()? {
                value = match accessor {
                    Accessor::Attribute(name) => ops::get_attr(&value, &name),
                    Accessor::Item(key) => ops::get_item(&value, &key),
                }?
                .await?;
            }
            if field.conversion.is_some() {
                value = convert(&value, field.conversion)?.await?;
            }
            if field.spec.is_empty() && write_plain(&mut out, &value) {
                continue;
            }
            let spec = match field.is_nested {
                true if in_spec => bail!(ValueError, "Max string recursion exceeded"),
                true => Box::pin(self.render(field.spec, true)).await?,
                false => self.template.substring(field.spec),
            };
            out.push_text(&ops::format(&value, &spec)?.await?.into_str());
            runtime::poll()?;
        }
        Ok(out.finish())
    }
}

fn run(template: &Obj<Str>, args: OwnedArgs, mapping: Option<Value>) -> Outcome {
    let formatter =
        Formatter { template: template.to_ref(), args, mapping, numbering: Cell::new(Numbering::Undecided) };
    spawn(async move { ready(formatter.render(0..formatter.template.len(), false).await?) })
}

pub fn format(template: &Obj<Str>, args: Args) -> Outcome {
    run(template, args.to_owned(), None)
}

pub fn format_map(template: &Obj<Str>, mapping: &Value) -> Outcome {
    run(template, OwnedArgs::default(), Some(mapping.clone()))
}
