//! Expressions back to text, as `from __future__ import annotations` stores them.

use std::fmt::Write;

use ruff_python_ast::{
    self as ast, BoolOp, Expr, FStringPartRef, InterpolatedStringElement, Operator, Parameters, UnaryOp,
};

use super::{Source, left_spine, literals};
use crate::code::Constant;

// How tightly each kind of expression binds. The binary operators lie between `BIT_OR` and `FACTOR`.
const TUPLE: u8 = 0;
const TEST: u8 = 1;
const OR: u8 = 2;
const AND: u8 = 3;
const NOT: u8 = 4;
const COMPARISON: u8 = 5;
const BIT_OR: u8 = 6;
const FACTOR: u8 = 12;
const POWER: u8 = 13;
const AWAIT: u8 = 14;
const ATOM: u8 = 15;

pub fn unparse(source: &Source, expression: &Expr) -> String {
    let mut writer = Writer { source, text: String::new() };
    writer.expression(expression, TEST);
    writer.text
}

fn write_float(text: &mut String, value: f64, whole_suffix: &str) {
    if value.is_infinite() {
        return text.push_str(if value < 0.0 { "-1e309" } else { "1e309" });
    }
    let scientific = format!("{value:e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    let _ = match exponent.parse::<i32>().unwrap_or(0) {
        -4..16 => write!(text, "{value}{}", if value.fract() == 0.0 { whole_suffix } else { "" }),
        exponent => write!(text, "{digits}e{exponent:+03}"),
    };
}

fn write_quoted(text: &mut String, points: &[u32], is_bytes: bool) {
    let quote = if points.contains(&0x27) && !points.contains(&0x22) { '"' } else { '\'' };
    text.push(quote);
    for &point in points {
        let is_shown = |c: &char| *c == ' ' || !(c.is_control() || c.is_whitespace() || is_bytes && !c.is_ascii());
        let _ = match (point, char::from_u32(point).filter(is_shown)) {
            (_, Some(character)) if character == quote || character == '\\' => write!(text, "\\{character}"),
            (_, Some(character)) => text.write_char(character),
            (9, _) => text.write_str("\\t"),
            (10, _) => text.write_str("\\n"),
            (13, _) => text.write_str("\\r"),
            (..0x100, _) => write!(text, "\\x{point:02x}"),
            _ => write!(text, "\\u{point:04x}"),
        };
    }
    text.push(quote);
}

fn write_str(text: &mut String, value: &str) {
    write_quoted(text, &value.chars().map(u32::from).collect::<Vec<_>>(), false);
}

/// Writes a constant as source code.
pub fn write_constant(text: &mut String, constant: &Constant) {
    match constant {
        Constant::None => text.push_str("None"),
        Constant::Ellipsis => text.push_str("..."),
        Constant::Bool(value) => text.push_str(if *value { "True" } else { "False" }),
        Constant::Int(value) => text.push_str(&value.to_string()),
        Constant::Float(value) => write_float(text, *value, ".0"),
        Constant::Complex(real, imaginary) => {
            if *real != 0.0 {
                write_float(text, *real, "");
                text.push_str(if *imaginary < 0.0 { "" } else { "+" });
            }
            write_float(text, *imaginary, "");
            text.push('j');
        }
        Constant::Str(value) => write_str(text, value),
        Constant::CodePoints(points) => write_quoted(text, points, false),
        Constant::Bytes(bytes) => {
            text.push('b');
            write_quoted(text, &bytes.iter().map(|&byte| byte.into()).collect::<Vec<_>>(), true);
        }
        Constant::Tuple(items) | Constant::FrozenSet(items) => {
            let is_tuple = matches!(constant, Constant::Tuple(_));
            text.push_str(if is_tuple { "(" } else { "frozenset({" });
            for (index, item) in items.iter().enumerate() {
                text.push_str(if index > 0 { ", " } else { "" });
                write_constant(text, item);
            }
            text.push_str(match items.len() {
                _ if !is_tuple => "})",
                1 => ",)",
                _ => ")",
            });
        }
        Constant::Code(code) => text.push_str(&format!("<code {}>", code.qualified_name)),
    }
}

fn operator_binding(operator: Operator) -> u8 {
    match operator {
        Operator::BitOr => BIT_OR,
        Operator::BitXor => BIT_OR + 1,
        Operator::BitAnd => BIT_OR + 2,
        Operator::LShift | Operator::RShift => BIT_OR + 3,
        Operator::Add | Operator::Sub => BIT_OR + 4,
        Operator::Pow => POWER,
        _ => BIT_OR + 5,
    }
}

