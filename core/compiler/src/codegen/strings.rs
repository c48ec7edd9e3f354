//! Formatted strings and template strings.

use ruff_python_ast::{self as ast, FStringPartRef, InterpolatedElement, InterpolatedStringElement};
use ruff_text_size::{Ranged, TextRange};

use super::{Generator, STACK_LIMIT};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;
use crate::syntax::Source;
use crate::syntax::literals::Text;
use crate::syntax::unparse::conversion;

/// Literal text, and the field that follows it. Only the last piece of a string has none.
#[derive(Default)]
struct Piece<'a> {
    text: Text,
    range: Option<TextRange>,
    field: Option<(&'a InterpolatedElement, bool)>,
}

struct Pieces<'a>(Vec<Piece<'a>>);

impl<'a> Pieces<'a> {
    fn new() -> Self {
        Pieces(vec![Piece::default()])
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
                        self.text(field.range).push_verbatim(&without_comments(debug.as_str()));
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

impl<'a> Generator<'a> {
    pub(super) fn formatted_string(&mut self, string: &'a ast::ExprFString, at: Location) {
        let mut pieces = Pieces::new();
        for part in string.value.iter() {
            match part {
                FStringPartRef::Literal(literal) => pieces.text(literal.range).push_literal(self.source, literal),
                FStringPartRef::FString(part) => pieces.add(self.source, &part.elements, part.flags.prefix().is_raw()),
            }
        }
        self.join(pieces, at);
    }

    fn join(&mut self, pieces: Pieces<'a>, at: Location) {
        let count = pieces.0.len() - 1 + pieces.0.iter().filter(|piece| !piece.text.is_empty()).count();
        let is_long = count > STACK_LIMIT;
        if is_long || count == 0 {
            self.load_str("", at);
        }
        if is_long {
            self.special(LoadMethod, "join", at);
            self.op(BuildList, at);
        }
        for piece in pieces.0 {
            if !piece.text.is_empty() {
                self.load_const(piece.text.into_constant(), self.at(piece.range.unwrap_or_default()));
                self.append_if(is_long, at);
            }
            if let Some((field, is_raw)) = piece.field {
                let field_at = self.at(field.range);
                self.expression(&field.expression);
                if conversion(field) != 0 {
                    self.emit(Convert, conversion(field) as usize, field_at);
                }
                field.format_spec.iter().for_each(|spec| self.format_spec(spec, is_raw));
                self.emit(Format, usize::from(field.format_spec.is_some()), field_at);
                self.append_if(is_long, at);
            }
        }
        if is_long {
            self.emit(CallMethod, 1, at);
        } else if count > 1 {
            self.emit(BuildString, count, at);
        }
    }

    fn append_if(&mut self, is_long: bool, at: Location) {
        if is_long {
            self.emit(ListAppend, 1, at);
        }
    }

    fn format_spec(&mut self, spec: &'a ast::InterpolatedStringFormatSpec, is_raw: bool) {
        let mut pieces = Pieces::new();
        pieces.add(self.source, &spec.elements, is_raw);
        self.join(pieces, self.at(spec.range));
    }

    pub(super) fn template_string(&mut self, string: &'a ast::ExprTString, at: Location) {
        let mut pieces = Pieces::new();
        for part in string.value.iter() {
            pieces.add(self.source, &part.elements, part.flags.prefix().is_raw());
        }
        let fields: Vec<_> = pieces.0.iter().filter_map(|piece| piece.field).collect();
        self.load_const(Constant::Tuple(pieces.0.into_iter().map(|piece| piece.text.into_constant()).collect()), at);
        let is_long = fields.len() > STACK_LIMIT;
        if is_long {
            self.op(BuildList, at);
        }
        for &(field, is_raw) in &fields {
            let field_at = self.at(field.range);
            self.expression(&field.expression);
            self.load_str(&self.field_source(field), field_at);
            match &field.format_spec {
                Some(spec) => self.format_spec(spec, is_raw),
                None => self.load_str("", field_at),
            }
            self.emit(BuildInterpolation, conversion(field) as usize, field_at);
            self.append_if(is_long, at);
        }
        if is_long {
            self.op(ListToTuple, at)
        } else {
            self.emit(BuildTuple, fields.len(), at)
        }
        self.op(BuildTemplate, at);
    }

    /// The text of a field from its opening brace to its `=`, conversion, spec or closing brace.
    fn field_source(&self, field: &InterpolatedElement) -> String {
        let (start, end) = (field.start().to_usize() + 1, field.expression.end().to_usize());
        let text = self.source.text();
        let after = without_comments(&text[end..field.end().to_usize()]);
        without_comments(&text[start..end]) + after.split(['=', '!', ':', '}']).next().unwrap_or("")
    }
}
