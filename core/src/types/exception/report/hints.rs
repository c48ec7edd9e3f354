//! "Did you mean" for names, attributes and imports.

use super::attempt;
use crate::prelude::*;
use crate::types::exception::members::{IMPORTED_NAME, MODULE_NAME, NAME, OBJECT};
use crate::types::exception::{Exception, exc};
use crate::types::{frame, traceback};
use crate::vm::Frame;

const MOST_CANDIDATES: usize = 750;
const LONGEST_NAME: usize = 40;
const EDIT_COST: usize = 2;
const CASE_COST: usize = 1;

/// The cost of the edits between two names, or `None` if they differ over too long a stretch.
fn distance(mut first: &[u8], mut second: &[u8]) -> Option<usize> {
    while !first.is_empty() && first.first() == second.first() {
        (first, second) = (&first[1..], &second[1..]);
    }
    while !first.is_empty() && first.last() == second.last() {
        (first, second) = (&first[..first.len() - 1], &second[..second.len() - 1]);
    }
    if first.len().max(second.len()) > LONGEST_NAME && first.len().min(second.len()) != 0 {
        return None;
    }
    let mut costs: Vec<usize> = (0..=second.len()).map(|length| length * EDIT_COST).collect();
    for one in first {
        let mut diagonal = costs[0];
        costs[0] += EDIT_COST;
        for (index, other) in second.iter().enumerate() {
            let change = match one == other {
                true => 0,
                false if one.eq_ignore_ascii_case(other) => CASE_COST,
                false => EDIT_COST,
            };
            let cost = (diagonal + change).min(costs[index].min(costs[index + 1]) + EDIT_COST);
            diagonal = std::mem::replace(&mut costs[index + 1], cost);
        }
    }
    costs.last().copied()
}

/// The nearest candidate that needs no more than about a third of its characters changed. The first wins a tie.
pub fn closest<'a>(wrong: &str, candidates: &[&'a str]) -> Option<&'a str> {
    if candidates.len() >= MOST_CANDIDATES {
        return None;
    }
    let scored = candidates.iter().filter(|&&name| name != wrong).filter_map(|&name| {
        let allowed = (wrong.len() + name.len() + 3) * EDIT_COST / 6;
        distance(wrong.as_bytes(), name.as_bytes()).filter(|&cost| cost <= allowed).map(|cost| (cost, name))
    });
    scored.min_by_key(|&(cost, _)| cost).map(|(_, name)| name)
}

fn closest_among(wrong: &str, names: &[String]) -> Option<String> {
    closest(wrong, &names.iter().map(String::as_str).collect::<Vec<_>>()).map(String::from)
}

fn strings_in(iterable: &Value) -> Vec<String> {
    let items = attempt(ops::collect_now(iterable)).unwrap_or_default();
    items.iter().filter_map(Value::downcast::<Str>).map(Obj::to_string).collect()
}

fn similar_attribute(object: &Value, wrong: &str, is_insider: bool) -> Option<String> {
    let mut names = strings_in(&attempt(ops::try_special(name!("__dir__"), &lend([object]))?.wait())?);
    names.retain(|name| is_insider || wrong.starts_with('_') || !name.starts_with('_'));
    names.sort();
    closest_among(wrong, &names)
}

fn own_instance(frame: &Obj<Frame>) -> Option<Value> {
    attempt(frame::locals(frame))?.downcast::<Dict>()?.get_str(name!("self"))
}

fn similar_variable(frame: &Obj<Frame>, wrong: &Obj<Str>) -> Option<String> {
    if own_instance(frame).and_then(|instance| attempt(ops::find_attr(&instance, wrong))?).is_some() {
        return Some(format!("self.{wrong}"));
    }
    let scopes = [attempt(frame::locals(frame))?, frame.globals().into(), frame.function().builtins.clone().into()];
    closest_among(&wrong.to_str(), &scopes.iter().flat_map(strings_in).collect::<Vec<_>>())
}

/// What to add to the message. It is empty if nothing would help.
pub fn for_exception(exception: &Obj<Exception>) -> String {
    let innermost = || traceback::links(exception.traceback.get()).last().map(|link| link.frame.clone());
    let member = |class, index| exception.is_a(class).then(|| exception.member(index).into_ref::<Str>().ok())?;
    let mut module = None;
    let suggestion = if let Some(wrong) = member(exc::AttributeError(), NAME) {
        let object = exception.member(OBJECT);
        let is_insider = innermost().and_then(|frame| own_instance(&frame)).is_some_and(|own| own.is(&object));
        similar_attribute(&object, &wrong.to_str(), is_insider)
    } else if let Some(wrong) = member(exc::ImportError(), IMPORTED_NAME) {
        let module =
            exception.member(MODULE_NAME).downcast::<Str>().and_then(|name| crate::import::loaded(&name.to_str()));
        module.and_then(|module| similar_attribute(&module, &wrong.to_str(), false))
    } else if let Some(wrong) = member(exc::NameError(), NAME) {
        let standard = crate::modules::sys::get("stdlib_module_names").unwrap_or_default();
        module = Some(wrong.to_string()).filter(|name| strings_in(&standard).contains(name));
        innermost().and_then(|frame| similar_variable(&frame, &wrong))
    } else {
        None
    };
    match (suggestion, module) {
        (Some(name), Some(module)) => format!(". Did you mean: '{name}'? Or did you forget to import '{module}'?"),
        (Some(name), None) => format!(". Did you mean: '{name}'?"),
        (None, Some(module)) => format!(". Did you forget to import '{module}'?"),
        (None, None) => String::new(),
    }
}
