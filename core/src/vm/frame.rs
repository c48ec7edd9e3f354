//! Frames. Each is a counted object, so a traceback or a generator simply holds on to one.

use std::ptr::null;

use vivarium_compiler::code::Storage;

use super::flow::Waiters;
use super::op::Ins;
use super::registers::Registers;
use super::routine::Routine;
use super::{Code, Function};
use crate::prelude::*;
use crate::runtime::rt;
use crate::types::cell::ClosureCell;
use crate::types::exception::Exception;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameState {
    /// A generator's frame before its first resumption.
    Created,
    Running,
    Suspended,
    Finished,
}

/// Where a frame's result goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// Straight into register `a` of the caller's instruction. No native waits.
    Register,
    /// As `Register`, but the frame is an `__init__`, and its `owner` takes the place of its result.
    Instance,
    /// As `Register`, but the frame is the first method that an operator tries. The operands are still in their
    /// registers, in case it gives `NotImplemented`.
    Operator,
    /// As `Operator`, for a comparison that decides a jump.
    Test,
    /// To the natives that wait, and then to the caller's instruction, whatever kind that is.
    Instruction,
    /// To the natives that wait, and no further: the frame was slipped in between two instructions.
    Nowhere,
    /// To the natives that wait, and then out of the loop.
    Host,
    /// To the natives that wait, and then the thread ends.
    ThreadEnd,
}

/// In the header's spare byte: the frame has a namespace, replaced values or a new routine, so it is not used again.
const IRREGULAR: u8 = 1;

#[repr(C, align(8))]
pub struct Frame {
    /// In the innermost frame, the instruction to run next; in any other, the one that is under way.
    pub(super) ip: Cell<*const Ins>,
    /// Not counted. Null unless the frame is running.
    pub(super) back: Cell<*const Obj<Frame>>,
    pub(super) routine: Cell<*const Routine>,
    /// What caches of globals check: the globals, or a dictionary that never matches if there is a namespace.
    pub(super) scope: Cell<*const Obj<Dict>>,
    /// The last line that was reported as a step, and to a trace function.
    pub(super) reported_line: Cell<u32>,
    pub(super) traced_line: Cell<u32>,
    /// The instruction from which an exception last went to a handler.
    pub(super) raised_at: Cell<u32>,
    pub(super) depth: Cell<u32>,
    pub(super) destination: Cell<Destination>,
    pub(super) state: Cell<FrameState>,
    /// Its generator has finished, and still holds it.
    pub(super) has_spent_generator: Cell<bool>,
    /// The variables and temporaries. The constants after them are not counted.
    counted_registers: u16,
    pub(super) waiters: Waiters,
    /// `None` only in a spare frame.
    pub(super) function: Var<Option<Ref<Function>>>,
    /// While it runs, its generator or the instance that it initialises. Once finished, its caller.
    pub(super) owner: Var<Option<Value>>,
    pub(super) handled: Var<Option<Ref<Exception>>>,
    /// A chain of pairs: values that `set_variable` replaced, which an instruction may have borrowed.
    replaced: Var<Option<Value>>,
    /// The namespace of a module, a class body or `exec`, if it is not the globals.
    pub namespace: Var<Option<Value>>,
    /// For the frame's Python face, to hold such things as `f_trace` and extra `f_locals`.
    pub extras: Var<Option<Value>>,
}

impl Trace for Frame {
    const HAS_ITEMS: bool = true;

    fn trace_object(frame: &Obj<Frame>, visit: &mut Visitor) {
        (0..frame.counted_registers).for_each(|index| frame.registers().get(Registers::at(index)).trace(visit));
        frame.function.trace(visit);
        frame.handled.trace(visit);
        for part in [&frame.replaced, &frame.namespace, &frame.extras] {
            part.trace(visit);
        }
        // A running frame's owner is what keeps it alive.
        if frame.state() == FrameState::Finished {
            frame.owner.trace(visit);
        }
    }

    fn unlink_object(frame: &Obj<Frame>) {
        frame.clear();
        frame.owner.set(None);
        frame.extras.set(None);
    }

    unsafe fn drop_object(frame: *mut Obj<Frame>) {
        // SAFETY: the frame is whole until the last line.
        unsafe {
            (*frame).clear_registers(0..(&*frame).counted_registers);
            if let Some(caller) = (&*frame).owner.peek().as_ref().and_then(Value::downcast::<Frame>) {
                caller.let_go();
            }
            frame.drop_in_place();
        }
    }
}

