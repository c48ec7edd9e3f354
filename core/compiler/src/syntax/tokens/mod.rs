//! Tokens as CPython splits them, with its tokenizer's errors and warnings.
//!
//! The parser's own lexer recovers from faults and keeps them to itself. This pass runs first, so the parser
//! only meets text whose strings, numbers, brackets and indentation are sound and within limits.

mod escapes;
mod numbers;
mod strings;

use strings::OpenString;

use super::Source;
use crate::error::{CompileError, CompileWarning, ErrorKind};

const MOST_BRACKETS: usize = 200;
const MOST_INDENTS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword.
    Name,
    Number,
    String,
    Bytes,
    FormatStart,
    TemplateStart,
    /// Literal text in a formatted or template string.
    StringMiddle,
    StringEnd,
    Operator,
    Newline,
    Indent,
    Dedent,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    /// The number of brackets open after it.
    pub depth: u8,
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn text<'s>(&self, source: &'s Source) -> &'s str {
        &source.text()[self.start as usize..self.end as usize]
    }
}

/// What stopped the tokenizer.
pub struct Fault {
    pub error: CompileError,
    /// It is reported even if the grammar fails earlier.
    pub overrides: bool,
    /// The offset of the innermost bracket that was open.
    pub open_bracket: Option<usize>,
}

pub struct Tokens {
    /// Ends with [`TokenKind::End`], unless there is a fault.
    pub tokens: Vec<Token>,
    pub fault: Option<Box<Fault>>,
    pub warnings: Vec<CompileWarning>,
}

type Scan<T = ()> = Result<T, Box<Fault>>;

struct Bracket {
    offset: usize,
    /// It opens a field of a formatted string.
    is_field: bool,
}

struct Tokenizer<'a> {
    source: &'a Source<'a>,
    text: &'a [u8],
    position: usize,
    tokens: Vec<Token>,
    warnings: Vec<CompileWarning>,
    brackets: Vec<Bracket>,
    /// Each level's width with tabs of 8, and with tabs of 1. The two must agree on every comparison.
    indents: Vec<(usize, usize)>,
    strings: Vec<OpenString>,
    is_lenient: bool,
    checks_literals: bool,
}

pub fn tokenize(source: &Source) -> Tokens {
    let scanned = scan(source, false);
    // A bad escape is for the parser to find, so any lexical fault further on comes first.
    let further = scanned.fault.as_ref().filter(|fault| !fault.overrides).map(|_| scan_with(source, false, false));
    further.filter(|further| further.fault.as_ref().is_some_and(|fault| fault.overrides)).unwrap_or(scanned)
}

/// A lenient scan, as the `tokenize` module makes, lets stray brackets and odd names and escapes pass.
pub fn scan(source: &Source, is_lenient: bool) -> Tokens {
    scan_with(source, is_lenient, !is_lenient)
}

fn scan_with(source: &Source, is_lenient: bool, checks_literals: bool) -> Tokens {
    let text = source.text().as_bytes();
    let mut tokenizer = Tokenizer {
        source,
        text,
        position: 0,
        tokens: Vec::with_capacity(text.len() / 6),
        warnings: Vec::new(),
        brackets: Vec::new(),
        indents: vec![(0, 0)],
        strings: Vec::new(),
        is_lenient,
        checks_literals,
    };
    let fault = tokenizer.lines().err();
    Tokens { tokens: tokenizer.tokens, fault, warnings: tokenizer.warnings }
}

pub(super) fn never_closed(source: &Source, bracket: usize) -> CompileError {
    let message = format!("'{}' was never closed", &source.text()[bracket..=bracket]);
    CompileError { end_offset: 0, ..source.error_between(bracket, bracket, &message) }
}

