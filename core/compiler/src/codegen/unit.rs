//! The code unit being written: its instructions, labels and tables.

use std::rc::Rc;

use indexmap::IndexSet;
use ruff_python_ast::name::Name;
use ruff_text_size::TextRange;
use rustc_hash::FxBuildHasher;

use super::blocks::Block;
use super::constants::Pooled;
use super::{Generator, NOWHERE, tidy};
use crate::code::{CodeUnit, Constant, Instruction, Location, Storage, Variable, flags};
use crate::opcode::Opcode::*;
use crate::opcode::{ArgKind, Opcode};
use crate::scopes::{Binding, MODULE, ScopeId, ScopeKind, uses};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(pub u32);

pub(super) const UNPLACED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Unit<'a> {
    pub scope: ScopeId,
    /// Until the unit is finished, jumps hold labels, and variables are numbered in order of appearance.
    pub code: CodeUnit,
    pub blocks: Vec<Block<'a>>,
    /// For a class: the attributes that its methods set on `self`.
    pub static_attributes: Vec<Name>,
    names: IndexSet<Name, FxBuildHasher>,
    constants: IndexSet<Pooled, FxBuildHasher>,
    /// Each variable with the scope that owns it.
    slots: IndexSet<(Name, ScopeId), FxBuildHasher>,
    /// The instruction index of each label.
    pub labels: Vec<u32>,
    last_label_position: usize,
}

impl<'a> Generator<'a> {
    pub(super) fn here(&self) -> usize {
        self.unit.code.instructions.len()
    }

    pub(super) fn emit(&mut self, opcode: Opcode, arg: usize, location: Location) {
        self.unit.code.instructions.push(Instruction { opcode, arg: arg as u32, location });
    }

    pub(super) fn op(&mut self, opcode: Opcode, location: Location) {
        self.emit(opcode, 0, location);
    }

    pub(super) fn label(&mut self) -> Label {
        self.unit.labels.push(UNPLACED);
        Label(self.unit.labels.len() as u32 - 1)
    }

    pub(super) fn place(&mut self, label: Label) {
        self.unit.last_label_position = self.here();
        self.unit.labels[label.0 as usize] = self.here() as u32;
    }

    pub(super) fn label_here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    pub(super) fn jump(&mut self, opcode: Opcode, label: Label, location: Location) {
        self.emit(opcode, label.0 as usize, location);
    }

    /// Emits a jump or handler whose target is still to be placed.
    pub(super) fn jump_ahead(&mut self, opcode: Opcode, location: Location) -> Label {
        let label = self.label();
        self.jump(opcode, label, location);
        label
    }

    /// Marks the value of an expression. A marker where paths join stops jumps from being threaded, so it is
    /// kept until then even in code that is not steppable: both kinds must come out alike.
    pub(super) fn evaluated(&mut self, location: Location) {
        if self.options.steppable || self.unit.last_label_position == self.here() {
            self.op(Evaluated, location);
        }
    }

    pub(super) fn add_const(&mut self, constant: Constant) -> usize {
        self.unit.constants.insert_full(Pooled(constant)).0
    }

    pub(super) fn load_const(&mut self, constant: Constant, location: Location) {
        let index = self.add_const(constant);
        self.emit(LoadConst, index, location);
    }

    pub(super) fn load_str(&mut self, text: &str, location: Location) {
        self.load_const(Constant::Str(text.into()), location);
    }

    pub(super) fn load_int(&mut self, value: usize, location: Location) {
        self.load_const(Constant::Int(value.into()), location);
    }

    /// Emits an instruction that takes a name, mangled if it is private.
    pub(super) fn named(&mut self, opcode: Opcode, name: &Name, location: Location) {
        let index = self.unit.names.insert_full(self.scope().mangle(name)).0;
        self.emit(opcode, index, location);
    }

    pub(super) fn special(&mut self, opcode: Opcode, name: &'static str, location: Location) {
        self.named(opcode, &Name::new_static(name), location);
    }

    fn slot(&mut self, mangled: &Name, owner: ScopeId) -> usize {
        self.unit.slots.insert_full((mangled.clone(), owner)).0
    }

    pub(super) fn variable(&mut self, opcode: Opcode, mangled: &Name, owner: ScopeId, location: Location) {
        let slot = self.slot(mangled, owner);
        self.emit(opcode, slot, location);
    }

    /// Starts the unit for the scope that the node at `range` opens.
    pub(super) fn enter_unit(&mut self, kind: ScopeKind, range: TextRange, first_line: u32) {
        let id = self.scopes.find(kind, range).expect("the symbol table has every scope");
        let qualified_name = self.qualify(id);
        self.outer_units.push(std::mem::take(&mut self.unit));
        self.begin_unit(id, qualified_name, first_line);
    }