impl Frame {
    /// Gives up a reference to a frame that is not running. If it was the last, the frame is used again.
    #[inline(always)]
    pub(super) fn keep_as_spare(frame: Ref<Frame>) {
        const MOST_SPARES: u32 = 64;
        // SAFETY: the list keeps its frames alive. In these, `depth` counts the spares.
        let spares = unsafe { frame.routine().spare_frames.get().as_ref() }.map_or(0, |spare| spare.depth.get());
        if frame.is_private() && spares < MOST_SPARES && frame.owner.get().is_none() {
            frame.clear();
            frame.state.set(FrameState::Running);
            frame.depth.set(spares + 1);
            std::mem::ManuallyDrop::new(frame).recycle(Value::release);
        }
    }
}

/// The innermost frame of the running thread. It stays valid while the native that asked is running.
#[inline(always)]
pub fn current_frame() -> Option<&'static Obj<Frame>> {
    // SAFETY: the stack keeps its frames alive.
    unsafe { rt().frame.get().as_ref() }
}

/// `sys.exception()`.
pub fn handled_exception() -> Option<Ref<Exception>> {
    std::iter::successors(current_frame(), |frame| frame.running_caller()).find_map(|frame| frame.handled.get())
}

state!(fn uncacheable_scope() -> Ref<Dict> = heap::uncounted(Dict::new));

impl Routine {
    /// A frame for the function, with no variable bound. It is not on the stack yet.
    #[inline(always)]
    pub(super) fn frame_for(&self, function: Ref<Function>) -> Ref<Frame> {
        if self.spare_frames.get().is_null() {
            self.add_spare_frame();
        }
        // SAFETY: there is one now.
        unsafe { self.spare_frame_for(function) }
    }

    /// # Safety
    /// There is a spare frame.
    #[inline(always)]
    pub(super) unsafe fn spare_frame_for(&self, function: Ref<Function>) -> Ref<Frame> {
        // SAFETY: the list owns a reference to each spare frame, which the result takes over.
        let frame: Ref<Frame> = unsafe { Ref::from_value(Value::from_bits(self.spare_frames.get() as usize as u64)) };
        self.spare_frames.set(frame.back.get());
        frame.scope.set(&*function.globals);
        std::mem::forget(frame.function.replace(Some(function)));
        frame
    }

    #[inline(never)]
    pub(super) fn add_spare_frame(&self) {
        let counted_registers = self.variables + self.temporaries;
        let payload = Frame {
            ip: Cell::new(self.entry),
            back: Cell::new(null()),
            routine: Cell::new(self),
            scope: Cell::new(null()),
            depth: Cell::new(0),
            reported_line: Cell::new(0),
            traced_line: Cell::new(0),
            raised_at: Cell::new(0),
            destination: Cell::new(Destination::Instruction),
            state: Cell::new(FrameState::Running),
            has_spent_generator: Cell::new(false),
            counted_registers,
            waiters: Waiters::default(),
            function: Var::default(),
            owner: Var::default(),
            handled: Var::default(),
            replaced: Var::default(),
            namespace: Var::default(),
            extras: Var::default(),
        };
        let registers = usize::from(counted_registers) + self.constants.len();
        // SAFETY: every register is written.
        unsafe {
            let frame = Ref::allocate(payload, Frame::root_shape(), registers * 8);
            for index in 0..registers {
                let constant = index.checked_sub(counted_registers.into());
                let bits = constant.map_or(Value::EMPTY_BITS, |nth| *self.constants.get_unchecked(nth));
                frame.items_start::<u64>().add(index).write(bits);
            }
            self.spare_frames.set(&**std::mem::ManuallyDrop::new(frame));
        }
    }
}

impl Obj<Frame> {
    #[inline(always)]
    pub(super) fn registers(&self) -> Registers {
        Registers::of(self)
    }

    #[inline(always)]
    pub(super) fn routine(&self) -> &Routine {
        // SAFETY: the function keeps the code alive, and the code its routines.
        unsafe { &*self.routine.get() }
    }

