//! Evaluating an expression in a paused frame, and telling how its look-up went.

use vivarium_compiler::code::Storage;
use vivarium_compiler::outline::{Lookup, split_lookup};

use super::job::{as_in_frame, chosen_frame, finish_aside, run_aside};
use super::view::{Explanation, Place};
use crate::prelude::*;
use crate::vm::Frame;
use crate::vm::instructions::names;
use crate::{program, why};

/// As `evaluate`. If the expression is a name, an attribute or an operator, the general look-up does that part,
/// because the VM's caches and fast paths would skip it. It knows Python's own rules only.
#[inline(never)]
pub fn explain(source: &str, frame: Option<usize>) -> Explanation {
    let Some((lookup, operands)) =
        split_lookup(&as_in_frame(source, frame)).filter(|_| crate::lab::rules() == Default::default())
    else {
        return Explanation { ending: super::evaluate(source, frame), attempts: Vec::new() };
    };
    let mut attempts = Vec::new();
    let look_up = |operands: Value| {
        let operands = operands.downcast::<Tuple>().map_or(&[][..], |operands| operands.items());
        let result;
        (result, attempts) = match (lookup, operands) {
            (Lookup::Name(name), _) => {
                let name = Str::new(&name).interned();
                why::listen(name.value(), || find_name(chosen_frame(frame), &name))
            }
            (Lookup::Attribute(name), [it]) => why::listen(it, || ops::get_attr(it, &Str::new(&name).interned())),
            (Lookup::Binary(op), [left, right]) => why::listen(left, || ops::binary(op, left, right)),
            (Lookup::Inplace(op), [left, right]) => why::listen(left, || ops::inplace(op, left, right)),
            (Lookup::Compare(op), [left, right]) => why::listen(left, || ops::compare(op, left, right)),
            _ => bail!(SystemError, "the operands do not fit the look-up"),
        };
        result.and_then(ready)
    };
    let ending = finish_aside(run_aside(&operands, frame).map(|operands| operands.wait().and_then(look_up)));
    Explanation { ending, attempts }
}

/// The compiler has settled which names are local or enclosing. All others are searched for when the code runs.
fn find_name(frame: Option<&Obj<Frame>>, name: &Obj<Str>) -> Outcome {
    let Some(frame) = frame else {
        return names::search_tables(name, None, &program::globals(), crate::modules::builtins::namespace());
    };
    let (unit, text) = (&frame.code().unit, name.to_str());
    let is_in_force = |slot: usize| !unit.variables[slot].in_comprehension || frame.variable(slot).is_some();
    let slot = (0..unit.variables.len()).rfind(|&slot| unit.variables[slot].name == text && is_in_force(slot));
    let is_function = frame.code().has(vivarium_compiler::code::flags::OPTIMIZED);
    let Some(slot) = slot else {
        if is_function {
            why::note(Place::Local, &unit.name, false);
            why::note(Place::Enclosing, "", false);
        }
        return names::search(frame, name, frame.namespace.get().as_ref());
    };
    let (value, is_free) = (frame.variable(slot), unit.variables[slot].storage == Storage::Free);
    why::note(Place::Local, &unit.name, !is_free && value.is_some());
    if is_free {
        why::note(Place::Enclosing, "", value.is_some());
    }
    value.map_or_else(|| Err(names::unbound_variable(frame, slot as u32)), ready)
}
