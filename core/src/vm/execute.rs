//! The loop. Only the commonest cases are inlined into it; the rest are in `handlers`, by family.
//! The inner loop makes no call that it comes back from, or V8 would keep its variables in memory.

use super::current_frame;
use super::handlers::{
    Machine, Step, arithmetic, attributes, builtins, calls, containers, control, generators, iteration, matching,
    returns, variables,
};
use super::op::Op;
use super::scheduler::attend;
use crate::prelude::*;
use crate::runtime::rt;

/// Runs the innermost frame, and those that it leads to, until the scheduler says to stop.
#[inline(never)]
pub(super) fn execute() {
    loop {
        heap::destroy_dying();
        if (rt().attention.get() || rt().fuel.get() < 0) && !attend() {
            return;
        }
        let Some(frame) = current_frame() else { return };
        let mut vm = Machine::resume(frame);
        loop {
            match step(&mut vm) {
                Step::Next => {}
                Step::Released if !heap::any_dying() => {}
                Step::Released | Step::Attend => break vm.save(),
                Step::Missed if attributes::switch_shape(&vm) => {}
                Step::Missed => {
                    vm.out_of_line(attributes::access_general);
                    break;
                }
                Step::Reload => break,
            }
        }
    }
}

#[inline(always)]
fn step(vm: &mut Machine) -> Step {
    match vm.ins().op.get() {
        Op::Copy => variables::copy(vm),
        Op::Move => variables::move_owned(vm),
        Op::Constant => variables::constant(vm),
        Op::Clear => vm.finish(Value::EMPTY),
        Op::Swap => variables::swap(vm),
        Op::CheckBound => variables::check_bound(vm),
        Op::CopyClosure => variables::copy_closure(vm),
        Op::LoadCell => variables::load_cell(vm),
        Op::StoreCell => variables::store_cell(vm),
        Op::LoadGlobal => variables::load_global(vm),
        Op::LoadBuiltin => variables::load_builtin(vm),
        Op::StoreGlobal => variables::store_global(vm),

        Op::LoadField => attributes::load_field(vm),
        Op::LoadShared => attributes::load_shared(vm),
        Op::LoadMethod => attributes::load_method(vm),
        Op::LoadProperty => attributes::load_property(vm),
        Op::LoadFromModule => attributes::load_from_module(vm),
        Op::LoadFromClass => attributes::load_from_class(vm),
        Op::LoadClassMethod => attributes::load_class_method(vm),
        Op::LoadByGetter => attributes::load_by_getter(vm),
        Op::LoadTupleField => attributes::load_tuple_field(vm),
        Op::LoadSuperMethod => vm.out_of_line(attributes::load_super_method),
        Op::StoreField => attributes::store_field(vm),
        Op::AddField => attributes::add_field(vm),

        Op::LoadItem => containers::load_item(vm),
        Op::StoreItem => containers::store_item(vm),
        Op::BuildTuple => containers::build_tuple(vm),
        Op::BuildList => vm.out_of_line(containers::build_list),
        Op::ListAppend => containers::list_append(vm),
        Op::SetAdd => containers::set_add(vm),
        Op::Unpack => containers::unpack(vm),

        Op::Add => arithmetic::binary(vm, BinaryOp::Add),
        Op::Subtract => arithmetic::binary(vm, BinaryOp::Subtract),
        Op::Multiply => arithmetic::binary(vm, BinaryOp::Multiply),
        Op::TrueDivide => arithmetic::binary(vm, BinaryOp::TrueDivide),
        Op::FloorDivide => arithmetic::binary(vm, BinaryOp::FloorDivide),
        Op::Remainder => arithmetic::binary(vm, BinaryOp::Remainder),
        Op::Power => arithmetic::binary(vm, BinaryOp::Power),
        Op::LeftShift => arithmetic::binary(vm, BinaryOp::LeftShift),
        Op::RightShift => arithmetic::binary(vm, BinaryOp::RightShift),
        Op::And => arithmetic::binary(vm, BinaryOp::And),
        Op::Or => arithmetic::binary(vm, BinaryOp::Or),
        Op::Xor => arithmetic::binary(vm, BinaryOp::Xor),
        Op::MatrixMultiply => arithmetic::binary(vm, BinaryOp::MatrixMultiply),
        Op::Compare => arithmetic::compare(vm),
        Op::Is => control::is(vm),
        Op::Unary => arithmetic::unary(vm),
        Op::Not => control::not(vm),

        Op::JumpIfLess => control::jump_if_ordered(vm, CompareOp::Less),
        Op::JumpIfLessEqual => control::jump_if_ordered(vm, CompareOp::LessEqual),
        Op::JumpIfEqual => control::jump_if_ordered(vm, CompareOp::Equal),
        Op::JumpIfNotEqual => control::jump_if_ordered(vm, CompareOp::NotEqual),
        Op::JumpIfGreater => control::jump_if_ordered(vm, CompareOp::Greater),
        Op::JumpIfGreaterEqual => control::jump_if_ordered(vm, CompareOp::GreaterEqual),
        Op::JumpIfIs => control::jump_if_is(vm),
        Op::JumpIfIn => control::jump_if_in(vm),
        Op::JumpIfTrue => control::jump_if_true(vm),
        Op::Jump => vm.go_to(vm.ins().target()),
        Op::Loop => control::jump_back(vm),
        op @ (Op::LoopToFor | Op::ForIter) => {
            if op == Op::LoopToFor && matches!(control::jump_back(vm), Step::Attend) {
                return Step::Attend;
            }
            iteration::for_iter(vm)
        }
        Op::GetIter => vm.out_of_line(iteration::get_iter),

        Op::Call => calls::call(vm),
        Op::CallGeneral => vm.out_of_line(calls::call_general),
        Op::CallNative => vm.out_of_line(builtins::call_native),
        Op::CallLen => builtins::call_len(vm),
        Op::CallNext => builtins::call_next(vm),
        Op::CallAbs => builtins::call_abs(vm),
        Op::CallMin => builtins::call_extreme(vm, CompareOp::Less),
        Op::CallMax => builtins::call_extreme(vm, CompareOp::Greater),
        Op::CallIsInstance => builtins::call_is_instance(vm),
        Op::CallType => vm.out_of_line(builtins::call_type),
        Op::CallRange => vm.out_of_line(builtins::call_range),
        Op::CallAppend => builtins::call_append(vm),
        Op::CallPop => builtins::call_pop(vm),
        Op::CallGet => builtins::call_get(vm),
        Op::CallOrd => builtins::call_ord(vm),
        Op::Return => returns::return_value(vm),
        Op::ReturnFromGenerator => vm.out_of_line(generators::return_from_generator),
        Op::ReturnGenerator => vm.out_of_line(generators::return_generator),
        Op::Yield => generators::yield_value(vm),
        Op::Send => generators::send(vm),
        Op::Awaitable => generators::awaitable(vm),
        Op::Throw => vm.out_of_line(generators::throw),

        Op::General => vm.out_of_line(control::general),
        Op::Length => matching::length(vm),
        Op::MatchSequence => matching::match_sequence(vm),
        Op::MatchClass => matching::match_class(vm),
        Op::MatchException => matching::match_exception(vm),
        Op::EnterExcept => matching::enter_except(vm),
        Op::LeaveExcept => matching::leave_except(vm),
        Op::LoadSlice => vm.out_of_line(containers::load_slice),
        Op::Line => control::line(vm),
        Op::Trace => vm.out_of_line(control::trace),
        Op::Event => control::event(vm),
    }
}