fn binding(expression: &Expr) -> u8 {
    match expression {
        Expr::Named(_) => TUPLE,
        Expr::Tuple(tuple) if !tuple.elts.is_empty() => TUPLE,
        Expr::Lambda(_) | Expr::If(_) => TEST,
        Expr::BoolOp(operation) if operation.op == BoolOp::Or => OR,
        Expr::BoolOp(_) => AND,
        Expr::UnaryOp(operation) if operation.op == UnaryOp::Not => NOT,
        Expr::UnaryOp(_) => FACTOR,
        Expr::Compare(_) => COMPARISON,
        Expr::BinOp(operation) => operator_binding(operation.op),
        Expr::Await(_) => AWAIT,
        _ => ATOM,
    }
}

struct Writer<'a> {
    source: &'a Source<'a>,
    text: String,
}

impl Writer<'_> {
    fn put(&mut self, text: &str) {
        self.text.push_str(text);
    }

    fn after(&mut self, prefix: &str, expression: &Expr, level: u8) {
        self.put(prefix);
        self.expression(expression, level);
    }

    fn optional(&mut self, prefix: &str, expression: Option<&Expr>) {
        if let Some(expression) = expression {
            self.after(prefix, expression, TEST);
        }
    }

    fn separate(&mut self, start: usize) {
        if self.text.len() > start {
            self.put(", ");
        }
    }

    fn list(&mut self, open: &str, items: &[Expr], close: &str) {
        self.put(open);
        for (index, item) in items.iter().enumerate() {
            self.after(if index > 0 { ", " } else { "" }, item, TEST);
        }
        self.put(close);
    }

    fn expression(&mut self, expression: &Expr, level: u8) {
        let own = binding(expression);
        self.put(if own < level { "(" } else { "" });
        crate::with_stack(|| self.bare(expression, own));
        self.put(if own < level { ")" } else { "" });
    }

    fn bare(&mut self, expression: &Expr, own: u8) {
        match expression {
            Expr::Name(name) => self.put(&name.id),
            Expr::BoolOp(operation) => {
                let word = if own == OR { " or " } else { " and " };
                for (index, value) in operation.values.iter().enumerate() {
                    self.after(if index > 0 { word } else { "" }, value, own + 1);
                }
            }
            Expr::Named(named) => {
                self.expression(&named.target, ATOM);
                self.after(" := ", &named.value, ATOM);
            }
            Expr::BinOp(operation) => {
                let mut spine = left_spine(operation);
                let alike = spine.iter().take_while(|inner| operator_binding(inner.op) == own).count();
                spine.truncate(if own == POWER { 1 } else { alike });
                self.expression(&spine[spine.len() - 1].left, own + u8::from(own == POWER));
                for operation in spine.iter().rev() {
                    self.after(&format!(" {} ", operation.op.as_str()), &operation.right, own + u8::from(own != POWER));
                }
            }
            Expr::UnaryOp(unary) => {
                self.after(if own == NOT { "not " } else { unary.op.as_str() }, &unary.operand, own)
            }
            Expr::Lambda(lambda) => {
                self.put("lambda");
                if let Some(parameters) = &lambda.parameters {
                    self.parameters(parameters);
                }
                self.after(": ", &lambda.body, TEST);
            }
            Expr::If(choice) => {
                self.expression(&choice.body, OR);
                self.after(" if ", &choice.test, OR);
                self.after(" else ", &choice.orelse, TEST);
            }
            Expr::Dict(dict) => {
                self.put("{");
                let start = self.text.len();
                for item in &dict.items {
                    self.separate(start);
                    self.optional("", item.key.as_ref());
                    let (prefix, level) = if item.key.is_some() { (": ", TEST) } else { ("**", BIT_OR) };
                    self.after(prefix, &item.value, level);
                }
                self.put("}");
            }
            Expr::Set(set) => self.list("{", &set.elts, "}"),
            Expr::List(list) => self.list("[", &list.elts, "]"),
            Expr::Tuple(tuple) => self.list("", &tuple.elts, ["()", ",", ""][tuple.elts.len().min(2)]),
            Expr::ListComp(list) => self.comprehension("[", &list.elt, &list.generators, "]"),
            Expr::SetComp(set) => self.comprehension("{", &set.elt, &set.generators, "}"),
            Expr::Generator(generator) => self.comprehension("(", &generator.elt, &generator.generators, ")"),
            Expr::DictComp(dict) => {
                self.optional("{", dict.key.as_deref());
                self.comprehension(": ", &dict.value, &dict.generators, "}");
            }
            Expr::Await(wait) => self.after("await ", &wait.value, ATOM),
            Expr::Yield(give) => {
                self.put("(yield");
                self.optional(" ", give.value.as_deref());
                self.put(")");
            }
            Expr::YieldFrom(give) => self.list("(yield from ", std::slice::from_ref(&give.value), ")"),
            Expr::Compare(compare) => {
                self.expression(&compare.operands[0], BIT_OR);
                for (operator, operand) in compare.ops.iter().zip(&compare.operands[1..]) {
                    self.after(&format!(" {} ", operator.as_str()), operand, BIT_OR);
                }
            }
            Expr::Call(call) => self.call(call),
            Expr::Attribute(attribute) => {
                self.expression(&attribute.value, ATOM);
                let is_integer = attribute.value.as_number_literal_expr().is_some_and(|number| number.value.is_int());
                self.put(if is_integer { " ." } else { "." });
                self.put(&attribute.attr);
            }
            Expr::Subscript(subscript) => {
                self.expression(&subscript.value, ATOM);
                self.after("[", &subscript.slice, TUPLE);
                self.put("]");
            }
            Expr::Starred(starred) => self.after("*", &starred.value, BIT_OR),
            Expr::Slice(slice) => {
                self.optional("", slice.lower.as_deref());
                self.put(":");
                self.optional("", slice.upper.as_deref());
                self.optional(":", slice.step.as_deref());
            }
            Expr::FString(string) => {
                let start = self.text.len();
                for part in string.value.iter() {
                    match part {
                        FStringPartRef::Literal(literal) => self.braces_doubled(&literal.value),
                        FStringPartRef::FString(part) => self.elements(&part.elements),
                    }
                }
                self.quote_from(start, "f");
            }
            Expr::TString(string) => {
                let start = self.text.len();
                string.value.iter().for_each(|part| self.elements(&part.elements));
                self.quote_from(start, "t");
            }
            _ => write_constant(&mut self.text, &literals::value(self.source, expression).unwrap_or(Constant::None)),
        }
    }

    fn call(&mut self, call: &ast::ExprCall) {
        self.expression(&call.func, ATOM);
        if let ([generator @ Expr::Generator(_)], []) = (&*call.arguments.args, &*call.arguments.keywords) {
            return self.expression(generator, TEST);
        }
        let start = self.text.len() + 1;
        self.list("(", &call.arguments.args, "");
        for keyword in &call.arguments.keywords {
            self.separate(start);
            self.put(keyword.arg.as_ref().map_or("", |name| name.as_str()));
            self.after(if keyword.arg.is_some() { "=" } else { "**" }, &keyword.value, TEST);
        }
        self.put(")");
    }

    fn comprehension(&mut self, open: &str, element: &Expr, clauses: &[ast::Comprehension], close: &str) {
        self.after(open, element, TEST);
        for clause in clauses {
            self.after(if clause.is_async { " async for " } else { " for " }, &clause.target, TUPLE);
            self.after(" in ", &clause.iter, OR);
            clause.ifs.iter().for_each(|test| self.after(" if ", test, OR));
        }
        self.put(close);
    }

    fn parameters(&mut self, parameters: &Parameters) {
        self.put(if parameters.posonlyargs.is_empty() && parameters.args.is_empty() { "" } else { " " });
        let start = self.text.len();
        let star = parameters.vararg.as_ref().map(|parameter| format!("*{}", parameter.name.as_str()));
        let groups = [
            (&parameters.posonlyargs, (!parameters.posonlyargs.is_empty()).then(|| "/".into())),
            (&parameters.args, star.or((!parameters.kwonlyargs.is_empty()).then(|| "*".into()))),
            (
                &parameters.kwonlyargs,
                parameters.kwarg.as_ref().map(|parameter| format!("**{}", parameter.name.as_str())),
            ),
        ];
        for (group, marker) in groups {
            for parameter in group {
                self.separate(start);
                self.put(parameter.name());
                self.optional("=", parameter.default());
            }
            if let Some(marker) = marker {
                self.separate(start);
                self.put(&marker);
            }
        }
    }

    fn quote_from(&mut self, start: usize, prefix: &str) {
        let body = self.text.split_off(start);
        self.put(prefix);
        write_str(&mut self.text, &body);
    }

    fn braces_doubled(&mut self, text: &str) {
        self.put(&text.replace('{', "{{").replace('}', "}}"));
    }

    fn elements(&mut self, elements: &[InterpolatedStringElement]) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(literal) => self.braces_doubled(&literal.value),
                InterpolatedStringElement::Interpolation(field) => {
                    self.put(field.debug_text.as_ref().map_or("", |debug| debug.as_str()));
                    let start = self.text.len() + 1;
                    self.after("{", &field.expression, OR);
                    if self.text[start..].starts_with('{') {
                        self.text.insert(start, ' ');
                    }
                    self.put(["", "!s", "!r", "!a"][conversion(field) as usize]);
                    if let Some(spec) = &field.format_spec {
                        self.put(":");
                        self.elements(&spec.elements);
                    }
                    self.put("}");
                }
            }
        }
    }
}

/// A field's conversion as `Convert` numbers it, or 0. A bare `{x=}` implies `!r`.
pub(crate) fn conversion(field: &ast::InterpolatedElement) -> u32 {
    match field.conversion {
        ast::ConversionFlag::Str => 1,
        ast::ConversionFlag::Repr => 2,
        ast::ConversionFlag::Ascii => 3,
        ast::ConversionFlag::None if field.debug_text.is_some() && field.format_spec.is_none() => 2,
        ast::ConversionFlag::None => 0,
    }
}
