//! The rules `assignment` and `scope`. They change what scopes do with their names, before the names are resolved.

use super::resolve::{find_owner, is_class_cell};
use super::{Scope, ScopeId, ScopeKind, uses};
use crate::rules::{Assignment, Rules, Scoping};

pub(super) fn apply(scopes: &mut [Scope], rules: Rules) {
    if rules.assignment == Assignment::Global {
        // A `nonlocal` that Python would refuse is left for the resolver to refuse.
        rewrite(scopes, |scopes, id, name, how| {
            let is_sound = how & (uses::NONLOCAL | uses::GLOBAL) == uses::NONLOCAL;
            if is_sound && find_owner(scopes, id, name).is_some() { how | uses::OUTWARD } else { how }
        });
        rewrite(scopes, assign_outwards);
    }
    if rules.scope == Scoping::Dynamic {
        rewrite(scopes, leave_to_callers);
    }
}

type NewUses = fn(&[Scope], ScopeId, &str, u16) -> u16;

/// Gives each symbol new uses, in outer scopes first.
fn rewrite(scopes: &mut [Scope], new_uses: NewUses) {
    for id in 1..scopes.len() {
        for index in 0..scopes[id].symbols.len() {
            let Some((name, symbol)) = scopes[id].symbols.get_index(index) else { break };
            if !name.starts_with('.') && !is_class_cell(name) {
                scopes[id].symbols[index].uses = new_uses(scopes, id, name, symbol.uses);
            }
        }
    }
}

/// Whether a `def` or `class` in the scope binds the name.
fn defines(scopes: &[Scope], id: ScopeId, name: &str) -> bool {
    let parent = |scope: &Scope| scope.parent.filter(|&parent| scopes[parent].kind != ScopeKind::TypeParameters);
    scopes[id..].iter().any(|scope| {
        matches!(scope.kind, ScopeKind::Function | ScopeKind::Class)
            && scopes[id].mangle(&scope.name) == name
            && parent(scope).or_else(|| scopes[scope.parent?].parent) == Some(id)
    })
}

/// As in JavaScript, only parameters and definitions make locals, and an assignment reaches those of outer functions.
fn assign_outwards(scopes: &[Scope], id: ScopeId, name: &str, how: u16) -> u16 {
    let is_assigned_local = matches!(scopes[id].kind, ScopeKind::Function | ScopeKind::Lambda)
        && how & (uses::BOUND | uses::GLOBAL | uses::NONLOCAL) == uses::ASSIGNED
        && !defines(scopes, id, name);
    if !is_assigned_local && how & uses::OUTWARD == 0 {
        return how;
    }
    let is_enclosed = find_owner(scopes, id, name).is_some();
    how & !uses::NONLOCAL | if is_enclosed { uses::NONLOCAL } else { uses::GLOBAL }
}

fn leave_to_callers(scopes: &[Scope], id: ScopeId, name: &str, how: u16) -> u16 {
    let frame = scopes[id].frame;
    let is_lexical = |owner: ScopeId| scopes[owner].frame == frame || scopes[owner].kind.is_for_types();
    let is_free = how & (uses::BOUND | uses::GLOBAL | uses::NONLOCAL) == 0
        && scopes[frame].kind != ScopeKind::Module
        && !scopes[frame].kind.is_for_types()
        && !find_owner(scopes, id, name).is_some_and(is_lexical);
    if is_free { how | uses::DYNAMIC } else { how }
}