    fn qualify(&self, id: ScopeId) -> String {
        let scope = &self.scopes.all[id];
        let frame_of = |unit: &Unit| &self.scopes.all[self.scopes.all[unit.scope].frame];
        let outer = self.outer_units.last().filter(|_| self.frame().kind.is_for_types()).unwrap_or(&self.unit);
        let parent = frame_of(outer);
        let is_global = matches!(scope.kind, ScopeKind::Function | ScopeKind::Class)
            && parent.binding(&parent.mangle(&scope.name)) == Binding::DeclaredGlobal;
        let (prefix, name) = (&outer.code.qualified_name, scope.name.as_str());
        match parent.kind {
            _ if is_global || parent.kind == ScopeKind::Module => name.into(),
            ScopeKind::Function | ScopeKind::Lambda => format!("{prefix}.<locals>.{name}"),
            _ => format!("{prefix}.{name}"),
        }
    }

    pub(super) fn begin_unit(&mut self, id: ScopeId, qualified_name: String, first_line: u32) {
        self.unit.scope = id;
        let scope = self.scope();
        self.unit.code = CodeUnit {
            name: scope.name.as_str().into(),
            qualified_name,
            filename: self.filename.clone(),
            first_line,
            flags: self.scope_flags(),
            steppable: self.options.steppable,
            rules: self.options.rules,
            ..CodeUnit::default()
        };
        for (name, _) in scope.symbols.iter().filter(|(_, symbol)| symbol.uses & uses::PARAMETER != 0) {
            self.slot(name, id);
        }
        self.unit.code.arg_count = self.unit.slots.len() as u32;
        self.prologue();
        for name in &scope.cells {
            self.variable(MakeCell, name, id, NOWHERE);
        }
        for (name, owner) in &scope.free {
            self.slot(name, *owner);
        }
        if self.unit.code.flags & (flags::GENERATOR | flags::COROUTINE | flags::ASYNC_GENERATOR) != 0 {
            self.op(ReturnGenerator, NOWHERE);
        }
        self.op(
            Start,
            if id == MODULE { NOWHERE } else { Location { line: first_line, end_line: first_line, ..NOWHERE } },
        );
    }

    fn scope_flags(&self) -> u32 {
        let scope = self.scope();
        let when = |holds: bool, bits: u32| if holds { bits } else { 0 };
        let in_class = scope.parent.is_some_and(|parent| self.scopes.all[parent].kind == ScopeKind::Class);
        let function = flags::OPTIMIZED
            | flags::NEW_LOCALS
            | when(scope.is_nested, flags::NESTED)
            | when(in_class && !scope.kind.is_for_types(), flags::METHOD);
        let resumable = match (scope.is_generator, scope.is_coroutine) {
            (true, true) => flags::ASYNC_GENERATOR,
            (true, false) => flags::GENERATOR,
            (false, true) => flags::COROUTINE,
            (false, false) => 0,
        };
        when(scope.kind.is_function_like(), function)
            | resumable
            | when(self.tree.future_annotations, flags::FUTURE_ANNOTATIONS)
    }

    /// Ends the unit and goes back to the one around it.
    pub(super) fn finish_unit(&mut self) -> Rc<CodeUnit> {
        let unit = std::mem::replace(&mut self.unit, self.outer_units.pop().unwrap_or_default());
        let mut code = unit.code;
        if self.error.is_some() {
            return Rc::new(code);
        }
        let numbers = self.order_variables(&mut code, unit.scope, &unit.slots);
        for instruction in &mut code.instructions {
            match instruction.opcode.arg_kind() {
                ArgKind::Target => instruction.arg = unit.labels[instruction.arg as usize],
                ArgKind::Variable => instruction.arg = numbers[instruction.arg as usize],
                _ => {}
            }
        }
        code.names = unit.names.iter().map(|name| name.as_str().into()).collect();
        code.constants = unit.constants.into_iter().map(|pooled| pooled.0).collect();
        tidy::tidy(&mut code);
        Rc::new(code)
    }

    /// Fills in `variables`: parameters, plain locals, cells, free variables. Gives each slot's final number.
    fn order_variables(
        &self,
        code: &mut CodeUnit,
        frame: ScopeId,
        slots: &IndexSet<(Name, ScopeId), FxBuildHasher>,
    ) -> Vec<u32> {
        let mut groups: [Vec<(usize, Variable)>; 3] = Default::default();
        for (slot, (name, owner)) in slots.iter().enumerate() {
            let scope = &self.scopes.all[*owner];
            let (storage, group) = match scope.has_cell(name) {
                _ if scope.frame != frame => (Storage::Free, 2),
                true => (Storage::Cell, usize::from(scope.uses(name) & uses::PARAMETER == 0)),
                false => (Storage::Plain, 0),
            };
            let name = if scope.kind == ScopeKind::Annotations && name == ".format" { "format" } else { name };
            let in_comprehension = storage != Storage::Free && *owner != frame;
            let owner = (storage == Storage::Free).then(|| match &self.scopes.all[scope.frame] {
                home if home.kind == ScopeKind::Module => "<module>".into(),
                home => home.name.to_string(),
            });
            groups[group].push((slot, Variable { name: name.into(), storage, in_comprehension, owner }));
        }
        let mut numbers = vec![0; slots.len()];
        for (slot, variable) in groups.into_iter().flatten() {
            numbers[slot] = code.variables.len() as u32;
            code.variables.push(variable);
        }
        numbers
    }
}
