//! Formatted strings and template strings.

use ruff_python_ast as ast;

use super::{Generator, STACK_LIMIT};
use crate::code::{Constant, Location};
use crate::opcode::Opcode::*;
use crate::syntax::pieces::{Pieces, field_source};
use crate::syntax::unparse::conversion;

impl<'a> Generator<'a> {
    pub(super) fn formatted_string(&mut self, string: &'a ast::ExprFString, at: Location) {
        self.join(Pieces::formatted(self.source, string), at);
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
        self.join(Pieces::spec(self.source, spec, is_raw), self.at(spec.range));
    }

    pub(super) fn template_string(&mut self, string: &'a ast::ExprTString, at: Location) {
        let pieces = Pieces::template(self.source, string);
        let fields: Vec<_> = pieces.0.iter().filter_map(|piece| piece.field).collect();
        self.load_const(Constant::Tuple(pieces.0.into_iter().map(|piece| piece.text.into_constant()).collect()), at);
        let is_long = fields.len() > STACK_LIMIT;
        if is_long {
            self.op(BuildList, at);
        }
        for &(field, is_raw) in &fields {
            let field_at = self.at(field.range);
            self.expression(&field.expression);
            self.load_str(&field_source(self.source, field), field_at);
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
}
