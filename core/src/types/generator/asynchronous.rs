//! Async generators. Each `asend`, `athrow` or `aclose` is a request: an awaitable that runs the frame to its
//! next `yield`, and passes on whatever the awaits before that give.

use super::{Generator, thrown};
use crate::heap::Header;
use crate::object::{raise_new, reraise};
use crate::prelude::*;
use crate::types::exception::{Exception, stop_iteration};
use crate::vm::{self, Code, Frame, FrameState};
use crate::warnings;

/// A value that the generator itself yielded. Python never sees the wrapper.
#[derive(Trace)]
pub struct AsyncYield(pub Value);

class! { AsyncYield { name: "async_generator_wrapped_value" } }

/// What `sys.set_asyncgen_hooks` sets.
#[derive(Default)]
pub struct Hooks {
    pub first_iteration: Var,
    pub finalizer: Var,
}

state!(pub fn hooks() -> Hooks = Hooks::default());

/// In the generator's `extras`, from its first request on.
#[derive(Default, Trace)]
struct Progress {
    /// A request has started and not yet ended.
    is_busy: Cell<bool>,
    is_closed: Cell<bool>,
    finalizer: Var,
}

class! { Progress { name: "async_generator_state" } }

fn progress_of(generator: &Obj<Generator>) -> Option<Ref<Progress>> {
    generator.extras.get()?.into_ref().ok()
}

fn request(generator: &Obj<Generator>, purpose: Purpose, argument: Value) -> Outcome {
    let known = progress_of(generator);
    let hook = hooks().first_iteration.get().unless_none().filter(|_| known.is_none());
    let progress = known.unwrap_or_else(|| {
        let progress = Progress { finalizer: Var::new(hooks().finalizer.get()), ..Progress::default() }.into_object();
        generator.extras.set(Some(progress.to_value()));
        progress
    });
    let class = if purpose == Purpose::Send { Request::class() } else { throwing_request() };
    let request = Request { generator: generator.to_ref(), progress, argument, purpose, stage: Cell::new(Stage::New) };
    let request = request.into_instance_of(class)?;
    match hook {
        Some(hook) => call(&hook, &[generator.into()]).then(|_| ready(request)),
        None => ready(request),
    }
}

/// `__anext__`. The result is its own iterator.
pub fn request_next(generator: &Obj<Generator>) -> Outcome {
    request(generator, Purpose::Send, Value::NONE)
}

struct AsyncGenerator;

#[methods]
impl AsyncGenerator {
    fn __aiter__(this: Value) -> Value {
        this
    }

    fn __anext__(this: &Obj<Generator>) -> Outcome {
        request_next(this)
    }

    /// Returns an awaitable that resumes it with a value.
    fn asend(this: &Obj<Generator>, value: Value) -> Outcome {
        request(this, Purpose::Send, value)
    }

    /// Returns an awaitable that raises an exception where it is paused.
    fn athrow(this: &Obj<Generator>, exception: &[Value]) -> Outcome {
        request(this, Purpose::Throw, thrown("athrow", exception)?.into())
    }

    /// Returns an awaitable that raises GeneratorExit where it is paused.
    fn aclose(this: &Obj<Generator>) -> Outcome {
        request(this, Purpose::Close, Exception::new(exc::GeneratorExit(), &[]).into())
    }

    fn __del__(this: &Obj<Generator>) -> Outcome {
        let open = progress_of(this).filter(|it| !it.is_closed.get() && this.state() != FrameState::Finished);
        match open.and_then(|progress| progress.finalizer.get().unless_none()) {
            Some(hook) => this.finalizing("Exception ignored while finalizing generator", call(&hook, &[this.into()])),
            None => this.close_quietly(),
        }
    }

    #[getter]
    fn ag_running(this: &Obj<Generator>) -> bool {
        progress_of(this).is_some_and(|progress| progress.is_busy.get())
    }

    #[getter]
    fn ag_suspended(this: &Obj<Generator>) -> bool {
        this.state() == FrameState::Suspended
    }

    #[getter]
    fn ag_frame(this: &Obj<Generator>) -> Option<Ref<Frame>> {
        this.unfinished_frame()
    }

    #[getter]
    fn ag_code(this: &Obj<Generator>) -> Ref<Code> {
        this.frame.code().to_ref()
    }

    #[getter]
    fn ag_await(this: &Obj<Generator>) -> Option<Value> {
        this.delegate()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Send,
    Throw,
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Started,
    Done,
}

#[derive(Trace)]
struct Request {
    generator: Ref<Generator>,
    progress: Ref<Progress>,
    /// The value to send or the exception to throw.
    argument: Value,
    #[untraced]
    purpose: Purpose,
    stage: Cell<Stage>,
}

class! { Request { name: "async_generator_asend", methods: &[REQUEST], needs_finalizer: Some(was_never_awaited) } }

class! {
    fn throwing_request for Request {
        name: "async_generator_athrow",
        methods: &[REQUEST],
        needs_finalizer: Some(was_never_awaited),
    }
}

fn was_never_awaited(object: &Header) -> bool {
    object.downcast::<Request>().is_some_and(|request| request.stage.get() == Stage::New)
}

impl Obj<Request> {
    fn method_name(&self) -> &'static str {
        ["asend", "athrow", "aclose"][self.purpose as usize]
    }

