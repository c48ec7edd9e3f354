//! Names that are looked up in tables, and cells.

use vivarium_compiler::code::Storage;

use crate::prelude::*;
use crate::types::cell::ClosureCell;
use crate::types::exception::name_error;
use crate::types::module::Module;
use crate::vm::Frame;
use crate::vm::registers::Registers;
use crate::why::{self, Place};

fn name_at(frame: &Obj<Frame>, index: u32) -> &Obj<Str> {
    &frame.code().names()[index as usize]
}

fn namespace(frame: &Obj<Frame>) -> Value {
    frame.namespace.get().unwrap_or_else(|| frame.globals().to_value())
}

fn look_in(mapping: &Value, name: &Obj<Str>) -> PyResult<Option<Value>> {
    match mapping.exact::<Dict>() {
        Some(dict) => Ok(dict.get_str(name)),
        None => ops::get_item(mapping, &name.as_value())
            .wait()
            .map(Some)
            .or_else(|raised| raised.catch(exc::KeyError()).map(|_| None)),
    }
}

fn not_defined(name: &Obj<Str>) -> Raised {
    name_error(format!("name '{name}' is not defined"), name)
}

pub fn search(frame: &Obj<Frame>, name: &Obj<Str>, first: Option<&Value>) -> Outcome {
    search_tables(name, first, frame.globals(), &frame.function().builtins)
}

pub fn search_tables(name: &Obj<Str>, first: Option<&Value>, globals: &Obj<Dict>, builtins: &Obj<Dict>) -> Outcome {
    let unusual = || globals.get_str(name!("__builtins__")).filter(|it| !it.is_a::<Dict>() && !it.is_a::<Module>());
    let (globals, builtins) = (globals.as_value(), builtins.as_value());
    let first = first.map(|table| (table, Place::Local));
    for (table, place) in first.into_iter().chain([(&*globals, Place::Global), (&*builtins, Place::Builtin)]) {
        let found = look_in(table, name)?;
        if why::is_asked(&name.as_value()) {
            why::note(place, "", found.is_some());
        }
        if let Some(value) = found {
            return ready(value);
        }
    }
    // `eval` may have been given any object as the built-ins, even `None`.
    let found = unusual().map_or(Ok(None), |mapping| look_in(&mapping, name))?;
    found.map_or_else(|| Err(not_defined(name)), ready)
}

pub fn load_global(frame: &Obj<Frame>, index: u32, _: &[Value]) -> Outcome {
    search(frame, name_at(frame, index), None)
}

pub fn load_name(frame: &Obj<Frame>, index: u32, _: &[Value]) -> Outcome {
    search(frame, name_at(frame, index), frame.namespace.get().as_ref())
}

pub fn load_from_mapping_or_global(frame: &Obj<Frame>, index: u32, operands: &[Value]) -> Outcome {
    search(frame, name_at(frame, index), operands.first())
}

pub fn load_from_mapping_or_cell(frame: &Obj<Frame>, slot: u32, operands: &[Value]) -> Outcome {
    let found = look_in(&operands[0], &frame.code().variable_names()[slot as usize])?;
    found.or_else(|| frame.variable(slot as usize)).map_or_else(|| Err(unbound_variable(frame, slot)), ready)
}

pub fn store_global(frame: &Obj<Frame>, index: u32, operands: &[Value]) -> Outcome {
    frame.globals().set_str(name_at(frame, index), operands[0].clone());
    ready(())
}

pub fn store_name(frame: &Obj<Frame>, index: u32, operands: &[Value]) -> Outcome {
    let (namespace, name) = (namespace(frame), name_at(frame, index));
    match namespace.exact::<Dict>() {
        Some(dict) => dict.set_str(name, operands[0].clone()),
        None => return ops::set_item(&namespace, &name.as_value(), &operands[0]),
    }
    ready(())
}

pub fn delete_global(frame: &Obj<Frame>, index: u32, _: &[Value]) -> Outcome {
    let name = name_at(frame, index);
    frame.globals().remove_str(name).map_or_else(|| Err(not_defined(name)), |_| ready(()))
}

pub fn delete_name(frame: &Obj<Frame>, index: u32, _: &[Value]) -> Outcome {
    let name = name_at(frame, index).to_ref();
    ops::del_item(&namespace(frame), name.value()).after(move |result| result.map_err(|_| not_defined(&name)))
}

pub fn load_namespace(frame: &Obj<Frame>, _: u32, _: &[Value]) -> Outcome {
    ready(namespace(frame))
}

pub fn load_build_class(frame: &Obj<Frame>, _: u32, _: &[Value]) -> Outcome {
    look_in(frame.function().builtins.value(), name!("__build_class__"))?
        .map_or_else(|| bail!(NameError, "__build_class__ not found"), ready)
}

pub fn setup_annotations(frame: &Obj<Frame>, _: u32, _: &[Value]) -> Outcome {
    let (namespace, name) = (namespace(frame), name!("__annotations__"));
    match look_in(&namespace, name)? {
        Some(_) => ready(()),
        None => ops::set_item(&namespace, &name.as_value(), Dict::new().value()),
    }
}

pub fn make_cell(frame: &Obj<Frame>, slot: u32, _: &[Value]) -> Outcome {
    let register = Registers::at(slot as u16);
    let content = frame.registers().get(register).present().cloned();
    frame.registers().set(register, ClosureCell(Var::new(content)).into_value());
    ready(())
}

pub fn delete_cell(frame: &Obj<Frame>, slot: u32, _: &[Value]) -> Outcome {
    let content = frame.cell(slot as usize).and_then(|cell| cell.0.take());
    content.map_or_else(|| Err(unbound_variable(frame, slot)), |_| ready(()))
}

#[cold]
pub fn unbound_variable(frame: &Obj<Frame>, slot: u32) -> Raised {
    let name = &frame.code().variable_names()[slot as usize];
    let unbound = "where it is not associated with a value";
    if frame.code().unit.variables[slot as usize].storage == Storage::Free {
        return name_error(format!("cannot access free variable '{name}' {unbound} in enclosing scope"), name);
    }
    error!(UnboundLocalError, "cannot access local variable '{name}' {unbound}")
}
