//! The Python face of code objects. The payload is in `vm::code`.
//!
//! `co_code` has two bytes for each instruction, as in CPython, so an offset is twice an index.

mod replace;

use vivarium_compiler::code::{Storage, Variable, flags};
use vivarium_compiler::{Constant, Opcode};

use super::bytes::Bytes;
use super::instance::{Address, equality};
use crate::prelude::*;
pub use crate::vm::Code;

class! {
    Code {
        name: "code",
        doc: "Compiled Python code: the body of a function, a class or a module.",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

/// The flags of code whose frames can be suspended.
pub const RESUMABLE: u32 = flags::GENERATOR | flags::COROUTINE | flags::ASYNC_GENERATOR;

/// The variables that each of `co_varnames`, `co_cellvars` and `co_freevars` lists.
#[derive(Clone, Copy)]
enum Group {
    Local,
    Cell,
    Free,
}

impl Code {
    pub fn free_count(&self) -> usize {
        self.unit.variables.iter().filter(|variable| variable.storage == Storage::Free).count()
    }

    fn parameter_count(&self) -> usize {
        let named = (self.unit.arg_count + self.unit.keyword_only_count) as usize;
        named + usize::from(self.has(flags::VAR_ARGS)) + usize::from(self.has(flags::VAR_KEYWORDS))
    }

    /// The slots of a group's variables. A name that a comprehension repeats is listed once.
    fn slots(&self, group: Group) -> Vec<usize> {
        let (mut slots, variables) = (Vec::<usize>::new(), &self.unit.variables);
        for (slot, Variable { name, storage, in_comprehension, .. }) in variables.iter().enumerate() {
            let belongs = match group {
                Group::Local => *storage == Storage::Plain || *in_comprehension || slot < self.parameter_count(),
                Group::Cell => *storage == Storage::Cell,
                Group::Free => *storage == Storage::Free,
            };
            if belongs && !(*in_comprehension && slots.iter().any(|&other| variables[other].name == *name)) {
                slots.push(slot);
            }
        }
        slots
    }

    fn names_of(&self, group: Group) -> Ref<Tuple> {
        Tuple::from_vec(self.slots(group).iter().map(|&slot| self.variable_names()[slot].to_value()).collect())
    }

    /// The runs of instructions that share a line: start offset, end offset and line.
    fn line_runs(&self) -> Vec<(usize, usize, u32)> {
        let mut runs = Vec::new();
        let mut start = 0;
        for run in self.unit.instructions.chunk_by(|left, right| left.location.line == right.location.line) {
            runs.push((start, start + 2 * run.len(), run[0].location.line));
            start += 2 * run.len();
        }
        runs
    }
}

fn iterator_over(items: impl Iterator<Item = Ref<Tuple>>) -> Outcome {
    ops::iter(List::new(items.map(Value::from).collect()).value())
}

/// Unlike `==` on floats, this tells the zeros apart and finds a NaN equal to itself.
fn same_constants(left: &[Constant], right: &[Constant]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).all(|pair| match pair {
            (Constant::Float(left), Constant::Float(right)) => left.to_bits() == right.to_bits(),
            (Constant::Complex(a, b), Constant::Complex(c, d)) => {
                [a, b].map(|x| x.to_bits()) == [c, d].map(|x| x.to_bits())
            }
            (Constant::Tuple(left), Constant::Tuple(right)) => same_constants(left, right),
            (Constant::Code(left), Constant::Code(right)) => same_code(left, right),
            (left, right) => left == right,
        })
}

/// The file and the qualified name do not count.
fn same_code(left: &vivarium_compiler::CodeUnit, right: &vivarium_compiler::CodeUnit) -> bool {
    let numbers = |unit: &vivarium_compiler::CodeUnit| {
        [unit.first_line, unit.flags, unit.arg_count, unit.positional_only_count, unit.keyword_only_count]
    };
    left.name == right.name
        && numbers(left) == numbers(right)
        && left.instructions == right.instructions
        && left.names == right.names
        && left.variables == right.variables
        && same_constants(&left.constants, &right.constants)
}

#[methods]
impl Obj<Code> {
    fn __new__(_class: &Value, _args: Args) -> PyResult {
        bail!(TypeError, "Vivarium cannot make code from CPython's bytecode: use compile() or code.replace()")
    }

    fn __repr__(&self) -> String {
        let (unit, this) = (&self.unit, self.as_value());
        format!(
            "<code object {} at {}, file \"{}\", line {}>",
            unit.name,
            Address(&this),
            self.co_filename(),
            unit.first_line
        )
    }

