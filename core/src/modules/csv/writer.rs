//! From rows to lines.

use super::{Dialect, Quoting, fail};
use crate::prelude::*;
use crate::types::complex::Complex;

struct Functions;

#[functions]
impl Functions {
    fn make_writer(write: Value, dialect: &Value) -> PyResult {
        Ok(Writer { write, dialect: Dialect::of(dialect)? }.into_value())
    }
}

#[derive(Trace)]
pub struct Writer {
    write: Value,
    dialect: Dialect,
}

class! { Writer { name: "writer", module: "_csv", doc: "Writes rows to a file.", methods: &[METHODS] } }

impl Dialect {
    fn is_special(&self, character: u32) -> bool {
        [self.delimiter, self.quote, self.escape, Some(10), Some(13)].contains(&Some(character))
            || self.terminator.code_points().any(|other| other == character)
    }

    /// Whether a special character is written after an escape, and not within quotes.
    fn is_escaped(&self, character: u32) -> bool {
        self.quoting == Quoting::Never
            || Some(character) == self.escape
            || Some(character) == self.quote && !self.doubles_quotes
    }

    fn push_field(&self, out: &mut StrBuilder, value: &Value, text: &Obj<Str>, is_alone: bool) -> PyResult<()> {
        let mut is_quoted = match self.quoting {
            Quoting::All => true,
            Quoting::Strings => value.is_a::<Str>(),
            Quoting::NotNull => !value.is_none(),
            Quoting::NonNumeric => {
                !value.is_a::<Complex>()
                    && ![Slot::Index, Slot::Int, Slot::Float].iter().any(|&slot| value.class().has_slot(slot))
            }
            Quoting::Minimal | Quoting::Never => false,
        };
        let is_lost_in_space = self.delimiter == Some(32) && self.skips_space;
        if text.is_empty() && (is_alone || is_lost_in_space) {
            if self.quoting == Quoting::Never
                || value.is_none() && matches!(self.quoting, Quoting::Strings | Quoting::NotNull)
            {
                return Err(match is_lost_in_space {
                    true => fail(format_args!(
                        "empty field must be quoted if delimiter is a space and skipinitialspace is true"
                    )),
                    false => fail(format_args!("single empty field record must be quoted")),
                });
            }
            is_quoted = true;
        }
        is_quoted |= text.code_points().any(|character| self.is_special(character) && !self.is_escaped(character));
        let quote = self.quote.filter(|_| is_quoted);
        quote.into_iter().for_each(|quote| out.push(quote));
        for character in text.code_points() {
            if self.is_escaped(character) && self.is_special(character) {
                out.push(self.escape.ok_or_else(|| fail(format_args!("need to escape, but no escapechar set")))?);
            } else if Some(character) == self.quote {
                out.push(character);
            }
            out.push(character);
        }
        quote.into_iter().for_each(|quote| out.push(quote));
        Ok(())
    }
}

#[methods]
impl Obj<Writer> {
    /// Writes the items as one line.
    async fn writerow(&self, row: &Value) -> PyResult {
        if !ops::is_iterable(row) {
            return Err(fail(format_args!("iterable expected, not {}", row.class())));
        }
        let (values, mut out) = (ops::collect(row).await?, StrBuilder::new());
        for (index, value) in values.iter().enumerate() {
            let text = match value.downcast::<Str>() {
                Some(text) => text.to_ref(),
                None if value.is_none() => Str::new(""),
                None => ops::str(value)?.await?.into_str(),
            };
            if let Some(delimiter) = self.dialect.delimiter.filter(|_| index > 0) {
                out.push(delimiter);
            }
            self.dialect.push_field(&mut out, value, &text, values.len() == 1)?;
        }
        out.push_text(&self.dialect.terminator);
        call(&self.write, &[out.into()])?.await
    }

    /// Writes a line for each row.
    async fn writerows(&self, rows: &Value) -> PyResult<()> {
        let mut rows = Items::of(rows).await?;
        while let Some(row) = rows.next().await? {
            self.writerow(&row).await?;
        }
        Ok(())
    }

    #[getter]
    fn dialect(&self) -> Value {
        self.dialect.object.clone()
    }
}
