//! `str.format` and `str.format_map`.

use std::ops::Range;

use super::markup::{Accessor, Scanner};
use super::number;
use super::spec::{Align, Spec};
use crate::object::OwnedArgs;
use crate::prelude::*;
use crate::types::exception::key_error;
use crate::types::float::Float;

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
    } else if let Some(real) = value.as_float() {
        number::write_float_repr(out, real);
    } else {
        return false;
    }
    true
}

/// Writes `format(value, spec)`, if the value is a plain string or number and the spec is a usual one for it.
pub fn write_plain_by(out: &mut StrBuilder, value: &Value, spec: &Obj<Str>) -> PyResult<bool> {
    let parse = |class, kind| Spec::parse(spec, class, kind, Align::Right);
    if spec.is_empty() {
        Ok(write_plain(out, value))
    } else if let Some(text) = value.exact::<Str>() {
        text.write_formatted(out, spec).map(|()| true)
    } else if let Some(real) = value.as_float()
        && let spec = parse(Float::class(), None)?
        && number::is_float_kind(spec.kind)
    {
        number::write_float(out, real, &spec).map(|()| true)
    } else if value.as_small_int().is_some()
        && let spec @ Spec { kind: Some('d'), precision: None, no_negative_zero: false, .. } =
            parse(BigInt::class(), Some('d'))?
    {
        number::write_int(out, value, &spec).map(|()| true)
    } else {
        Ok(false)
    }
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
            if !write_plain_by(&mut out, &value, &spec)? {
                out.push_text(&ops::format(&value, &spec)?.await?.into_str());
            }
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

/// The result, if each field is `{}` or `{:spec}` and its argument is a plain string or number.
fn format_plainly(template: &Obj<Str>, values: &[Value]) -> PyResult<Option<StrBuilder>> {
    let (mut scanner, mut out, mut values) =
        (Scanner::new(template, 0..template.len()), StrBuilder::new(), values.iter());
    while let Some((literal, field)) = scanner.next_part()? {
        out.push_units(template.units().slice(literal));
        let Some(field) = field else { continue };
        let is_simple = field.name.is_empty() && field.conversion.is_none() && !field.is_nested;
        match values.next().filter(|_| is_simple) {
            Some(value) if field.spec.is_empty() && write_plain(&mut out, value) => {}
            Some(value) if write_plain_by(&mut out, value, &template.substring(field.spec))? => {}
            _ => return Ok(None),
        }
        runtime::poll()?;
    }
    Ok(Some(out))
}

pub fn format(template: &Obj<Str>, args: Args) -> Outcome {
    format_plainly(template, args.positional())?.map_or_else(|| run(template, args.to_owned(), None), ready)
}

pub fn format_map(template: &Obj<Str>, mapping: &Value) -> Outcome {
    run(template, OwnedArgs::default(), Some(mapping.clone()))
}
