//! Python functions. Modules and class bodies run as functions too.

use super::{Code, current_frame};
use crate::prelude::*;
use crate::types::module::Module;

#[derive(Trace)]
pub struct Function {
    pub(super) code: Var<Ref<Code>>,
    pub globals: Ref<Dict>,
    pub builtins: Ref<Dict>,
    /// A cell for each of the code's free variables.
    pub closure: Option<Ref<Tuple>>,
    pub defaults: Var<Option<Ref<Tuple>>>,
    pub keyword_defaults: Var<Option<Ref<Dict>>>,
    pub module: Var,
    pub annotate: Var<Option<Value>>,
    /// These five are `None` until assigned or first computed. The first three then come from the code.
    pub name: Var<Option<Ref<Str>>>,
    pub qualified_name: Var<Option<Ref<Str>>>,
    pub doc: Var<Option<Value>>,
    pub annotations: Var<Option<Value>>,
    pub type_params: Var<Option<Value>>,
    /// A chain of pairs. Frames may still be running code that `__code__` has replaced.
    #[untraced]
    replaced_code: Var<Option<Value>>,
}

fn builtins_for(globals: &Obj<Dict>) -> Ref<Dict> {
    let running = current_frame().map(|frame| frame.function());
    if let Some(function) = running.filter(|function| function.globals.is(globals)) {
        return function.builtins.clone();
    }
    match globals.get_str(name!("__builtins__")) {
        Some(value) if value.is_a::<Module>() => {
            value.header().and_then(|module| module.dict()).unwrap_or_else(Dict::new)
        }
        Some(value) => value.into_ref().unwrap_or_else(|_| Dict::new()),
        None => running.map_or(crate::modules::builtins::namespace(), |function| &function.builtins).clone(),
    }
}

impl Function {
    /// The caller has checked that the closure fits the code.
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(code: Ref<Code>, globals: Ref<Dict>, closure: Option<Ref<Tuple>>) -> Ref<Function> {
        Function {
            code: Var::new(code),
            builtins: builtins_for(&globals),
            module: Var::new(globals.get_str(name!("__name__")).unwrap_or_default()),
            globals,
            closure,
            defaults: Var::default(),
            keyword_defaults: Var::default(),
            annotate: Var::default(),
            name: Var::default(),
            qualified_name: Var::default(),
            doc: Var::default(),
            annotations: Var::default(),
            type_params: Var::default(),
            replaced_code: Var::default(),
        }
        .into_object()
    }

    pub fn code(&self) -> Ref<Code> {
        self.code.get()
    }

    /// The caller has checked that the closure fits the code.
    pub fn set_code(&self, code: Ref<Code>) {
        self.name.set(Some(self.name()));
        self.qualified_name.set(Some(self.qualified_name()));
        let replaced = Tuple::pair(self.code.replace(code), self.replaced_code.take());
        self.replaced_code.set(Some(replaced.into()));
    }

    pub fn name(&self) -> Ref<Str> {
        self.name.get().unwrap_or_else(|| Str::new(&self.code().unit.name).interned())
    }

    pub fn qualified_name(&self) -> Ref<Str> {
        self.qualified_name.get().unwrap_or_else(|| Str::new(&self.code().unit.qualified_name))
    }
}