    fn __eq__(&self, value: &Value) -> PyResult {
        equality::<Code>(value, |other| Ok(self.is(other) || same_code(&self.unit, &other.unit)))
    }

    fn __hash__(&self) -> i64 {
        let unit = &self.unit;
        Str::new(&unit.name).hash() ^ (i64::from(unit.first_line) << 20) ^ unit.instructions.len() as i64
    }

    /// A copy of the code with some co_ attributes changed.
    #[signature("**changes")]
    fn replace(&self, changes: Args) -> PyResult<Ref<Code>> {
        replace::replace(self, changes)
    }

    /// The same as replace().
    #[signature("**changes")]
    fn __replace__(&self, changes: Args) -> PyResult<Ref<Code>> {
        replace::replace(self, changes)
    }

    /// Iterates over (start offset, end offset, line) for each run of instructions.
    fn co_lines(&self) -> Outcome {
        let describe = |(start, end, line): (usize, usize, u32)| {
            Tuple::new(&[start.into(), end.into(), (line != 0).then_some(line).into()])
        };
        iterator_over(self.line_runs().into_iter().map(describe))
    }

    /// Iterates over (line, end line, column, end column) for each instruction.
    fn co_positions(&self) -> Outcome {
        iterator_over(self.unit.instructions.iter().map(|instruction| {
            let at = instruction.location;
            Tuple::new(&[at.line, at.end_line, at.column, at.end_column].map(|it| (at.line != 0).then_some(it).into()))
        }))
    }

    /// Iterates over (offset, next offset, target offset) for each conditional jump.
    fn co_branches(&self) -> Outcome {
        let branches = (0u32..).zip(&self.unit.instructions);
        iterator_over(
            branches
                .filter(|(_, it)| matches!(it.opcode, Opcode::JumpIfFalse | Opcode::JumpIfTrue | Opcode::ForIter))
                .map(|(index, it)| Tuple::new(&[index, index + 1, it.arg].map(|index| (2 * index).into()))),
        )
    }

    /// The name of the variable in a slot.
    fn _varname_from_oparg(&self, oparg: i64) -> PyResult {
        let name = usize::try_from(oparg).ok().and_then(|slot| self.variable_names().get(slot));
        name.map(|name| name.to_value()).ok_or_else(|| error!(IndexError, "tuple index out of range"))
    }

    #[getter]
    fn co_argcount(&self) -> u32 {
        self.unit.arg_count
    }

    #[getter]
    fn co_posonlyargcount(&self) -> u32 {
        self.unit.positional_only_count
    }

    #[getter]
    fn co_kwonlyargcount(&self) -> u32 {
        self.unit.keyword_only_count
    }

    #[getter]
    fn co_nlocals(&self) -> usize {
        self.slots(Group::Local).len()
    }

    #[getter]
    fn co_stacksize(&self) -> u32 {
        vivarium_compiler::flow::analyse(&self.unit).map_or(0, |flow| flow.max_depth)
    }

    #[getter]
    fn co_flags(&self) -> u32 {
        self.unit.flags
    }

    #[getter]
    fn co_consts(&self) -> Ref<Tuple> {
        Tuple::new(self.constants())
    }

    #[getter]
    fn co_names(&self) -> Ref<Tuple> {
        Tuple::new(Ref::as_values(self.names()))
    }

    #[getter]
    fn co_varnames(&self) -> Ref<Tuple> {
        self.names_of(Group::Local)
    }

    #[getter]
    fn co_cellvars(&self) -> Ref<Tuple> {
        self.names_of(Group::Cell)
    }

    #[getter]
    fn co_freevars(&self) -> Ref<Tuple> {
        self.names_of(Group::Free)
    }

    #[getter]
    fn co_filename(&self) -> String {
        crate::sources::full_name(&self.unit)
    }

    #[getter]
    fn co_name(&self) -> Ref<Str> {
        Str::new(&self.unit.name)
    }

    #[getter]
    fn co_qualname(&self) -> Ref<Str> {
        Str::new(&self.unit.qualified_name)
    }

    #[getter]
    fn co_firstlineno(&self) -> u32 {
        self.unit.first_line
    }

    /// Each instruction's opcode and the low byte of its argument.
    #[getter]
    fn co_code(&self) -> Ref<Bytes> {
        Bytes::new(self.unit.instructions.iter().flat_map(|it| [it.opcode as u8, it.arg as u8]).collect())
    }

    /// Empty: handlers are opened and closed by instructions.
    #[getter]
    fn co_exceptiontable(&self) -> Ref<Bytes> {
        Bytes::new(Vec::new())
    }
}
