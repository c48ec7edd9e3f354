//! Source text, and the way from byte offsets in it to lines and columns.

use std::borrow::Cow;
use std::cell::Cell;

use ruff_text_size::TextRange;

use crate::code::Location;
use crate::error::{CompileError, CompileWarning, ErrorKind};

/// Text with no byte order mark and with `\n` for every line ending. All ranges refer to this form.
pub struct Source<'a> {
    text: Cow<'a, str>,
    line_starts: Vec<u32>,
    /// Look-ups come in runs on one line.
    recent_line: Cell<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text: Cow<str> =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(offset, _)| offset as u32 + 1));
        Source { text, line_starts, recent_line: Cell::new(1) }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, and the column, in bytes from 0.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let mut line = self.recent_line.get();
        if offset < self.line_starts[line - 1] || self.line_starts.get(line).is_some_and(|&next| offset >= next) {
            line = self.line_starts.partition_point(|&start| start <= offset);
            self.recent_line.set(line);
        }
        (line as u32, offset - self.line_starts[line - 1])
    }

    pub fn location(&self, range: TextRange) -> Location {
        let (end_line, end_column) = self.position(range.end().into());
        let (line, column) = self.position(range.start().into());
        Location { line, end_line, column, end_column }
    }

    /// The line and the offset in characters, both from 1, as `SyntaxError` has them.
    pub(crate) fn error_position(&self, offset: usize) -> (u32, u32) {
        let (line, column) = self.position(offset as u32);
        let before = &self.text.as_bytes()[offset - column as usize..offset];
        (line, 1 + before.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u32)
    }

    pub(crate) fn error_between(&self, start: usize, end: usize, message: &str) -> CompileError {
        let (line, offset) = self.error_position(start);
        let (end_line, end_offset) = self.error_position(end);
        let message = message.into();
        CompileError { kind: ErrorKind::Syntax, message, line, offset, end_line, end_offset, incomplete: false }
    }

    pub(crate) fn error(&self, range: TextRange, message: &str) -> CompileError {
        self.error_between(range.start().into(), range.end().into(), message)
    }

    pub(crate) fn too_deep(&self, range: TextRange) -> CompileError {
        let error = self.error(range, "maximum recursion depth exceeded during compilation");
        CompileError { kind: ErrorKind::TooDeep, ..error }
    }

    pub(crate) fn warning(&self, offset: u32, message: String) -> CompileWarning {
        CompileWarning { message, line: self.position(offset).0 }
    }
}
