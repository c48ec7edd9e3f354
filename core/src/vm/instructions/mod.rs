//! The general implementations of stack instructions. Each gets the frame, the instruction's argument, and the
//! values that the opcode table says it peeks at and pops, deepest first. It gives the value to push, if any.

pub mod asynchronous;
mod calls;
pub mod classes;
mod displays;
mod exceptions;
pub mod groups;
pub mod imports;
pub mod names;
pub mod patterns;
pub mod slices;
pub mod strings;
pub mod type_parameters;

use vivarium_compiler::Opcode;
use vivarium_compiler::code::flags;

pub(crate) use self::names::load_name;
use super::{Frame, Generator};
use crate::prelude::*;

pub type Handler = fn(&Obj<Frame>, u32, &[Value]) -> Outcome;

pub(super) fn handler(opcode: Opcode) -> Handler {
    match opcode {
        Opcode::MakeCell => names::make_cell,
        Opcode::DeleteCell => names::delete_cell,
        Opcode::DeleteGlobal => names::delete_global,
        Opcode::DeleteName => names::delete_name,
        Opcode::LoadNamespace => names::load_namespace,
        Opcode::LoadFromMappingOrCell => names::load_from_mapping_or_cell,
        Opcode::LoadFromMappingOrGlobal => names::load_from_mapping_or_global,
        Opcode::LoadBuildClass => names::load_build_class,
        Opcode::SetupAnnotations => names::setup_annotations,
        Opcode::LoadCommon => {
            |_, which, _| ready(if which == 0 { exc::AssertionError() } else { exc::NotImplementedError() })
        }

        Opcode::DeleteAttr => {
            |frame, name, operands| ops::set_attr(&operands[0], &frame.code().names()[name as usize], None)
        }
        Opcode::LoadSuperAttr => classes::load_super_attr,
        Opcode::LoadSpecial => exceptions::load_special,
        Opcode::DeleteItem => |_, _, operands| ops::del_item(&operands[0], &operands[1]),
        // It comes here only together with the `BuildSlice` before it.
        Opcode::StoreItem => slices::store_slice,

        Opcode::Contains => {
            |_, inverted, operands| inverted_if(inverted == 1, ops::contains(&operands[1], &operands[0]))
        }

        Opcode::BuildSet => displays::build_set,
        Opcode::BuildDict => displays::build_dict,
        Opcode::BuildSlice => slices::build_slice,
        Opcode::BuildString => displays::build_string,
        Opcode::ListExtend => displays::list_extend,
        Opcode::SetUpdate => displays::set_update,
        Opcode::DictUpdate => displays::dict_update,
        Opcode::DictMerge => displays::dict_merge,
        Opcode::IsBuiltin => calls::is_builtin,
        Opcode::ListToTuple => displays::list_to_tuple,
        Opcode::Format => displays::format,
        Opcode::Convert => strings::convert,
        Opcode::BuildInterpolation => strings::build_interpolation,
        Opcode::BuildTemplate => strings::build_template,

        Opcode::MakeFunction => calls::make_function,
        Opcode::CallUnpacked => calls::call_unpacked,

        Opcode::GetYieldFromIter => get_yield_from_iter,
        Opcode::GetAsyncIter => asynchronous::get_async_iter,
        Opcode::GetAsyncNext => asynchronous::get_async_next,
        Opcode::EndAsyncFor => asynchronous::end_async_for,
        Opcode::WrapAsyncYield => asynchronous::wrap_async_yield,

        Opcode::MatchException => exceptions::match_exception,
        Opcode::ExitWithException => exceptions::exit_with_exception,
        Opcode::Raise => exceptions::raise_statement,
        Opcode::Reraise => exceptions::raise_again,
        Opcode::SplitGroup => groups::split_group,
        Opcode::MergeGroup => groups::merge_group,

        Opcode::Length => |_, _, operands| ops::len(&operands[0]),
        Opcode::MatchMapping => patterns::match_mapping,
        Opcode::MatchKeys => patterns::match_keys,
        Opcode::MatchClass => patterns::match_class,

        Opcode::ImportName => imports::import_name,
        Opcode::ImportFrom => imports::import_from,
        Opcode::ImportStar => imports::import_star,
        Opcode::Display => imports::display,

        Opcode::MakeTypeVar => type_parameters::make_type_var,
        Opcode::MakeParamSpec => type_parameters::make_param_spec,
        Opcode::MakeTypeVarTuple => type_parameters::make_type_var_tuple,
        Opcode::SetTypeDefault => type_parameters::set_type_default,
        Opcode::SetTypeParams => type_parameters::set_type_params,
        Opcode::SubscriptGeneric => type_parameters::subscript_generic,
        Opcode::MakeTypeAlias => type_parameters::make_type_alias,

        _ => {
            crate::lab::handler(opcode).unwrap_or(|_, _, _| bail!(SystemError, "this instruction has a register form"))
        }
    }
}

pub(super) fn inverted_if(inverted: bool, truth: Outcome) -> Outcome {
    if inverted { truth.then(|truth| truth.as_bool() != Some(true)) } else { truth }
}

fn get_yield_from_iter(frame: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    match operands[0].downcast::<Generator>().map(|generator| generator.frame.code()) {
        Some(code) if code.has(flags::COROUTINE) && !frame.code().has(flags::COROUTINE | flags::ITERABLE_COROUTINE) => {
            bail!(TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator")
        }
        Some(code) if !code.has(flags::ASYNC_GENERATOR) => ready(&operands[0]),
        _ => ops::iter(&operands[0]),
    }
}
