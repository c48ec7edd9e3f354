//! String tokens, and the literal parts of formatted and template strings.

use super::{Scan, TokenKind, Tokenizer};

const MOST_STRINGS: usize = 149;
const MOST_FIELDS: usize = 3;

/// A formatted or template string that has not ended yet.
#[derive(Clone, Copy)]
pub(super) struct OpenString {
    /// `f` or `t`.
    pub letter: char,
    start: usize,
    quotes: &'static [u8],
    is_raw: bool,
    /// The number of brackets open around it.
    depth: usize,
}

/// Prefix letters, each at most once. They may still clash.
pub(super) fn is_prefix(name: &str) -> bool {
    let letters = name.as_bytes();
    letters.iter().enumerate().all(|(index, letter)| {
        b"bfrtu".contains(&letter.to_ascii_lowercase())
            && !letters[..index].iter().any(|other| other.eq_ignore_ascii_case(letter))
    })
}

impl Tokenizer<'_> {
    fn at(&self, quotes: &[u8]) -> bool {
        self.peek(0) == quotes[0] && self.text[self.position..].starts_with(quotes)
    }

    /// Reads from the opening quote. The prefix began at `start`.
    pub(super) fn string(&mut self, start: usize) -> Scan {
        let prefix = &self.text[start..self.position];
        let has = |letter: u8| prefix.iter().any(|other| other.eq_ignore_ascii_case(&letter));
        if let Some(&&[a, b]) =
            [b"ub", b"ur", b"uf", b"ut", b"bf", b"bt", b"ft"].iter().find(|pair| has(pair[0]) && has(pair[1]))
        {
            let message = format!("'{}' and '{}' prefixes are incompatible", char::from(a), char::from(b));
            return self.fail_between(start, self.position, &message);
        }
        let triple: &[u8] = if self.peek(0) == b'"' { b"\"\"\"" } else { b"'''" };
        let quotes = if self.at(triple) { triple } else { &triple[..1] };
        self.position += quotes.len();
        if has(b'f') || has(b't') {
            if self.strings.len() >= MOST_STRINGS {
                return self.fail_at(self.position - 1, "too many nested f-strings or t-strings");
            }
            let (letter, kind) =
                if has(b'f') { ('f', TokenKind::FormatStart) } else { ('t', TokenKind::TemplateStart) };
            self.push(kind, start);
            self.strings.push(OpenString { letter, start, quotes, is_raw: has(b'r'), depth: self.brackets.len() });
            return self.string_middle();
        }

        let body = self.position;
        let mut hint = "";
        loop {
            self.skip_while(|byte| byte != quotes[0] && byte != b'\\' && byte != b'\n');
            if self.at(quotes) {
                break;
            }
            if self.is_cut_short(quotes) {
                return match self.strings.last().filter(|open| open.quotes == quotes) {
                    Some(open) => self.fail_at(start, &format!("{}-string: expecting '}}'", open.letter)),
                    None => self.unterminated(start, quotes, "", hint),
                };
            }
            if self.peek(0) == b'\\' && self.peek(1) != 0 {
                self.position += 1;
                if self.at(quotes) && quotes.len() == 1 {
                    hint = "; perhaps you escaped the end quote?";
                }
            }
            self.position += 1;
        }
        let body = body..self.position;
        self.position += quotes.len();
        self.check_literal(body, start, has(b'b'), has(b'r'))?;
        self.push(if has(b'b') { TokenKind::Bytes } else { TokenKind::String }, start);
        Ok(())
    }

    fn is_cut_short(&self, quotes: &[u8]) -> bool {
        self.peek(0) == 0 || self.peek(0) == b'\n' && quotes.len() == 1
    }

    fn unterminated(&self, start: usize, quotes: &[u8], letter: &str, hint: &str) -> Scan {
        let at_end = self.position == self.text.len();
        let after_newline = at_end && self.text.ends_with(b"\n");
        let line = self.source.position((self.position - usize::from(after_newline)) as u32).0;
        let triple = if quotes.len() == 3 { "triple-quoted " } else { "" };
        let message = format!("unterminated {triple}{letter}string literal (detected at line {line}){hint}");
        self.fail_at(start, &message).map_err(|mut fault| {
            fault.error.incomplete = quotes.len() == 3 || after_newline || at_end && self.text.ends_with(b"\\");
            fault
        })
    }

    /// Reads literal text or a format spec, up to a field's brace or to the end of the string.
    pub(super) fn string_middle(&mut self) -> Scan {
        let Some(&OpenString { letter, start: opening, quotes, is_raw, depth }) = self.strings.last() else {
            return Ok(());
        };
        let open_fields = self.brackets.len().saturating_sub(depth);
        let start = self.position;
        while !self.at(quotes) {
            self.position += match [self.peek(0), self.peek(1), self.peek(2)] {
                [b'\n' | 0, ..] if quotes.len() == 1 && open_fields > 0 => {
                    let message = format!(
                        "{letter}-string: newlines are not allowed in format specifiers for single quoted {letter}-strings"
                    );
                    return self.fail_at(self.position, &message);
                }
                _ if self.is_cut_short(quotes) => return self.unterminated(opening, quotes, &format!("{letter}-"), ""),
                [b'{', b'{', _] | [b'}', b'}', _] if open_fields == 0 => 2,
                [b'}', ..] if open_fields == 0 => {
                    return self.fail_at(self.position, &format!("{letter}-string: single '}}' is not allowed"));
                }
                [b'{' | b'}', ..] => break,
                [b'\\', b'N', b'{'] if !is_raw => {
                    let name =
                        self.text[self.position + 3..].iter().take_while(|byte| !b"{}\"'\n".contains(byte)).count();
                    3 + name + usize::from(self.peek(3 + name) == b'}')
                }
                [b'\\', b'{' | b'}' | 0, _] => 1,
                [b'\\', ..] => 2,
                _ => 1,
            };
        }
        if self.position > start {
            self.check_literal(start..self.position, start, false, is_raw)?;
            self.push(TokenKind::StringMiddle, start);
        }
        let start = self.position;
        if self.at(quotes) {
            self.position += quotes.len();
            self.strings.pop();
            self.push(TokenKind::StringEnd, start);
            // A field that the quote cut short stays open, as a plain brace.
            self.brackets.iter_mut().skip(depth).for_each(|bracket| bracket.is_field = false);
        } else if self.peek(0) == b'{' {
            if open_fields >= MOST_FIELDS {
                return self.fail_at(start - 1, &format!("{letter}-string: expressions nested too deeply"));
            }
            self.open_bracket(start, true)?;
            self.position += 1;
            self.push(TokenKind::Operator, start);
        }
        Ok(())
    }
}