/// The first character that a name may not have. The web build loads Ruff's Unicode tables when this is called.
#[inline(never)]
fn misfit_in_name(name: &str) -> Option<(usize, char)> {
    name.char_indices().find(|&(index, character)| {
        let is_allowed = if index == 0 { unicode_ident::is_xid_start } else { unicode_ident::is_xid_continue };
        character != '_' && !is_allowed(character)
    })
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl Tokenizer<'_> {
    /// The byte that far ahead, or 0 past the end.
    fn peek(&self, ahead: usize) -> u8 {
        self.text.get(self.position + ahead).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.position += self.text[self.position..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn line_end(&self) -> usize {
        self.position + self.text[self.position..].iter().take_while(|&&byte| byte != b'\n').count()
    }

    fn push(&mut self, kind: TokenKind, start: usize) {
        self.tokens.push(Token {
            kind,
            depth: self.brackets.len() as u8,
            start: start as u32,
            end: self.position as u32,
        });
    }

    fn fault(&self, error: CompileError, overrides: bool) -> Box<Fault> {
        let open_bracket = self.brackets.last().map(|bracket| bracket.offset).filter(|_| !overrides);
        Box::new(Fault { error, overrides: overrides && self.strings.is_empty(), open_bracket })
    }

    fn fail_between<T>(&self, start: usize, end: usize, message: &str) -> Scan<T> {
        Err(self.fault(self.source.error_between(start, end, message), true))
    }

    fn fail_at<T>(&self, offset: usize, message: &str) -> Scan<T> {
        self.fail_between(offset, offset, message)
    }

    /// A fault of layout, which counts only if the grammar gets that far.
    fn fail_layout<T>(&self, kind: ErrorKind, offset: usize, message: &str) -> Scan<T> {
        Err(self
            .fault(CompileError { kind, end_offset: 0, ..self.source.error_between(offset, offset, message) }, false))
    }

    fn fail_at_end<T>(&self) -> Scan<T> {
        let last = self.text.len() - usize::from(self.text.ends_with(b"\n"));
        let error = match self.brackets.last() {
            Some(bracket) => never_closed(self.source, bracket.offset),
            None => {
                CompileError { end_offset: 0, ..self.source.error_between(last, last, "unexpected EOF while parsing") }
            }
        };
        Err(self.fault(CompileError { incomplete: true, ..error }, false))
    }

    fn lines(&mut self) -> Scan {
        if let Some(offset) = self.source.text().find('\0') {
            return self.fail_at(offset, "source code string cannot contain null bytes");
        }
        while self.position < self.text.len() {
            let line_start = self.position;
            let widths = self.indentation()?;
            if matches!(self.peek(0), b'#' | b'\n' | 0) {
                self.position = self.text.len().min(self.line_end() + 1);
            } else {
                self.change_level(widths, line_start)?;
                self.logical_line()?;
            }
        }
        (1..self.indents.len()).for_each(|_| self.push(TokenKind::Dedent, self.position));
        self.push(TokenKind::End, self.position);
        Ok(())
    }

    fn indentation(&mut self) -> Scan<(usize, usize)> {
        let (mut wide, mut narrow, mut before_backslash) = (0, 0, 0);
        loop {
            match self.peek(0) {
                b' ' => (wide, narrow) = (wide + 1, narrow + 1),
                b'\t' => (wide, narrow) = (wide / 8 * 8 + 8, narrow + 1),
                0x0c => (wide, narrow) = (0, 0),
                b'\\' => {
                    before_backslash = if before_backslash == 0 { wide } else { before_backslash };
                    self.continuation()?;
                    continue;
                }
                _ => {
                    return Ok(if before_backslash == 0 {
                        (wide, narrow)
                    } else {
                        (before_backslash, before_backslash)
                    });
                }
            }
            self.position += 1;
        }
    }

    fn continuation(&mut self) -> Scan {
        if !matches!(self.peek(1), b'\n' | 0) {
            return self.fail_layout(
                ErrorKind::Syntax,
                self.position + 1,
                "unexpected character after line continuation character",
            );
        }
        self.position += 2;
        if self.position < self.text.len() { Ok(()) } else { self.fail_at_end() }
    }

    fn change_level(&mut self, (wide, narrow): (usize, usize), line_start: usize) -> Scan {
        let kept = self.indents.iter().take_while(|level| level.0 <= wide).count();
        let (level, dedents) = (self.indents[kept - 1], self.indents.len() - kept);
        if dedents > 0 && level.0 != wide {
            let message = "unindent does not match any outer indentation level";
            return self.fail_layout(ErrorKind::Indentation, self.line_end(), message);
        }
        if wide > level.0 && self.indents.len() >= MOST_INDENTS {
            return self.fail_layout(ErrorKind::Indentation, line_start, "too many levels of indentation");
        }
        if wide.cmp(&level.0) != narrow.cmp(&level.1) {
            return self.fail_layout(ErrorKind::Tab, line_start, "inconsistent use of tabs and spaces in indentation");
        }
        self.indents.truncate(kept);
        (0..dedents).for_each(|_| self.push(TokenKind::Dedent, self.position));
        if wide > level.0 {
            self.indents.push((wide, narrow));
            self.push(TokenKind::Indent, self.position);
        }
        Ok(())
    }

    fn logical_line(&mut self) -> Scan {
        loop {
            self.skip_while(|byte| matches!(byte, b' ' | b'\t' | 0x0c));
            let start = self.position;
            if self.peek(0) == b'#' {
                self.position = self.line_end();
            }
            match self.peek(0) {
                b'\n' | 0 if self.brackets.is_empty() => {
                    self.push(TokenKind::Newline, start);
                    self.position = self.text.len().min(self.position + 1);
                    return Ok(());
                }
                0 => return self.fail_at_end(),
                b'\n' => self.position += 1,
                b'\\' => self.continuation()?,
                b'"' | b'\'' => self.string(start)?,
                b'0'..=b'9' => self.number()?,
                b'.' if self.peek(1).is_ascii_digit() => self.number()?,
                byte if is_name_byte(byte) => self.name()?,
                _ => self.operator()?,
            }
        }
    }

    fn name(&mut self) -> Scan {
        let start = self.position;
        self.skip_while(is_name_byte);
        let name = &self.source.text()[start..self.position];
        if matches!(self.peek(0), b'"' | b'\'') && strings::is_prefix(name) {
            return self.string(start);
        }
        if !name.is_ascii()
            && !self.is_lenient
            && let Some((index, character)) = misfit_in_name(name)
        {
            return self.invalid_character(start + index, character);
        }
        self.push(TokenKind::Name, start);
        Ok(())
    }

    fn invalid_character(&self, offset: usize, character: char) -> Scan {
        let point = u32::from(character);
        let is_invisible =
            matches!(point, 0xad | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0xe000..=0xf8ff | 0xfeff);
        if is_invisible || character.is_control() || character.is_whitespace() {
            self.fail_at(offset, &format!("invalid non-printable character U+{point:04X}"))
        } else {
            self.fail_at(offset, &format!("invalid character '{character}' (U+{point:04X})"))
        }
    }

    fn operator(&mut self) -> Scan {
        let start = self.position;
        let in_field = self.brackets.last().is_some_and(|bracket| bracket.is_field);
        let first = self.peek(0);
        self.position += match [first, self.peek(1), self.peek(2)] {
            [b':', ..] if in_field => 1,
            [b'*', b'*', b'='] | [b'/', b'/', b'='] | [b'<', b'<', b'='] | [b'>', b'>', b'='] | [b'.', b'.', b'.'] => 3,
            [b'*', b'*', _] | [b'/', b'/', _] | [b'<', b'<' | b'>', _] | [b'>' | b'-', b'>', _] => 2,
            [_, b'=', _] if b"!%&*+-/:<=>@^|".contains(&first) => 2,
            _ if first.is_ascii_control() => return self.invalid_character(start, first.into()),
            _ => 1,
        };
        match first {
            b'(' | b'[' | b'{' => self.open_bracket(start, false)?,
            b')' | b']' | b'}' => self.close_bracket(start)?,
            _ => {}
        }
        self.push(TokenKind::Operator, start);
        if in_field && matches!(first, b':' | b'}') { self.string_middle() } else { Ok(()) }
    }

    fn open_bracket(&mut self, offset: usize, is_field: bool) -> Scan {
        if self.brackets.len() >= MOST_BRACKETS {
            return self.fail_at(offset, "too many nested parentheses");
        }
        self.brackets.push(Bracket { offset, is_field });
        Ok(())
    }

    fn close_bracket(&mut self, offset: usize) -> Scan {
        if self.is_lenient {
            self.brackets.pop();
            return Ok(());
        }
        let closing = char::from(self.text[offset]);
        let Some(bracket) = self.brackets.pop() else { return self.fail_at(offset, &format!("unmatched '{closing}'")) };
        let opening = char::from(self.text[bracket.offset]);
        if matches!((opening, closing), ('(', ')') | ('[', ']') | ('{', '}')) {
            return Ok(());
        }
        if let Some(string) = self.strings.last().filter(|_| bracket.is_field) {
            return self.fail_at(offset, &format!("{}-string: unmatched '{closing}'", string.letter));
        }
        let mut message = format!("closing parenthesis '{closing}' does not match opening parenthesis '{opening}'");
        let line = self.source.position(bracket.offset as u32).0;
        if line != self.source.position(offset as u32).0 {
            message += &format!(" on line {line}");
        }
        self.fail_at(offset, &message)
    }
}
