//! `_string`: the parser behind `str.format`, for `string.Formatter`.

use super::ModuleDef;
use crate::format::markup::{Accessor, Scanner};
use crate::prelude::*;

pub static MODULE: ModuleDef =
    ModuleDef { name: "_string", doc: "Parses format strings.", functions: &[FUNCTIONS], ..ModuleDef::DEFAULT };

#[derive(Trace)]
struct Parser {
    text: Ref<Str>,
    position: Cell<usize>,
}

class! { Parser { name: "formatteriterator", methods: &[METHODS] } }
class! { fn name_parser for Parser { name: "fieldnameiterator", methods: &[METHODS] } }

#[methods]
impl Obj<Parser> {
    fn __iter__(&self) -> Value {
        self.to_value()
    }

    fn __next__(&self) -> PyResult<Option<Ref<Tuple>>> {
        let mut scanner = Scanner::new(&self.text, self.position.get()..self.text.len());
        let piece = |range| Value::from(self.text.substring(range));
        let item = if self.is_exact() {
            scanner.next_part()?.map(|(literal, field)| match field {
                Some(field) => {
                    let conversion = field.conversion.map(Str::from_code_point).into();
                    Tuple::new(&[piece(literal), piece(field.name), piece(field.spec), conversion])
                }
                None => Tuple::new(&[piece(literal), Value::NONE, Value::NONE, Value::NONE]),
            })
        } else {
            scanner.next_accessor()?.map(|accessor| match accessor {
                Accessor::Attribute(name) => Tuple::pair(true, name),
                Accessor::Item(key) => Tuple::pair(false, key),
            })
        };
        self.position.set(scanner.position());
        Ok(item)
    }
}

fn expect_str(value: &Value) -> PyResult<&Obj<Str>> {
    value.downcast().ok_or_else(|| error!(TypeError, "expected str, got {}", value.class()))
}

struct Functions;

#[functions]
impl Functions {
    /// Iterates over (literal, field name, spec, conversion) in a format string.
    fn formatter_parser(text: &Value) -> PyResult {
        Ok(Parser { text: expect_str(text)?.to_ref(), position: Cell::new(0) }.into_value())
    }

    /// Gives the first part of a field's name, and an iterator over (is attribute, key) for the rest.
    fn formatter_field_name_split(name: &Value) -> PyResult<Ref<Tuple>> {
        let name = expect_str(name)?;
        let mut scanner = Scanner::new(name, 0..name.len());
        let first = scanner.argument_key()?;
        let rest = Parser { text: name.to_ref(), position: Cell::new(scanner.position()) };
        Ok(Tuple::pair(first, rest.into_instance_of(name_parser())?))
    }
}
