//! Code objects: a compiled unit, with its constants and names as Python objects once they are needed.

use std::cell::OnceCell;
use std::rc::Rc;

use vivarium_compiler::{CodeUnit, Constant};

use super::routine::Routines;
use crate::prelude::*;
use crate::types::set::{Set, frozenset};

pub struct Code {
    pub(super) routines: Routines,
    pub unit: Rc<CodeUnit>,
    constants: OnceCell<Vec<Value>>,
    names: OnceCell<Vec<Ref<Str>>>,
    variable_names: OnceCell<Vec<Ref<Str>>>,
}

// Constants are in no cycle. A code object is still a container, so that all of them can be found.
impl Trace for Code {}

fn intern_all<'a>(names: impl Iterator<Item = &'a String>) -> Vec<Ref<Str>> {
    names.map(|name| Str::new(name).interned()).collect()
}

impl Code {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(unit: Rc<CodeUnit>) -> Ref<Code> {
        let (constants, names, variable_names) = Default::default();
        Code { routines: Routines::default(), unit, constants, names, variable_names }.into_object()
    }

    pub fn constants(&self) -> &[Value] {
        self.constants.get_or_init(|| self.unit.constants.iter().map(to_value).collect())
    }

    pub fn names(&self) -> &[Ref<Str>] {
        self.names.get_or_init(|| intern_all(self.unit.names.iter()))
    }

    /// In slot order.
    pub fn variable_names(&self) -> &[Ref<Str>] {
        self.variable_names.get_or_init(|| intern_all(self.unit.variables.iter().map(|variable| &variable.name)))
    }

    /// The constant with a call's keywords, as a tuple that holds nothing but interned strings.
    pub(super) fn keyword_names(&self, constant: u32) -> Value {
        let names = self.constants()[constant as usize].downcast::<Tuple>().map_or(&[][..], |names| names.items());
        let intern = |index: usize| names[index].clone().into_str().interned().into();
        heap::uncounted(|| Tuple::from_fn(names.len(), intern).into())
    }

    /// A module's own call and return are no steps.
    pub fn is_module(&self) -> bool {
        self.unit.name == "<module>"
    }

    /// Whether it stands in for what CPython writes in C, and so is left out of tracebacks and stack walks.
    pub fn is_hidden(&self) -> bool {
        self.unit.filename.starts_with("<built-in ")
    }

    #[inline(always)]
    pub fn has(&self, flag: u32) -> bool {
        self.unit.flags & flag != 0
    }
}

pub fn to_value(constant: &Constant) -> Value {
    match constant {
        Constant::None => Value::NONE,
        Constant::Ellipsis => Value::ELLIPSIS,
        Constant::Bool(truth) => Value::bool(*truth),
        Constant::Int(number) => number.clone().into(),
        Constant::Float(number) => Value::float(*number),
        Constant::Complex(real, imaginary) => crate::types::complex::Complex::new(*real, *imaginary).into_value(),
        Constant::Str(text) if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') => {
            Str::new(text).interned().into()
        }
        Constant::Str(text) => text.as_str().into(),
        Constant::CodePoints(code_points) => Str::from_units(code_points).into(),
        Constant::Bytes(bytes) => crate::types::bytes::Bytes::new(bytes.clone()).into(),
        Constant::Tuple(items) => Tuple::from_vec(items.iter().map(to_value).collect()).into(),
        Constant::FrozenSet(items) => {
            let build = || {
                let set = Set::default().into_instance_of(frozenset())?;
                items.iter().try_for_each(|item| set.add(&to_value(item))).map(|()| set)
            };
            // Constants are hashable, so this cannot fail.
            build().map_err(Raised::discard).ok().into()
        }
        Constant::Code(unit) => Code::new(unit.clone()).into(),
    }
}