    #[inline(always)]
    pub(super) fn ins(&self) -> &'static Ins {
        // SAFETY: as for `routine`. Callers use it only while the frame is alive.
        unsafe { &*self.ip.get() }
    }

    #[inline(always)]
    pub(super) fn running_caller(&self) -> Option<&'static Obj<Frame>> {
        // SAFETY: the stack keeps its frames alive.
        unsafe { self.back.get().as_ref() }
    }

    /// Makes this the innermost frame, which is a tick. The caller has checked the depth, and either gives
    /// the stack a reference to the frame, or has set its `owner` to a generator that holds one.
    #[inline(always)]
    pub(super) fn push_onto(&self, caller: *const Obj<Frame>, depth: u32, destination: Destination) {
        self.back.set(caller);
        self.depth.set(depth);
        self.destination.set(destination);
        rt().frame.set(self);
        rt().fuel.set(rt().fuel.get() - 1);
    }

    #[inline(always)]
    pub(super) fn clear_registers(&self, indices: std::ops::Range<u16>) {
        for index in indices {
            self.registers().clear(Registers::at(index));
        }
    }

    /// Whether nothing but the stack knows of the frame, so that it can be used again.
    #[inline(always)]
    pub(super) fn is_private(&self) -> bool {
        // SAFETY: nothing is replaced meanwhile.
        self.header().count() == 1 && self.header().spare.get() != IRREGULAR && unsafe { self.extras.peek() }.is_none()
    }

    /// Takes over the stack's reference to a private frame that has returned, and keeps it as a spare.
    #[inline(always)]
    pub(super) fn recycle(&self, release: impl Fn(Value)) {
        let (routine, registers) = (self.routine(), self.registers());
        for index in 0..routine.variables {
            release(registers.take(Registers::at(index), true));
        }
        self.back.set(routine.spare_frames.replace(self));
        // This may free the routine and the frame with it, so it comes last.
        // SAFETY: a frame that has run has a function.
        release(unsafe { self.function.replace(None).unwrap_unchecked() }.into());
    }

    /// Gives up the stack's reference to a frame that has ended and been popped. Its temporaries are dead.
    #[inline]
    pub(super) fn retire(&self) {
        if self.is_private() {
            return self.recycle(Value::release);
        }
        self.state.set(FrameState::Finished);
        self.owner.set(self.running_caller().map(Obj::to_value));
        self.back.set(null());
        // SAFETY: the stack owned a reference.
        unsafe { heap::release(self.header()) }
    }

    /// Ends the caller of this innermost frame, whose result then goes where the caller's would have. It does
    /// nothing if a native stands between the two. The caller is no generator, and is not handling an exception.
    pub(crate) fn replace_caller(&self) {
        let is_direct = matches!(self.destination.get(), Destination::Register | Destination::Instruction);
        let Some(caller) = self.running_caller().filter(|_| is_direct && self.waiters.is_empty()) else { return };
        self.back.set(caller.back.get());
        self.depth.set(caller.depth.get());
        self.destination.set(caller.destination.get());
        self.waiters.swap(&caller.waiters);
        self.owner.set(caller.owner.take());
        caller.clear_registers(caller.routine().variables..caller.counted_registers);
        caller.retire();
    }

    /// Goes on in another lowering of the same code. That one's spare frames have no need of this one.
    pub(super) fn move_to(&self, routine: &Routine, ins: &Ins) {
        self.routine.set(routine);
        self.ip.set(ins);
        self.header().spare.set(IRREGULAR);
    }

    pub(super) fn set_namespace(&self, namespace: Value) {
        self.namespace.set(Some(namespace));
        self.header().spare.set(IRREGULAR);
        self.scope.set(&**uncacheable_scope());
    }

    #[inline(always)]
    pub fn function(&self) -> &Obj<Function> {
        // SAFETY: only a spare frame has no function, and nothing can reach one.
        unsafe { self.function.peek().as_ref().unwrap_unchecked() }
    }

    /// A spare frame is no frame of the program's. Only a walk over the whole heap meets one.
    pub fn is_spare(&self) -> bool {
        self.function.get().is_none()
    }

    #[inline(always)]
    pub fn code(&self) -> &Obj<Code> {
        // SAFETY: the function keeps even a replaced code alive.
        unsafe { &*self.routine().code }
    }

    pub fn globals(&self) -> &Obj<Dict> {
        &self.function().globals
    }

    /// The frame below this one, or the one that a finished frame returned to.
    pub fn caller(&self) -> Option<&Obj<Frame>> {
        // SAFETY: a finished frame's owner changes only when the frame is garbage.
        self.running_caller().or_else(|| unsafe { self.owner.peek() }.as_ref()?.downcast())
    }

    /// The generator, while the frame is running as part of one.
    pub fn generator(&self) -> Option<Ref<super::Generator>> {
        self.owner.get()?.into_ref().ok()
    }

    #[inline]
    pub fn state(&self) -> FrameState {
        self.state.get()
    }

    /// How many frames there are up to and including this running one.
    pub fn depth(&self) -> u32 {
        self.depth.get()
    }

    /// The index of the instruction that is running or about to.
    pub fn instruction(&self) -> u32 {
        self.ins().source
    }

    pub fn line(&self) -> u32 {
        let unit = &self.code().unit;
        let here = unit.instructions[self.instruction() as usize];
        self.line_at(if here.location.line == 0 { self.blamed_instruction() } else { self.instruction() })
    }

    /// A clean-up passes an exception on as if from where it was raised.
    pub(super) fn blamed_instruction(&self) -> u32 {
        let here = self.code().unit.instructions[self.instruction() as usize];
        let passes_on = here.opcode == vivarium_compiler::Opcode::Reraise && here.arg == 1;
        if passes_on { self.raised_at.get() } else { self.instruction() }
    }

    pub(super) fn line_at(&self, instruction: u32) -> u32 {
        let unit = &self.code().unit;
        let earlier = unit.instructions[..=instruction as usize].iter().rev();
        earlier.map(|instruction| instruction.location.line).find(|&line| line != 0).unwrap_or(unit.first_line)
    }

    /// The cell through which a variable is shared, if it is.
    pub fn cell(&self, slot: usize) -> Option<Ref<ClosureCell>> {
        let variables = &self.code().unit.variables;
        match variables.get(slot)?.storage {
            Storage::Plain => None,
            Storage::Free if self.state() == FrameState::Finished => self.content(slot)?.into_ref().ok(),
            Storage::Free => {
                let closure = self.function().closure.as_ref()?.items();
                closure.get((closure.len() + slot).checked_sub(variables.len())?)?.clone().into_ref().ok()
            }
            Storage::Cell => self.content(slot)?.into_ref().ok(),
        }
    }

    fn content(&self, slot: usize) -> Option<Value> {
        (slot < self.routine().variables.into())
            .then(|| self.registers().get(Registers::at(slot as u16)))?
            .present()
            .cloned()
    }

    /// The value of one of the code's variables, from inside its cell if it has one.
    pub fn variable(&self, slot: usize) -> Option<Value> {
        self.cell(slot).map_or_else(|| self.content(slot), |cell| cell.0.get())
    }

    pub fn set_variable(&self, slot: usize, value: Value) {
        if let Some(cell) = self.cell(slot) {
            return cell.0.set(Some(value));
        }
        if slot < self.routine().variables.into() {
            if let Some(old) = self.content(slot).filter(|old| old.is_heap() && self.state() == FrameState::Running) {
                self.replaced.set(Some(Tuple::pair(old, self.replaced.take()).into()));
                self.header().spare.set(IRREGULAR);
            }
            self.registers().set(Registers::at(slot as u16), value);
        }
    }

    /// The value stack, bottom first. It is complete only when lowered for expressions or instructions.
    pub fn stack(&self) -> Vec<Option<Value>> {
        let routine = self.routine();
        let depth = routine.point(self.ins()).map_or(0, |point| point.depth as u16);
        let read = |index| self.registers().get(Registers::at(routine.variables + index)).present().cloned();
        (0..depth).map(read).collect()
    }

    /// Makes an exception the one that this frame is handling.
    pub fn set_handled(&self, exception: Option<Ref<Exception>>) {
        self.handled.set(exception);
    }

    /// Drops the variables of a frame that is not running, and finishes it.
    #[inline]
    pub fn clear(&self) {
        if self.state() != FrameState::Running {
            self.state.set(FrameState::Finished);
            self.clear_registers(0..self.counted_registers);
            self.handled.set(None);
            if self.header().spare.get() == IRREGULAR {
                self.replaced.set(None);
                self.namespace.set(None);
            }
        }
    }
}
