//! Faults in the text between a string's quotes.

use std::ops::Range;

use super::{Scan, Tokenizer};

fn hex_prefix(text: &str, most: usize) -> &str {
    &text[..text.bytes().take(most).take_while(u8::is_ascii_hexdigit).count()]
}

/// For the text after a backslash: how much of it a faulty escape covers, and what is wrong.
fn unicode_fault(escape: &str) -> Option<(usize, &'static str)> {
    let (digits, truncated) = match escape.bytes().next()? {
        b'x' => (2, "truncated \\xXX escape"),
        b'u' => (4, "truncated \\uXXXX escape"),
        b'U' => (8, "truncated \\UXXXXXXXX escape"),
        b'N' => {
            let malformed = "malformed \\N character escape";
            let Some(rest) = escape.strip_prefix("N{") else { return Some((1, malformed)) };
            return match rest.find('}') {
                None => Some((escape.len(), malformed)),
                Some(0) => Some((2, malformed)),
                Some(end) if unicode_names2::character(&rest[..end]).is_none() => {
                    Some((end + 3, "unknown Unicode character name"))
                }
                Some(_) => None,
            };
        }
        _ => return None,
    };
    let hex = hex_prefix(&escape[1..], digits);
    if hex.len() < digits {
        return Some((1 + hex.len(), truncated));
    }
    u32::from_str_radix(hex, 16)
        .is_ok_and(|point| point > 0x10_ffff)
        .then_some((1 + digits, "illegal Unicode character"))
}

impl Tokenizer<'_> {
    /// Checks the `body` of the token that runs from `start` to the current position.
    pub(super) fn check_literal(&mut self, body: Range<usize>, start: usize, is_bytes: bool, is_raw: bool) -> Scan {
        if !self.checks_literals {
            return Ok(());
        }
        let text = &self.source.text()[body.clone()];
        let fail = |this: &Self, message: &str| {
            let mut fault = this.fault(this.source.error_between(start, this.position, message), false);
            fault.open_bracket = None;
            Err(fault)
        };
        if is_bytes && !text.is_ascii() {
            return fail(self, "bytes can only contain ASCII literal characters");
        }
        let (mut next, mut warned) = (0, false);
        while !is_raw && let Some(found) = text.get(next..).and_then(|rest| rest.find('\\')) {
            let index = next + found;
            let escape = &text[index + 1..];
            // In a formatted string, a backslash can end the text, just before a brace.
            let letter = self.text[body.start + index + 1];
            next = index + 1 + usize::from(letter.is_ascii());
            if is_bytes && letter == b'x' && hex_prefix(&escape[1..], 2).len() < 2 {
                return fail(self, &format!("(value error) invalid \\x escape at position {index}"));
            }
            if !is_bytes && let Some((length, reason)) = unicode_fault(escape) {
                // CPython counts after writing each character outside ASCII as a ten-byte escape.
                let width = |text: &str| text.chars().map(|c| if c.is_ascii() { 1 } else { 10 }).sum::<usize>();
                let (first, last) = (width(&text[..index]), width(&text[..=index + length]) - 1);
                let codec = "(unicode error) 'unicodeescape' codec can't decode bytes";
                return fail(self, &format!("{codec} in position {first}-{last}: {reason}"));
            }
            let (shown, kind) = match escape.as_bytes() {
                [b'4'..=b'7', b'0'..=b'7', b'0'..=b'7', ..] => (&escape[..3], "octal "),
                _ if !letter.is_ascii() || b"\n\\'\"abfnrtvx01234567".contains(&letter) => continue,
                _ if !is_bytes && b"NuU".contains(&letter) => continue,
                _ => (&self.source.text()[body.start + index + 1..][..1], ""),
            };
            if !std::mem::replace(&mut warned, true) {
                let message = format!(
                    "\"\\{shown}\" is an invalid {kind}escape sequence. Such sequences will not work in the future. \
                     Did you mean \"\\\\{shown}\"? A raw string is also an option."
                );
                self.warnings.push(self.source.warning((body.start + index) as u32, message));
            }
        }
        Ok(())
    }
}
