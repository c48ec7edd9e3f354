//! From lines to rows.

use super::{Dialect, Quoting, fail};
use crate::prelude::*;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::{float, int};

state!(fn field_limit() -> Cell<i64> = Cell::new(128 * 1024));

struct Functions;

#[functions]
impl Functions {
    fn make_reader(lines: &Value, dialect: &Value) -> Outcome {
        let dialect = Dialect::of(dialect)?;
        ops::iter(lines).then(|lines| Reader { lines, dialect, line_number: Cell::new(0) }.into_value())
    }

    /// Returns the greatest length of a field, and sets another if one is given.
    #[signature("new_limit=...")]
    fn field_size_limit(limit: Option<&Value>) -> PyResult<i64> {
        match limit {
            Some(limit) if !int::is_int(limit) => bail!(TypeError, "limit must be an integer"),
            Some(limit) => Ok(field_limit().replace(ops::to_i64(limit)?)),
            None => Ok(field_limit().get()),
        }
    }
}

#[derive(Trace)]
pub struct Reader {
    lines: Value,
    dialect: Dialect,
    line_number: Cell<i64>,
}

class! { Reader { name: "reader", module: "_csv", doc: "Iterates over rows, as lists.", methods: &[METHODS, SELF_ITERABLE] } }

#[methods]
impl Obj<Reader> {
    async fn __next__(&self) -> PyResult<Option<Ref<List>>> {
        let (dialect, limit) = (&self.dialect, field_limit().get());
        let mut row =
            Row { dialect, limit, place: Place::RowStart, field: Vec::new(), is_quoted: false, fields: Vec::new() };
        while let Some(line) = ops::next(&self.lines).await? {
            let Some(line) = line.downcast::<Str>() else {
                let class = line.class();
                return Err(fail(format_args!(
                    "iterator should return strings, not {class} (the file should be opened in text mode)"
                )));
            };
            self.line_number.set(self.line_number.get() + 1);
            line.code_points().map(Some).chain([None]).try_for_each(|character| row.take(character))?;
            if row.place == Place::RowStart {
                return Ok(Some(List::new(row.fields)));
            }
        }
        if row.field.is_empty() && row.place != Place::Quoted {
            return Ok(None);
        } else if dialect.is_strict {
            return Err(fail(format_args!("unexpected end of data")));
        }
        row.end_field()?;
        Ok(Some(List::new(row.fields)))
    }

    #[getter]
    fn dialect(&self) -> Value {
        self.dialect.object.clone()
    }

    /// How many lines have been read.
    #[getter]
    fn line_num(&self) -> i64 {
        self.line_number.get()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    RowStart,
    FieldStart,
    Bare,
    BareEscape,
    /// A bare field goes on in the next line.
    EscapedNewline,
    Quoted,
    QuotedEscape,
    AfterQuote,
    LineEnd,
}

struct Row<'a> {
    dialect: &'a Dialect,
    limit: i64,
    place: Place,
    field: Vec<u32>,
    is_quoted: bool,
    fields: Vec<Value>,
}

impl Row<'_> {
    fn end_field(&mut self) -> PyResult<()> {
        let text = Str::from_units(&self.field).into();
        self.fields.push(match (std::mem::take(&mut self.is_quoted), self.field.is_empty(), self.dialect.quoting) {
            (false, true, Quoting::NotNull | Quoting::Strings) => Value::NONE,
            (false, false, Quoting::NonNumeric | Quoting::Strings) => float::convert(&text).wait()?,
            _ => text,
        });
        self.field.clear();
        Ok(())
    }

    /// `None` is the end of a line.
    #[inline]
    fn take(&mut self, character: Option<u32>) -> PyResult<()> {
        use Place::*;
        let dialect = self.dialect;
        let is = |special: Option<u32>| character.is_some() && character == special;
        let (is_quote, is_escape) = (is(dialect.quote) && dialect.quoting != Quoting::Never, is(dialect.escape));
        let ends_line = matches!(character, None | Some(10 | 13));
        let after_line = if character.is_some() { LineEnd } else { RowStart };
        let (place, keeps) = match self.place {
            RowStart | LineEnd if ends_line => (after_line, false),
            LineEnd => {
                let message =
                    "new-line character seen in unquoted field - do you need to open the file with newline=''?";
                return Err(fail(format_args!("{message}")));
            }
            Quoted if is_escape => (QuotedEscape, false),
            Quoted if is_quote => (if dialect.doubles_quotes { AfterQuote } else { Bare }, false),
            Quoted => (Quoted, character.is_some()),
            QuotedEscape => (Quoted, true),
            BareEscape => (if ends_line && character.is_some() { EscapedNewline } else { Bare }, true),
            EscapedNewline if character.is_none() => (EscapedNewline, false),
            AfterQuote if is_quote => (Quoted, true),
            RowStart | FieldStart if is_quote => {
                self.is_quoted = true;
                (Quoted, false)
            }
            RowStart | FieldStart if dialect.skips_space && character == Some(32) => (FieldStart, false),
            _ if ends_line || is(dialect.delimiter) => {
                self.end_field()?;
                (if ends_line { after_line } else { FieldStart }, false)
            }
            AfterQuote if dialect.is_strict => {
                let [delimiter, quote] = [dialect.delimiter, dialect.quote].map(|it| Str::from_units(it.as_slice()));
                return Err(fail(format_args!("'{delimiter}' expected after '{quote}'")));
            }
            AfterQuote => (Bare, true),
            _ if is_escape => (BareEscape, false),
            EscapedNewline => (EscapedNewline, true),
            _ => (Bare, true),
        };
        self.place = place;
        if keeps {
            if self.field.len() as i64 >= self.limit {
                return Err(fail(format_args!("field larger than field limit ({})", self.limit)));
            }
            self.field.push(character.unwrap_or(10));
        }
        Ok(())
    }
}
