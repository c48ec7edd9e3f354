//! How a `SyntaxError` is shown: it points into source that never ran.

use vivarium_compiler::Location;

use super::{attempt, keywords, source_line, text_or};
use crate::prelude::*;
use crate::types::exception::{Exception, syntax};

pub struct Details {
    pub message: String,
    filename: Option<String>,
    line: Option<i64>,
    end_line: Option<i64>,
    offset: Option<i64>,
    end_offset: Option<i64>,
    text: Option<String>,
}

impl Details {
    pub fn of(exception: &Obj<Exception>) -> Option<Details> {
        if !exception.is_a(exc::SyntaxError()) {
            return None;
        }
        let number = |index| exception.member(index).as_small_int();
        let text = |index| {
            let value = Some(exception.member(index)).filter(|value| attempt(ops::is_true(value)) == Some(true));
            value.map(|value| text_or(ops::str(&value), "<exception str() failed>"))
        };
        let mut details = Details {
            message: text(syntax::MESSAGE).unwrap_or_else(|| "<no detail available>".into()),
            filename: text(syntax::FILENAME),
            line: number(syntax::LINE),
            end_line: number(syntax::END_LINE),
            offset: number(syntax::OFFSET),
            end_offset: number(syntax::END_OFFSET),
            text: exception.member(syntax::TEXT).downcast::<Str>().map(Obj::to_string),
        };
        if details.message == "invalid syntax" || details.message.contains("Perhaps you forgot a comma") {
            details.blame_keyword(&exception.member(syntax::METADATA));
        }
        Some(details)
    }

    fn blame_keyword(&mut self, metadata: &Value) -> Option<()> {
        let source = metadata.downcast::<Tuple>()?.items().get(2)?.downcast::<Str>()?;
        let (keyword, bytes) = keywords::find_typo(&source.to_str(), self.line?.try_into().ok()?)?;
        let offset_of = |byte| Some(self.text.as_ref()?.get(..byte)?.chars().count() as i64 + 1);
        (self.offset, self.end_offset, self.end_line) = (offset_of(bytes.start), offset_of(bytes.end), self.line);
        self.message = format!("invalid syntax. Did you mean '{keyword}'?");
        Some(())
    }

    /// The file, and a range that is at least one character wide.
    pub fn place(&self) -> Option<(String, Location)> {
        let (filename, line) = (self.filename.clone()?, u32::try_from(self.line?).ok()?);
        let end_line = self.end_line.and_then(|end| u32::try_from(end).ok()).unwrap_or(line).max(line);
        let column = |row: u32, offset: i64| {
            let text = if row == line { self.text.clone() } else { source_line(&filename, row) };
            let before = offset.clamp(1, i32::MAX.into()) as usize - 1;
            text.map_or(before, |text| text.chars().take(before).map(char::len_utf8).sum()) as u32
        };
        let offset = self.offset.unwrap_or(1).max(1);
        let end_offset = self.end_offset.unwrap_or(0).max(if end_line == line { offset + 1 } else { 1 });
        let location =
            Location { line, end_line, column: column(line, offset), end_column: column(end_line, end_offset) };
        Some((filename, location))
    }

    pub fn format(&self, class_name: &str) -> String {
        let (mut report, mut suffix) = (String::new(), String::new());
        match (self.line, self.filename.as_deref()) {
            (Some(line), filename) => report = format!("  File \"{}\", line {line}\n", filename.unwrap_or("<string>")),
            (None, Some(filename)) => suffix = format!(" ({filename})"),
            (None, None) => {}
        }
        if let Some(text) = &self.text {
            let line = text.trim_end_matches('\n');
            let shown = line.trim_start_matches([' ', '\n', '\x0c']);
            report += &format!("    {shown}\n");
            report.extend(self.carets(text, line, shown));
        }
        format!("{report}{class_name}: {}{suffix}\n", self.message)
    }

    fn carets(&self, text: &str, line: &str, shown: &str) -> Option<String> {
        let past_end = line.chars().count() as i64 + 1;
        let within_line = |offset: i64| if offset > text.chars().count() as i64 { past_end } else { offset };
        let start = within_line(self.offset?);
        let end = if self.line == self.end_line { within_line(self.end_offset.unwrap_or(0)) } else { past_end };
        let column = usize::try_from(start - 1 - (line.len() - shown.len()) as i64).ok()?;
        // Tabs are kept, so that the carets line up.
        let padding: String = shown.chars().take(column).map(|it| if it.is_whitespace() { it } else { ' ' }).collect();
        Some(format!("    {padding}{}\n", "^".repeat((end - start).max(1) as usize)))
    }
}
