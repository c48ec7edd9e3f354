//! The Python face of frames. The payload is in `vm::frame`.

mod variables;

pub use variables::{LocalsProxy, locals};

use crate::prelude::*;
pub use crate::vm::Frame;
use crate::vm::{Code, FrameState, Generator, current_frame};

class! { Frame as Frame { name: "frame", doc: "One call that is running, paused or finished.", methods: &[METHODS] } }

/// What only a program that inspects a frame gives it.
#[derive(Default, Trace)]
struct Extras {
    trace: Var,
    ignores_lines: Cell<bool>,
    traces_opcodes: Cell<bool>,
    /// Keys of `f_locals` that are not the code's variables.
    locals: Var<Option<Ref<Dict>>>,
}

class! { Extras { name: "frame_extras" } }

pub fn visible_from(first: Option<&Obj<Frame>>) -> impl Iterator<Item = &Obj<Frame>> {
    std::iter::successors(first, |frame| frame.caller()).filter(|frame| !frame.code().is_hidden())
}

/// The running frames that Python may see, innermost first.
pub fn visible_frames() -> impl Iterator<Item = &'static Obj<Frame>> {
    visible_from(current_frame())
}

fn as_flag(value: &Value) -> PyResult<bool> {
    value.as_bool().ok_or_else(|| error!(TypeError, "attribute value type must be bool"))
}

#[methods]
impl Obj<Frame> {
    #[helper]
    fn existing_extras(&self) -> Option<Ref<Extras>> {
        self.extras.get()?.into_ref().ok()
    }

    #[helper]
    fn own_extras(&self) -> Ref<Extras> {
        let extras = self.existing_extras().unwrap_or_else(|| Extras::default().into_object());
        self.extras.set(Some(extras.to_value()));
        extras
    }

    /// `f_trace`, if it is set and wants this kind of event.
    #[helper]
    pub fn local_trace_function(&self, for_line: bool) -> Option<Value> {
        self.existing_extras().filter(|extras| !(for_line && extras.ignores_lines.get()))?.trace.get().unless_none()
    }

    #[helper]
    pub fn set_local_trace_function(&self, function: Value) {
        self.own_extras().trace.set(function);
    }

    fn __repr__(&self) -> PyResult<String> {
        let (unit, identity) = (&self.code().unit, heap::identity(&self.as_value()));
        let filename = ops::repr_now(&crate::sources::full_name(unit).into())?;
        Ok(format!("<frame at {identity:#x}, file {filename}, line {}, code {}>", self.line(), unit.name))
    }

    /// Drops the variables of a frame that has finished or has not started.
    #[name("clear")]
    fn clear_if_idle(&self) -> PyResult<()> {
        match self.state() {
            FrameState::Running => bail!(RuntimeError, "cannot clear an executing frame"),
            FrameState::Suspended => bail!(RuntimeError, "cannot clear a suspended frame"),
            FrameState::Created | FrameState::Finished => self.clear(),
        }
        self.extras.set(None);
        Ok(())
    }

    #[getter]
    fn f_back(&self) -> Option<Value> {
        visible_from(self.caller()).next().map(Obj::to_value)
    }

    #[getter]
    fn f_code(&self) -> Ref<Code> {
        self.code().to_ref()
    }

    #[getter]
    fn f_globals(&self) -> Ref<Dict> {
        self.globals().to_ref()
    }

    #[getter]
    fn f_builtins(&self) -> Ref<Dict> {
        self.function().builtins.clone()
    }

    #[getter]
    fn f_locals(&self) -> Value {
        variables::live_view(self)
    }

    /// As in CPython, an instruction counts as two bytes.
    #[getter]
    fn f_lasti(&self) -> u32 {
        self.instruction() * 2
    }

    #[getter]
    fn f_lineno(&self) -> u32 {
        self.line()
    }

    #[setter]
    fn set_f_lineno(&self, line: Option<&Value>) -> PyResult<()> {
        match line {
            Some(_) => bail!(ValueError, "f_lineno cannot be set in Vivarium"),
            None => bail!(AttributeError, "cannot delete attribute"),
        }
    }

    #[getter]
    fn f_generator(&self) -> Option<Ref<Generator>> {
        let mut owner = self.generator();
        // A paused frame has no link to its generator, because that would be a cycle.
        if matches!(self.state(), FrameState::Created | FrameState::Suspended) {
            heap::for_each_container(|object| {
                if let Some(generator) = object.downcast::<Generator>().filter(|it| it.frame.is(self)) {
                    owner = Some(generator.to_ref());
                }
            });
        }
        owner
    }

    #[getter]
    fn f_trace(&self) -> Option<Value> {
        self.existing_extras().map(|extras| extras.trace.get())
    }

    #[setter]
    fn set_f_trace(&self, function: Option<Value>) {
        self.set_local_trace_function(function.into());
    }

    #[getter]
    fn f_trace_lines(&self) -> bool {
        !self.existing_extras().is_some_and(|extras| extras.ignores_lines.get())
    }

    #[setter]
    fn set_f_trace_lines(&self, on: &Value) -> PyResult<()> {
        as_flag(on).map(|on| self.own_extras().ignores_lines.set(!on))
    }

    #[getter]
    pub fn f_trace_opcodes(&self) -> bool {
        self.existing_extras().is_some_and(|extras| extras.traces_opcodes.get())
    }

    #[setter]
    fn set_f_trace_opcodes(&self, on: &Value) -> PyResult<()> {
        as_flag(on).map(|on| self.own_extras().traces_opcodes.set(on))
    }
}
