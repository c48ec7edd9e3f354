//! The loop. Only the commonest cases are inlined into it; the rest are in `handlers`, by family.
//! The inner loop makes no call that it comes back from, or V8 would keep its variables in memory.

use super::current_frame;
use super::handlers::{Machine, Step, arithmetic, attributes, calls, containers, control, generators, variables};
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
        Op::LoadSuperMethod => vm.out_of_line(attributes::load_super_method),
        Op::StoreField => attributes::store_field(vm),
        Op::AddField => attributes::add_field(vm),

        Op::LoadItem => containers::load_item(vm),
        Op::StoreItem => containers::store_item(vm),
        Op::BuildTuple => vm.out_of_line(containers::build_tuple),
        Op::BuildList => vm.out_of_line(containers::build_list),
        Op::ListAppend => containers::list_append(vm),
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
        Op::Negate => arithmetic::negate(vm),

        Op::JumpIfLess => control::jump_if_ordered(vm, CompareOp::Less),
        Op::JumpIfLessEqual => control::jump_if_ordered(vm, CompareOp::LessEqual),
        Op::JumpIfEqual => control::jump_if_ordered(vm, CompareOp::Equal),
        Op::JumpIfNotEqual => control::jump_if_ordered(vm, CompareOp::NotEqual),
        Op::JumpIfGreater => control::jump_if_ordered(vm, CompareOp::Greater),
        Op::JumpIfGreaterEqual => control::jump_if_ordered(vm, CompareOp::GreaterEqual),
        Op::JumpIfIs => control::jump_if_is(vm),
        Op::JumpIfIn => vm.out_of_line(control::jump_if_in),
        Op::JumpIfTrue => control::jump_if_true(vm),
        Op::Jump => vm.go_to(vm.ins().target()),
        Op::Loop => control::jump_back(vm),
        Op::LoopToFor => match control::jump_back(vm) {
            Step::Next => control::for_iter(vm),
            other => other,
        },
        Op::GetIter => vm.out_of_line(control::get_iter),
        Op::ForIter => control::for_iter(vm),

        Op::Call => calls::call(vm),
        Op::CallNative => vm.out_of_line(calls::call_native),
        Op::CallLen => calls::call_len(vm),
        Op::CallNext => calls::call_next(vm),
        Op::CallAppend => calls::call_append(vm),
        Op::Return => calls::return_value(vm),
        Op::ReturnFromGenerator => vm.out_of_line(generators::return_from_generator),
        Op::ReturnGenerator => vm.out_of_line(generators::return_generator),
        Op::Yield => generators::yield_value(vm),
        Op::Send => generators::send(vm),
        Op::Throw => vm.out_of_line(generators::throw),

        Op::General => vm.out_of_line(control::general),
        Op::Line => control::line(vm),
        Op::Trace => vm.out_of_line(control::trace),
        Op::Event => control::event(vm),
    }
}
