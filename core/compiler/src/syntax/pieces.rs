//! Formatted strings and template strings as alternating text and fields.

use ruff_python_ast::{self as ast, FStringPartRef, InterpolatedElement, InterpolatedStringElement};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::Source;
use super::literals::Text;

/// Literal text, and the field that follows it. Only the last piece of a string has none.
#[derive(Default)]
pub struct Piece<'a> {
    pub text: Text,
    pub range: Option<TextRange>,
    pub field: Option<(&'a InterpolatedElement, bool)>,
}

pub struct Pieces<'a>(pub Vec<Piece<'a>>);

impl<'a> Pieces<'a> {
    fn new() -> Self {
        Pieces(vec![Piece::default()])
    }

    pub fn formatted(source: &Source, string: &'a ast::ExprFString) -> Self {
        let mut pieces = Pieces::new();
        for part in string.value.iter() {
            match part {
                FStringPartRef::Literal(literal) => pieces.text(literal.range).push_literal(source, literal),
                FStringPartRef::FString(part) => pieces.add(source, &part.elements, part.flags.prefix().is_raw()),
            }
        }
        pieces
    }

    pub fn template(source: &Source, string: &'a ast::ExprTString) -> Self {
        let mut pieces = Pieces::new();
        for part in string.value.iter() {
            pieces.add(source, &part.elements, part.flags.prefix().is_raw());
        }
        pieces
    }

    pub fn spec(source: &Source, spec: &'a ast::InterpolatedStringFormatSpec, is_raw: bool) -> Self {
        let mut pieces = Pieces::new();
        pieces.add(source, &spec.elements, is_raw);
        pieces
    }

    /// The text to add to, whose range grows to cover `range`.
    fn text(&mut self, range: TextRange) -> &mut Text {
        let last = self.0.len() - 1;
        let piece = &mut self.0[last];
        piece.range = Some(piece.range.map_or(range, |before| before.cover(range)));
        &mut piece.text
    }

    fn add(&mut self, source: &Source, elements: &'a [InterpolatedStringElement], is_raw: bool) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => {
                    self.text(literal.range).push(source, &literal.value, literal.range, is_raw);
                }
                InterpolatedStringElement::Interpolation(field) => {
                    if let Some(debug) = &field.debug_text {
                        let range = TextRange::at(field.start(), TextSize::of(debug.as_str())) + TextSize::of('{');
                        self.text(range).push_verbatim(&without_comments(debug.as_str()));
                    }
                    let last = self.0.len() - 1;
                    self.0[last].field = Some((field, is_raw));
                    self.0.push(Piece::default());
                }
            }
        }
    }
}

fn without_comments(source: &str) -> String {
    let mut text = String::new();
    let (mut quote, mut in_comment, mut escaped) = (None, false, false);
    for character in source.chars() {
        match character {
            _ if in_comment => in_comment = character != '\n',
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '"' | '\'' if quote.is_none() => quote = Some(character),
            '#' if quote.is_none() => in_comment = true,
            _ => quote = quote.filter(|&open| open != character),
        }
        if !in_comment {
            text.push(character);
        }
    }
    text
}

/// The text of a field from its opening brace to its `=`, conversion, spec or closing brace.
pub fn field_source(source: &Source, field: &InterpolatedElement) -> String {
    let (start, end) = (field.start().to_usize() + 1, field.expression.end().to_usize());
    let text = source.text();
    let after = without_comments(&text[end..field.end().to_usize()]);
    without_comments(&text[start..end]) + after.split(['=', '!', ':', '}']).next().unwrap_or("")
}
