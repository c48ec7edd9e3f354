//! `_compiler`: what `ast`, `dis` and `tokenize` need from the compiler.

use std::rc::Rc;

use vivarium_compiler::syntax::export::{Item, export};
use vivarium_compiler::syntax::{Source, tokens};
use vivarium_compiler::{CodeUnit, Location, Opcode, Options};

use super::ModuleDef;
use crate::prelude::*;
use crate::types::exception::compile_error;
use crate::vm::{Code, constant_value};

use crate::{compile, import};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_compiler",
    doc: "The compiler's tokens and instructions.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

fn located(label: Value, at: Location) -> Value {
    Tuple::new(&[label, at.line.into(), at.column.into(), at.end_line.into(), at.end_column.into()]).into()
}

/// The `ast` nodes for a text, or the error in it, unraised.
pub fn syntax_tree(text: &str, filename: &str, options: Options) -> PyResult<compile::Attempt<Value>> {
    let items = match compile::stage(filename, options, &|options| export(text, options))? {
        Ok(items) => items,
        Err(error) => return Ok(Err(error)),
    };
    let items = items.iter().map(|item| match *item {
        Item::Value(ref value) => constant_value(value),
        Item::List(count) => Tuple::new(&[count.into()]).into(),
        Item::Member(family, index) => Tuple::pair(Str::intern(family), u32::from(index)).into(),
        Item::Node(class, at) => located(Str::intern(class).into(), at),
    });
    let items = List::new(items.collect());
    call(&import::attribute("_ast", "_assemble").wait()?, &[items.into()]).wait().map(Ok)
}

struct Functions;

#[functions]
impl Functions {
    /// Gives a list of (kind, line, column, end line, end column), and the SyntaxError that cut it short or None.
    fn tokenize(text: &Obj<Str>, is_lenient: bool) -> Ref<Tuple> {
        let text = text.to_str();
        let source = Source::new(&text);
        let scanned = tokens::scan(&source, is_lenient);
        let describe = |token: &tokens::Token| {
            let range = ruff_text_size::TextRange::new(token.start.into(), token.end.into());
            located((token.kind as u32).into(), source.location(range))
        };
        let error = scanned.fault.map(|fault| compile_error(&fault.error, &text, "<string>").take());
        Tuple::pair(List::new(scanned.tokens.iter().map(describe).collect()), error)
    }

    /// Lists the name and the kind of argument of each opcode.
    fn opcodes() -> Ref<List> {
        List::new(Opcode::ALL.iter().map(|it| Tuple::pair(it.name(), it.arg_kind() as u32).into()).collect())
    }

    /// Gives an instruction's change in stack depth if it goes on, and if it jumps.
    fn stack_effects(opcode: i64, arg: i64) -> PyResult<Ref<Tuple>> {
        let opcode = usize::try_from(opcode).ok().and_then(|index| Opcode::ALL.get(index));
        let (Some(opcode), 0..0x4000_0000) = (opcode, arg) else { bail!(ValueError, "invalid opcode or oparg") };
        let effect = opcode.effect(arg as u32);
        Ok(Tuple::pair(i64::from(effect.pushes) - i64::from(effect.pops), i64::from(opcode.jump_effect())))
    }

    /// Lists each instruction's whole argument, and the symbol of its operator or None.
    fn arguments(code: &Obj<Code>) -> Ref<List> {
        let describe = |it: &vivarium_compiler::Instruction| Tuple::pair(it.arg, it.symbol()).into();
        List::new(code.unit.instructions.iter().map(describe).collect())
    }

    /// Copies code, with a new first line and four numbers as co_positions gives them for each instruction.
    fn relocate(code: &Obj<Code>, first_line: i64, numbers: &Obj<Tuple>) -> Ref<Code> {
        let mut unit = CodeUnit::clone(&code.unit);
        unit.first_line = first_line as u32;
        for (instruction, numbers) in unit.instructions.iter_mut().zip(numbers.items().as_chunks::<4>().0) {
            let at = |index: usize| numbers[index].as_small_int().unwrap_or(0) as u32;
            instruction.location = Location { line: at(0), end_line: at(1), column: at(2), end_column: at(3) };
        }
        Code::new(Rc::new(unit))
    }
}
