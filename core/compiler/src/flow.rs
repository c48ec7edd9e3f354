//! The stack depth and the open handler at each instruction, and a check of the invariants on [`CodeUnit`].

use crate::code::{CodeUnit, Instruction};
use crate::opcode::{ArgKind, BinaryOp, CompareOp, Opcode, UnaryOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub target: u32,
    /// The stack is cut to this depth before the exception is pushed.
    pub depth: u32,
}

/// The state just before an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub depth: u32,
    /// The innermost open handler.
    pub handler: Option<Handler>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flow {
    pub max_depth: u32,
    /// One for each instruction: `None` if no path reaches it.
    pub points: Vec<Option<Point>>,
}

pub fn analyse(code: &CodeUnit) -> Result<Flow, String> {
    let mut flow = Flow { max_depth: 0, points: vec![None; code.instructions.len()] };
    flow.arrive(0, Point { depth: 0, handler: None })?;
    // Only loops jump backwards, so one pass in order meets each instruction after a path to it.
    for (index, &instruction) in code.instructions.iter().enumerate() {
        let Some(point) = flow.points[index] else { continue };
        check_argument(code, instruction).and_then(|()| flow.step(index, instruction, point)).map_err(|fault| {
            format!("{}, instruction {index} ({}): {fault}", code.qualified_name, instruction.opcode.name())
        })?;
    }
    Ok(flow)
}

fn check_argument(code: &CodeUnit, instruction: Instruction) -> Result<(), &'static str> {
    let limit = match instruction.opcode.arg_kind() {
        ArgKind::Unused | ArgKind::Number => return Ok(()),
        ArgKind::Constant => code.constants.len(),
        ArgKind::Name => code.names.len(),
        ArgKind::Variable => code.variables.len(),
        ArgKind::Target => code.instructions.len(),
        ArgKind::Unary => UnaryOp::ALL.len(),
        ArgKind::Binary => BinaryOp::ALL.len(),
        ArgKind::Comparison => CompareOp::ALL.len(),
    };
    if (instruction.arg as usize) < limit { Ok(()) } else { Err("the argument is out of range") }
}

impl Flow {
    fn arrive(&mut self, index: usize, point: Point) -> Result<(), &'static str> {
        self.max_depth = self.max_depth.max(point.depth);
        let known = self.points.get_mut(index).ok_or("a path runs off the end")?;
        if *known.get_or_insert(point) == point { Ok(()) } else { Err("paths meet with different stacks or handlers") }
    }

    fn step(&mut self, index: usize, instruction: Instruction, point: Point) -> Result<(), &'static str> {
        let Instruction { opcode, arg, .. } = instruction;
        let effect = opcode.effect(arg);
        if point.depth < effect.peeks + effect.pops + u32::from(opcode == Opcode::SetupWith) {
            return Err("the stack is too shallow");
        }
        if point.handler.is_some_and(|handler| point.depth - effect.pops < handler.depth) {
            return Err("it pops a value that the open handler keeps");
        }
        if point.handler.is_some_and(|handler| handler.target as usize <= index) {
            return Err("its handler comes before it");
        }
        if opcode.arg_kind() == ArgKind::Target {
            let target = arg as usize;
            if target <= index && (opcode != Opcode::Jump || self.points[target].is_none()) {
                return Err("it goes backwards without repeating a loop");
            }
            self.arrive(target, Point { depth: point.depth.wrapping_add_signed(opcode.jump_effect()), ..point })?;
        }
        let handler = match opcode {
            Opcode::SetupHandler => Some(Handler { target: arg, depth: point.depth }),
            Opcode::SetupWith => Some(Handler { target: arg, depth: point.depth - 1 }),
            // A handler's own code runs under the handler that was open before it.
            Opcode::PopHandler => {
                let closed = point.handler.ok_or("no handler is open")?;
                self.points[closed.target as usize].and_then(|entry| entry.handler)
            }
            Opcode::Return if point.depth != 1 || point.handler.is_some() => {
                return Err("it returns with values left or a handler open");
            }
            _ => point.handler,
        };
        if opcode.falls_through() {
            self.arrive(index + 1, Point { depth: point.depth - effect.pops + effect.pushes, handler })?;
        }
        Ok(())
    }
}
