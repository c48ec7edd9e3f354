//! Number tokens.

use super::{Scan, TokenKind, Tokenizer, is_name_byte};
use crate::error::CompileError;

/// The default of `sys.get_int_max_str_digits`.
const MOST_DIGITS: usize = 4300;

impl Tokenizer<'_> {
    pub(super) fn number(&mut self) -> Scan {
        let start = self.position;
        let (radix, mut kind) = match [self.peek(0), self.peek(1).to_ascii_lowercase()] {
            [b'0', b'x'] => (16, "hexadecimal"),
            [b'0', b'o'] => (8, "octal"),
            [b'0', b'b'] => (2, "binary"),
            _ => (10, "decimal"),
        };
        if radix != 10 {
            self.position += 2 + usize::from(self.peek(2) == b'_');
            self.digits(radix, kind)?;
        } else if self.decimal(start)? {
            kind = "imaginary";
        }
        // `1if x else 2` still works, with a warning.
        let rest = &self.text[self.position..];
        let is_word = |word: &str| {
            rest.strip_prefix(word.as_bytes())
                .is_some_and(|after| !after.first().is_some_and(|&byte| is_name_byte(byte)))
        };
        if self.peek(0).is_ascii() && is_name_byte(self.peek(0)) {
            if !matches!(rest, [b'i', b'f' | b'n' | b's', ..])
                && !["and", "else", "for", "or", "not"].into_iter().any(is_word)
            {
                return self.invalid_number(kind);
            }
            self.warnings.push(self.source.warning(start as u32, format!("invalid {kind} literal")));
        }
        self.push(TokenKind::Number, start);
        Ok(())
    }

    fn invalid_number<T>(&self, kind: &str) -> Scan<T> {
        self.fail_at(self.position - 1, &format!("invalid {kind} literal"))
    }

    /// One or more digits, with single underscores between them.
    fn digits(&mut self, radix: u32, kind: &str) -> Scan {
        loop {
            let start = self.position;
            self.skip_while(|byte| char::from(byte).is_digit(radix));
            match self.peek(0) {
                digit @ b'0'..=b'9' => {
                    return self
                        .fail_at(self.position, &format!("invalid digit '{}' in {kind} literal", char::from(digit)));
                }
                _ if self.position == start => return self.invalid_number(kind),
                b'_' => self.position += 1,
                _ => return Ok(()),
            }
        }
    }

    /// Gives whether the number is imaginary.
    fn decimal(&mut self, start: usize) -> Scan<bool> {
        if self.peek(0) != b'.' {
            self.digits(10, "decimal")?;
        }
        let whole_end = self.position;
        if self.peek(0) == b'.' {
            self.position += 1;
            if self.peek(0).is_ascii_digit() {
                self.digits(10, "decimal")?;
            }
        }
        if matches!(self.peek(0), b'e' | b'E') && matches!(self.peek(1), b'+' | b'-' | b'0'..=b'9') {
            self.position += 1 + usize::from(!self.peek(1).is_ascii_digit());
            self.digits(10, "decimal")?;
        }
        let is_imaginary = matches!(self.peek(0), b'j' | b'J');
        self.position += usize::from(is_imaginary);
        if self.position == whole_end && !matches!(self.peek(0), b'e' | b'E') {
            self.check_integer(start)?;
        }
        Ok(is_imaginary)
    }

    fn check_integer(&self, start: usize) -> Scan {
        let digits = &self.text[start..self.position];
        let zeros = digits.iter().take_while(|byte| matches!(byte, b'0' | b'_')).count();
        let count = digits.iter().filter(|byte| byte.is_ascii_digit()).count();
        if zeros == digits.len() {
            Ok(())
        } else if zeros > 0 {
            let message =
                "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers";
            self.fail_between(start, start + zeros, message)
        } else if count > MOST_DIGITS {
            let message = format!(
                "Exceeds the limit ({MOST_DIGITS} digits) for integer string conversion: value has {count} digits; use \
                 sys.set_int_max_str_digits() to increase the limit - Consider hexadecimal for huge integer literals \
                 to avoid decimal conversion limits."
            );
            let error = self.source.error_between(start, start, &message);
            Err(self.fault(CompileError { offset: 0, end_offset: 0, ..error }, false))
        } else {
            Ok(())
        }
    }
}
