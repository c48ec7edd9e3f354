//! A code object's register code, in each lowering that it has been run in.

use std::cell::{OnceCell, UnsafeCell};
use std::ptr::null;

use vivarium_compiler::flow::Point;

use super::op::{Ins, Operand};
use super::{Code, Frame};
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    /// No steps.
    Fast,
    /// Steppable code reports calls, lines, returns and exceptions.
    Lines,
    /// Also each `Evaluated`, with the value stack in place.
    Expressions,
    /// Each instruction, with the value stack in place.
    Instructions,
}

thread_local! {
    static LOWERING: Cell<Lowering> = const { Cell::new(Lowering::Fast) };
    static TRACED: Cell<bool> = const { Cell::new(false) };
}

pub fn lowering() -> Lowering {
    LOWERING.get()
}

/// Applies to frames that start afterwards.
pub fn set_lowering(lowering: Lowering) {
    if LOWERING.replace(lowering) != lowering {
        forget_choices();
    }
}

/// Likewise. Returns whether it is a change.
pub(super) fn set_traced(traced: bool) -> bool {
    let is_change = TRACED.replace(traced) != traced;
    if is_change {
        forget_choices();
    }
    is_change
}

fn forget_choices() {
    heap::for_each_container(|header| {
        header.downcast::<Code>().iter().for_each(|code| code.routines.current.set(null()))
    });
}

/// A frame's registers are its variables, then its temporaries, then constants, alike in every lowering.
pub struct Routine {
    pub(super) entry: *const Ins,
    pub(super) code: *const Obj<Code>,
    /// Frames that have returned, with their constants still in place, linked by `back`.
    pub(super) spare_frames: Cell<*const Obj<Frame>>,
    /// The number of parameters if all are plain positional ones, and else a number that no call has.
    pub(super) plain_parameters: u32,
    pub(super) variables: u16,
    pub(super) temporaries: u16,
    pub(super) lowering: Lowering,
    pub(super) traced: bool,
    pub(super) length: usize,
    /// The bits of the constants that have registers. The code keeps them alive.
    pub(super) constants: Vec<u64>,
    /// For each stack instruction: the state before it, and its first register instruction.
    pub(super) points: Vec<Option<Point>>,
    pub(super) starts: Vec<u32>,
    /// Constants that lowering computed.
    pub(super) _folded: Vec<Value>,
    pub(super) memory: Box<[UnsafeCell<u64>]>,
}

impl Routine {
    /// Puts the instructions and their lists of operands side by side.
    pub(super) fn pack(instructions: Vec<Ins>, lists: &[Operand]) -> Box<[UnsafeCell<u64>]> {
        let words = (size_of_val(&instructions[..]) + size_of_val(lists)).div_ceil(8);
        let memory: Box<[UnsafeCell<u64>]> = (0..words).map(|_| UnsafeCell::new(0)).collect();
        let start = UnsafeCell::raw_get(memory.as_ptr()).cast::<Ins>();
        // SAFETY: there is room for both, and neither type needs dropping.
        unsafe {
            start.copy_from_nonoverlapping(instructions.as_ptr(), instructions.len());
            start.add(instructions.len()).cast::<Operand>().copy_from_nonoverlapping(lists.as_ptr(), lists.len());
        }
        memory
    }

    /// Where the stack instruction with this index starts.
    pub(super) fn start_of(&self, source: u32) -> *const Ins {
        &self.instructions()[self.starts[source as usize] as usize]
    }

    pub(super) fn instructions(&self) -> &[Ins] {
        // SAFETY: `pack` put that many first.
        unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), self.length) }
    }

    pub(super) fn point(&self, ins: &Ins) -> Option<Point> {
        self.points[ins.source as usize]
    }
}

impl Drop for Routine {
    fn drop(&mut self) {
        super::caches::forget_sites();
        // SAFETY: the list owns one reference to each spare frame.
        while let Some(frame) = unsafe { self.spare_frames.get().as_ref() } {
            self.spare_frames.set(frame.back.get());
            // SAFETY: as above.
            unsafe { heap::release(frame.header()) };
        }
    }
}

#[derive(Default)]
pub struct Routines {
    /// The routine for new frames, or null if it has yet to be chosen.
    pub(super) current: Cell<*const Routine>,
    lowered: [[OnceCell<Box<Routine>>; 4]; 2],
}

impl Obj<Code> {
    #[inline]
    pub(super) fn routine(&self) -> PyResult<&Routine> {
        // SAFETY: the code owns its routines.
        unsafe { self.routines.current.get().as_ref() }.map_or_else(|| self.choose_routine(), Ok)
    }

    #[cold]
    fn choose_routine(&self) -> PyResult<&Routine> {
        let lowering = if self.unit.steppable { LOWERING.get() } else { Lowering::Fast };
        let routine = self.lowered(lowering, TRACED.get() && !self.is_hidden())?;
        self.routines.current.set(routine);
        Ok(routine)
    }

    pub(super) fn lowered(&self, lowering: Lowering, traced: bool) -> PyResult<&Routine> {
        let cell = &self.routines.lowered[usize::from(traced)][lowering as usize];
        if let Some(routine) = cell.get() {
            return Ok(routine);
        }
        let routine = Box::new(super::lower::lower(self, lowering, traced)?);
        Ok(cell.get_or_init(|| routine))
    }
}