    fn refuse_reuse(&self) -> PyResult<()> {
        if self.stage.get() == Stage::Done {
            let methods = if self.purpose == Purpose::Send { "__anext__()/asend()" } else { "aclose()/athrow()" };
            bail!(RuntimeError, "cannot reuse already awaited {methods}");
        }
        Ok(())
    }

    /// Takes the generator for this request, unless another has it.
    fn claim(&self) -> PyResult<()> {
        if self.stage.get() == Stage::New && self.progress.is_busy.replace(true) {
            self.stage.set(Stage::Done);
            let method = if self.purpose == Purpose::Send { "anext" } else { self.method_name() };
            bail!(RuntimeError, "{method}(): asynchronous generator is already running");
        }
        self.stage.set(Stage::Started);
        Ok(())
    }

    fn finish(&self) {
        self.stage.set(Stage::Done);
        self.header().set_flag(heap::flags::NEEDS_NO_FINALIZER, true);
        self.progress.is_busy.set(false);
    }

    /// Turns what the frame does next into this awaitable's next step.
    fn follow(&self, is_sent: bool, outcome: Outcome) -> Outcome {
        let this = self.to_ref();
        outcome.after(move |result| {
            let is_closing = this.purpose == Purpose::Close;
            let end = match result {
                Ok(end) if end.is_exhausted() => raise_new(exc::StopAsyncIteration(), &[]),
                Ok(value) => match value.downcast::<AsyncYield>() {
                    None => return Ok(value),
                    Some(_) if is_closing => error!(RuntimeError, "async generator ignored GeneratorExit"),
                    Some(yielded) if is_sent => {
                        this.finish();
                        return vm::return_from(this.value(), yielded.0.clone());
                    }
                    Some(yielded) => stop_iteration(yielded.0.clone()),
                },
                Err(raised) => raised,
            };
            this.finish();
            if this.generator.state() == FrameState::Finished
                && (end.matches(exc::StopAsyncIteration()) || end.matches(exc::GeneratorExit()))
            {
                this.progress.is_closed.set(true);
                if is_closing {
                    end.discard();
                    return Err(stop_iteration(Value::NONE));
                }
            }
            Err(end)
        })
    }

    fn raise_inside(&self, exception: Ref<Exception>) -> Outcome {
        self.refuse_reuse()?;
        self.claim()?;
        self.follow(false, self.generator.throw(exception))
    }
}

#[methods(REQUEST)]
impl Obj<Request> {
    fn __await__(this: Value) -> Value {
        this
    }

    fn __iter__(this: Value) -> Value {
        this
    }

    fn __next__(&self) -> Outcome {
        self.send(Value::NONE)
    }

    /// Runs the generator until it yields or awaits.
    fn send(&self, value: Value) -> Outcome {
        self.refuse_reuse()?;
        let is_new = self.stage.get() == Stage::New;
        if self.purpose != Purpose::Send {
            if self.generator.state() == FrameState::Finished {
                self.stage.set(Stage::Done);
                return Err(stop_iteration(Value::NONE));
            } else if is_new && !self.progress.is_busy.get() && self.progress.is_closed.get() {
                self.stage.set(Stage::Done);
                return Err(raise_new(exc::StopAsyncIteration(), &[]));
            } else if is_new && !value.is_none() {
                bail!(RuntimeError, "can't send non-None value to a just-started coroutine");
            }
        }
        self.claim()?;
        if is_new && self.purpose == Purpose::Close {
            self.progress.is_closed.set(true);
        }
        self.follow(
            true,
            match self.argument.downcast::<Exception>() {
                Some(exception) if is_new && self.purpose != Purpose::Send => self.generator.throw(exception.to_ref()),
                _ => self.generator.send(if is_new && value.is_none() { self.argument.clone() } else { value }),
            },
        )
    }

    /// Raises an exception where the generator is paused.
    fn throw(&self, exception: &[Value]) -> Outcome {
        self.raise_inside(thrown("throw", exception)?)
    }

    /// Raises GeneratorExit where the generator is paused.
    fn close(&self) -> Outcome {
        if self.stage.get() == Stage::Done {
            return ready(());
        }
        self.raise_inside(Exception::new(exc::GeneratorExit(), &[])).after(|result| {
            let Err(raised) = result else { bail!(RuntimeError, "coroutine ignored GeneratorExit") };
            let exception = raised.take();
            let endings = [exc::StopIteration(), exc::StopAsyncIteration(), exc::GeneratorExit()];
            if endings.iter().any(|class| exception.is_a(class)) { Ok(()) } else { Err(reraise(exception)) }
        })
    }

    fn __del__(&self) -> PyResult<()> {
        if self.stage.get() != Stage::New {
            return Ok(());
        }
        let (method, name) = (self.method_name(), self.generator.__qualname__());
        let message = format!("coroutine method '{method}' of '{name}' was never awaited");
        warnings::warn_about(&self.generator.as_value(), exc::RuntimeWarning(), &message)
    }
}
