//! Starting a Python function: its arguments go into the variables of a new frame.

use vivarium_compiler::code::flags;

use super::frame::Destination;
use super::registers::Registers;
use super::{Frame, Function, current_frame};
use crate::prelude::*;
use crate::runtime::{rt, too_deep};
use crate::types::exception::closest;

/// The depth of one more frame, if that is within the recursion limit.
#[inline(always)]
pub(super) fn next_depth() -> PyResult<u32> {
    let depth = current_frame().map_or(0, |frame| frame.depth.get()) + 1;
    if depth > rt().recursion_limit.get() { Err(too_deep("")) } else { Ok(depth) }
}

/// Pushes a frame for the function.
#[inline]
pub fn call_function(function: &Obj<Function>, args: Args) -> Outcome {
    push_function(function, None, args).map(|_| Flow::PENDING)
}

/// `first` goes in front of the arguments.
#[inline(never)]
pub(super) fn push_function(
    function: &Obj<Function>,
    first: Option<&Value>,
    args: Args,
) -> PyResult<&'static Obj<Frame>> {
    // SAFETY: a function keeps a replaced code alive.
    let routine = unsafe { function.code.peek() }.routine()?;
    let depth = next_depth()?;
    let frame = routine.frame_for(function.to_ref());
    frame.ip.set(routine.entry);
    let registers = frame.registers();
    let given = usize::from(first.is_some()) + args.values.len();
    if args.names.is_empty() && given == routine.plain_parameters as usize {
        let mut register = Registers::at(0);
        if let Some(first) = first {
            registers.init(register, first.clone());
            register += 8;
        }
        for value in args.values {
            registers.init(register, value.clone());
            register += 8;
        }
    } else {
        bind(&frame, first, args)?;
    }
    frame.push_onto(rt().frame.get(), depth, Destination::Instruction);
    std::mem::forget(frame);
    Ok(registers.frame())
}

