//! Makes Python code that stands for CPython's C code look like it to programs.

use vivarium_compiler::code::flags;

use crate::object::Native;
use crate::prelude::*;
use crate::vm::Function;

/// Our modules in Python whose public functions are built-in ones in CPython.
const C_MODULES: &str =
    "_csv _hashlib _pickle _signal _socket _warnings binascii cmath marshal posix pyexpat select zlib";

struct StandIn;

#[functions]
impl StandIn {
    fn call(function: &Value, args: Args) -> Outcome {
        call_with(function, args)
    }
}

impl Native {
    /// The Python function that does this built-in function's work, if one does.
    pub fn stand_in(&self) -> Option<&Obj<Function>> {
        self.module.as_ref().and(self.receiver.as_ref())?.downcast()
    }
}

/// For one of our own modules that has just run. A built-in function does not bind as a method, and a built-in
/// class cannot be changed.
pub(super) fn disguise(module: &str, globals: &Obj<Dict>) {
    let is_c_module = C_MODULES.split(' ').any(|name| name == module);
    for (name, value) in globals.iter().collect::<Vec<_>>() {
        let Some(name) = name.downcast::<Str>().filter(|name| !name.to_str().starts_with('_')) else { continue };
        if is_c_module && value.is_a::<Function>() {
            let module = Some(Str::intern(module).to_ref());
            globals
                .set_str(name, Native { def: &FUNCTIONS[0], owner: None, receiver: Some(value), module }.into_value());
        } else if let Some(class) = value.downcast::<Type>().filter(|class| module == "_typing" && class.is_heap_type())
            && !name.equals_ascii("Generic")
        {
            class.flags.update(|flags| flags | class_flags::SEALED);
        }
    }
}

/// A function's parameters, as `__text_signature__` gives them.
pub fn text_signature(function: &Obj<Function>) -> PyResult<String> {
    let code = function.code();
    let (unit, names) = (&code.unit, code.variable_names());
    let (positional, named) = (unit.arg_count as usize, (unit.arg_count + unit.keyword_only_count) as usize);
    let defaults = function.defaults.get().unwrap_or_else(Tuple::empty);
    let mut parts = vec![String::from("$module")];
    for (slot, name) in names[..named].iter().enumerate() {
        let default = match positional.checked_sub(slot + 1) {
            Some(from_end) => defaults.items().iter().rev().nth(from_end).cloned(),
            None => function.keyword_defaults.get().and_then(|defaults| defaults.get_str(name)),
        };
        parts.push(match default {
            Some(default) => format!("{name}={}", ops::repr_now(&default)?),
            None => name.to_string(),
        });
    }
    if code.has(flags::VAR_ARGS) {
        parts.insert(positional + 1, format!("*{}", names[named]));
    } else if named > positional {
        parts.insert(positional + 1, "*".into());
    }
    parts.insert(unit.positional_only_count as usize + 1, "/".into());
    if code.has(flags::VAR_KEYWORDS) {
        parts.push(format!("**{}", names[named + usize::from(code.has(flags::VAR_ARGS))]));
    }
    Ok(format!("({})", parts.join(", ")))
}
