//! The second pass: finds the variable that each name means, and threads closures through the scopes between.

use ruff_python_ast::name::Name;

use super::{
    Binding, CLASS_CELL, CONDITIONAL_ANNOTATIONS, MODULE, NAMESPACE_CELL, Scope, ScopeId, ScopeKind, Symbol, uses,
};
use crate::error::CompileError;
use crate::syntax::Source;

pub(super) fn resolve(scopes: &mut [Scope], source: &Source) -> Result<(), CompileError> {
    for id in 0..scopes.len() {
        if scopes[id].is_unevaluated {
            // An `__annotate__` that gives strings still reads its own parameter.
            scopes[id].symbols.get_mut(".format").into_iter().for_each(|format| format.binding = Binding::Local);
            continue;
        }
        for index in 0..scopes[id].symbols.len() {
            let Some((name, symbol)) = scopes[id].symbols.get_index(index) else { break };
            let binding = binding(scopes, id, name, symbol)
                .map_err(|message| source.error(symbol.declaration.unwrap_or_default(), &message))?;
            if let Binding::Enclosing(owner) = binding {
                capture(scopes, id, &name.clone(), owner);
            }
            scopes[id].symbols[index].binding = binding;
        }
    }
    for scope in scopes {
        scope.cells.sort_unstable();
        scope.cells.dedup();
    }
    Ok(())
}

fn binding(scopes: &[Scope], id: ScopeId, name: &str, symbol: &Symbol) -> Result<Binding, String> {
    if symbol.uses & uses::NONLOCAL != 0 {
        if symbol.uses & uses::GLOBAL != 0 {
            return Err(format!("name '{name}' is nonlocal and global"));
        }
        if id == MODULE {
            return Err("nonlocal declaration not allowed at module level".into());
        }
        let owner = find_owner(scopes, id, name).ok_or_else(|| format!("no binding for nonlocal '{name}' found"))?;
        if scopes[owner].uses(name) & uses::TYPE_PARAMETER != 0 {
            return Err(format!("nonlocal binding not allowed for type parameter '{name}'"));
        }
        return Ok(Binding::Enclosing(owner));
    }
    let in_class = scopes[id].visible_class.map_or(0, |class| scopes[class].uses(name));
    Ok(if symbol.uses & uses::GLOBAL != 0 {
        Binding::DeclaredGlobal
    } else if symbol.uses & uses::BOUND != 0 {
        Binding::Local
    } else if symbol.uses & uses::DYNAMIC != 0 {
        Binding::Global
    } else if in_class & uses::GLOBAL != 0 {
        Binding::DeclaredGlobal
    } else if in_class & uses::BOUND != 0 && in_class & uses::NONLOCAL == 0 && !is_class_cell(name) {
        Binding::Global
    } else {
        find_owner(scopes, id, name).map_or(Binding::Global, Binding::Enclosing)
    })
}

pub(super) fn is_class_cell(name: &str) -> bool {
    [CLASS_CELL, NAMESPACE_CELL, CONDITIONAL_ANNOTATIONS].contains(&name)
}

pub(super) fn find_owner(scopes: &[Scope], user: ScopeId, name: &str) -> Option<ScopeId> {
    let mut id = user;
    loop {
        id = scopes[id].parent.filter(|&parent| parent != MODULE)?;
        if scopes[id].kind == ScopeKind::Class {
            if is_class_cell(name) && scopes[user].frame != id {
                return Some(id);
            }
            continue;
        }
        let how = scopes[id].uses(name);
        if how & uses::GLOBAL != 0 {
            return None;
        }
        if how & uses::BOUND != 0 && how & uses::NONLOCAL == 0 {
            return Some(id);
        }
    }
}

fn capture(scopes: &mut [Scope], user: ScopeId, name: &Name, owner: ScopeId) {
    let mut frame = scopes[user].frame;
    if frame == scopes[owner].frame {
        return;
    }
    while frame != scopes[owner].frame {
        let free = &mut scopes[frame].free;
        let Err(position) = free.binary_search_by(|(other, _)| other.cmp(name)) else { return };
        free.insert(position, (name.clone(), owner));
        frame = scopes[scopes[frame].parent.unwrap_or(MODULE)].frame;
    }
    let owner = &mut scopes[owner];
    owner.cells.push(name.clone());
    if owner.kind != ScopeKind::Class
        && let Some(symbol) = owner.symbols.get_mut(name)
    {
        symbol.binding = Binding::Cell;
    }
}
