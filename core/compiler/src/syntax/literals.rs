//! The values of literals.

use dashu_int::IBig;
use ruff_python_ast::{Expr, Int, Number, StringLiteral};
use ruff_text_size::TextRange;

use super::Source;
use crate::code::Constant;

const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;

/// A string being put together from literal parts.
#[derive(Default)]
pub struct Text {
    text: String,
    /// What each U+FFFD in `text` stands for. The parser writes one for every lone surrogate.
    replaced: Vec<u32>,
}

impl Text {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Adds the parser's `value` for the source at `range`.
    pub fn push(&mut self, source: &Source, value: &str, range: TextRange, is_raw: bool) {
        self.text.push_str(value);
        if !value.contains(REPLACEMENT) {
            return;
        }
        let mut characters = source.text()[range].chars();
        while let Some(mut character) = characters.next() {
            if character == '\\' && !is_raw {
                character = characters.next().unwrap_or('\\');
                let rest = characters.as_str();
                let hex = |digits| u32::from_str_radix(rest.get(..digits)?, 16).ok();
                let named = || unicode_names2::character(rest.get(1..rest.find('}')?)?).map(u32::from);
                let point = match character {
                    'u' => hex(4),
                    'U' => hex(8),
                    'N' => named(),
                    _ => None,
                };
                self.replaced.extend(point.filter(|point| matches!(point, 0xd800..=0xdfff | 0xfffd)));
            }
            if character == REPLACEMENT {
                self.replaced.push(REPLACEMENT.into());
            }
        }
    }

    pub fn push_literal(&mut self, source: &Source, literal: &StringLiteral) {
        self.push(source, &literal.value, literal.range, literal.flags.prefix().is_raw());
    }

    pub fn push_verbatim(&mut self, text: &str) {
        self.text.push_str(text);
        self.replaced.extend(text.chars().filter(|&character| character == REPLACEMENT).map(u32::from));
    }

    /// Removes the margin of a docstring and expands its tabs.
    fn dedent(&mut self) {
        let mut expanded = String::with_capacity(self.text.len());
        let mut column = 0;
        for character in self.text.chars() {
            if character == '\t' {
                expanded.push_str(&"        "[column % 8..]);
            } else {
                expanded.push(character);
            }
            column = if matches!(character, '\t' | '\n' | '\r') { 0 } else { column + 1 };
        }
        let indent = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
        let mut lines = expanded.split_inclusive('\n');
        self.text = lines.next().unwrap_or("").trim_start_matches(' ').into();
        let margin = lines.clone().filter(|line| &line[indent(line)..] != "\n").map(indent).min().unwrap_or(0);
        for line in lines {
            self.text.push_str(&line[indent(line).min(margin)..]);
        }
    }

    pub fn into_constant(self) -> Constant {
        if self.replaced.iter().all(|&point| point == u32::from(REPLACEMENT)) {
            return Constant::Str(self.text);
        }
        let mut replaced = self.replaced.into_iter();
        let restore =
            |character| if character == REPLACEMENT { replaced.next() } else { None }.unwrap_or(character as u32);
        Constant::CodePoints(self.text.chars().map(restore).collect())
    }
}

fn joined(source: &Source, expression: &Expr) -> Text {
    let mut text = Text::default();
    if let Expr::StringLiteral(string) = expression {
        string.value.iter().for_each(|literal| text.push_literal(source, literal));
    }
    text
}

pub fn docstring_value(source: &Source, docstring: &Expr) -> Constant {
    let mut text = joined(source, docstring);
    text.dedent();
    text.into_constant()
}

fn integer(value: &Int) -> IBig {
    if let Some(small) = value.as_u64() {
        return small.into();
    }
    let digits = value.to_string().to_ascii_lowercase();
    let (radix, prefix) = match digits.as_bytes()[1] {
        b'x' => (16, 2),
        b'o' => (8, 2),
        b'b' => (2, 2),
        _ => (10, 0),
    };
    IBig::from_str_radix(&digits[prefix..], radix).unwrap_or_default()
}

/// The value of a string, bytes, number, `True`, `False`, `None` or `...`.
pub fn value(source: &Source, expression: &Expr) -> Option<Constant> {
    Some(match expression {
        Expr::StringLiteral(_) => joined(source, expression).into_constant(),
        Expr::BytesLiteral(bytes) => Constant::Bytes(bytes.value.bytes().collect()),
        Expr::NumberLiteral(number) => match &number.value {
            Number::Int(value) => Constant::Int(integer(value)),
            Number::Float(value) => Constant::Float(*value),
            Number::Complex { real, imag } => Constant::Complex(*real, *imag),
        },
        Expr::BooleanLiteral(boolean) => Constant::Bool(boolean.value),
        Expr::NoneLiteral(_) => Constant::None,
        Expr::EllipsisLiteral(_) => Constant::Ellipsis,
        _ => return None,
    })
}