#[inline(never)]
fn bind(frame: &Obj<Frame>, first: Option<&Value>, args: Args) -> PyResult<()> {
    let (function, code, registers) = (frame.function(), frame.code(), frame.registers());
    let unit = &*code.unit;
    let (positional, named) = (unit.arg_count as usize, (unit.arg_count + unit.keyword_only_count) as usize);
    let bind_slot = |slot: usize, value: Value| registers.init(Registers::at(slot as u16), value);
    let is_bound = |slot: usize| !registers.get(Registers::at(slot as u16)).is_empty_marker();

    let given = usize::from(first.is_some()) + args.positional().len();
    let (skipped, rest) = (given - args.positional().len(), args.positional());
    let argument = |index: usize| first.filter(|_| index == 0).unwrap_or_else(|| &rest[index - skipped]).clone();
    for slot in 0..given.min(positional) {
        bind_slot(slot, argument(slot));
    }
    let has_star = code.has(flags::VAR_ARGS);
    if has_star {
        bind_slot(named, Tuple::from_fn(given.saturating_sub(positional), |index| argument(positional + index)).into());
    }
    let extra_keywords = code.has(flags::VAR_KEYWORDS).then(Dict::new);
    let names = &code.variable_names()[..named];
    for (key, value) in args.keywords() {
        let by_name = &names[unit.positional_only_count as usize..];
        let slot = by_name.iter().position(|name| name.is(key));
        let slot =
            slot.or_else(|| if key.is_interned() { None } else { by_name.iter().position(|name| name.equals(key)) });
        match (slot.map(|slot| slot + unit.positional_only_count as usize), &extra_keywords) {
            (Some(slot), _) if is_bound(slot) => {
                bail!(TypeError, "{}() got multiple values for argument '{key}'", function.qualified_name())
            }
            (Some(slot), _) => bind_slot(slot, value.clone()),
            (None, Some(extra)) => extra.set_str(key, value.clone()),
            (None, None) => return Err(unexpected_keyword(frame, key, args)),
        }
    }
    if let Some(extra) = extra_keywords {
        bind_slot(named + usize::from(has_star), extra.into());
    }
    if given > positional && !has_star {
        return Err(too_many(frame, given, (positional..named).filter(|&slot| is_bound(slot)).count()));
    }

    if given < positional {
        // SAFETY: no Python code runs meanwhile.
        let defaults = unsafe { function.defaults.peek() }.as_ref().map_or(&[][..], |defaults| defaults.items());
        for slot in (given..positional).filter(|&slot| !is_bound(slot)) {
            match (slot + defaults.len()).checked_sub(positional) {
                Some(index) => bind_slot(slot, defaults[index].clone()),
                None => return Err(missing(frame, "positional", slot..positional - defaults.len())),
            }
        }
    }
    let mut complete = true;
    for slot in (positional..named).filter(|&slot| !is_bound(slot)) {
        match function.keyword_defaults.get().and_then(|defaults| defaults.get_str(&names[slot])) {
            Some(default) => bind_slot(slot, default),
            None => complete = false,
        }
    }
    if complete { Ok(()) } else { Err(missing(frame, "keyword-only", positional..named)) }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

#[cold]
fn unexpected_keyword(frame: &Obj<Frame>, key: &Obj<Str>, args: Args) -> Raised {
    let (function, unit) = (frame.function().qualified_name(), &frame.code().unit);
    let parameters = &frame.code().variable_names()[..(unit.arg_count + unit.keyword_only_count) as usize];
    let (positional_only, by_name) = parameters.split_at(unit.positional_only_count as usize);
    let misused: Vec<_> =
        positional_only.iter().filter(|name| args.keyword(name).is_some()).map(|name| name.to_str()).collect();
    if !misused.is_empty() {
        let names = misused.join(", ");
        return error!(
            TypeError,
            "{function}() got some positional-only arguments passed as keyword arguments: '{names}'"
        );
    }
    let candidates: Vec<_> = by_name.iter().filter_map(|name| name.as_ascii()).collect();
    unknown_keyword(&function, key, &candidates)
}

/// For built-in functions too.
#[cold]
pub fn unknown_keyword(function: &dyn std::fmt::Display, key: &Obj<Str>, known: &[&str]) -> Raised {
    let hint = closest(&key.to_str(), known).map(|name| format!(". Did you mean '{name}'?")).unwrap_or_default();
    error!(TypeError, "{function}() got an unexpected keyword argument '{key}'{hint}")
}

#[cold]
fn too_many(frame: &Obj<Frame>, given: usize, keyword_only: usize) -> Raised {
    let (function, most) = (frame.function(), frame.code().unit.arg_count as usize);
    let takes = match function.defaults.get().map_or(0, |defaults| defaults.len()) {
        0 => format!("{most} positional argument{}", plural(most)),
        defaults => format!("from {} to {most} positional arguments", most.saturating_sub(defaults)),
    };
    let given = match keyword_only {
        0 => format!("{given} {}", if given == 1 { "was" } else { "were" }),
        _ => format!(
            "{given} positional argument{} (and {keyword_only} keyword-only argument{}) were",
            plural(given),
            plural(keyword_only)
        ),
    };
    error!(TypeError, "{}() takes {takes} but {given} given", function.qualified_name())
}

#[cold]
fn missing(frame: &Obj<Frame>, kind: &str, slots: std::ops::Range<usize>) -> Raised {
    let unbound = slots.filter(|&slot| frame.registers().get(Registers::at(slot as u16)).is_empty_marker());
    let names: Vec<_> = unbound.map(|slot| format!("'{}'", frame.code().variable_names()[slot])).collect();
    let list = match &names[..] {
        [first, second] => format!("{first} and {second}"),
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => names.concat(),
    };
    let (function, count) = (frame.function().qualified_name(), names.len());
    error!(TypeError, "{function}() missing {count} required {kind} argument{}: {list}", plural(count))
}
