//! `_thread`, on the green threads of `vm::threads`.

mod local;
pub mod lock;

use self::local::Local;
use self::lock::{Lock, ReentrantLock};
use super::ModuleDef;
use super::time::duration;
use crate::object::{OwnedArgs, raise_new};
use crate::prelude::*;
use crate::types::exception::{Exception, format_traceback, report_unraisable};
use crate::vm::threads::{self, Wait};
use crate::{program, struct_sequence, vm, world};

const MOST_THREADS: usize = 10_000;
const SMALLEST_STACK: i64 = 32 << 10;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_thread",
    doc: "The threads and locks beneath the threading module.",
    functions: &[FUNCTIONS],
    classes: &[Lock::class, ReentrantLock::class, Local::class, Handle::class, hook_args],
    populate: Some(|globals| {
        globals.define("LockType", Lock::class());
        globals.define("error", exc::RuntimeError());
        globals.define("TIMEOUT_MAX", 9_223_372_036.0);
        Ok(())
    }),
};

struct_sequence! { fn hook_args = "_thread" "_ExceptHookArgs", ["exc_type", "exc_value", "exc_traceback", "thread"] }

state!(fn non_daemons() -> RefCell<Vec<Ref<Handle>>> = RefCell::default());
state!(fn stack_size() -> Cell<i64> = Cell::new(0));

#[derive(Default, Trace)]
struct Handle {
    /// Zero until the thread starts.
    #[untraced]
    id: Cell<u64>,
    #[untraced]
    is_done: Cell<bool>,
}

class! { Handle { name: "_ThreadHandle", module: "_thread", methods: &[METHODS] } }

#[methods]
impl Obj<Handle> {
    fn __new__(_class: &Class) -> Value {
        Handle::default().into_value()
    }

    fn __repr__(&self) -> String {
        format!("<_thread._ThreadHandle object: ident={}>", self.id.get())
    }

    #[getter]
    fn ident(&self) -> u64 {
        self.id.get()
    }

    fn is_done(&self) -> bool {
        // A thread that was dropped, as after Stop, never got to say so.
        self.is_done.get() || self.id.get() != 0 && threads::find(self.id.get()).is_none()
    }

    fn _set_done(&self) -> PyResult<()> {
        if self.id.get() == 0 {
            bail!(RuntimeError, "thread not started");
        }
        self.is_done.set(true);
        non_daemons().borrow_mut().retain(|other| !other.is(self));
        Ok(())
    }

    #[signature("timeout=None, /")]
    fn join(&self, timeout: Option<&Value>) -> Outcome {
        let timeout = timeout.map(duration).transpose()?.filter(|&length| length >= 0);
        if self.id.get() == 0 {
            bail!(RuntimeError, "thread not started");
        } else if self.id.get() == threads::current_id() && !self.is_done.get() {
            bail!(RuntimeError, "Cannot join current thread");
        }
        let deadline = timeout.map(|length| world::monotonic_clock().saturating_add_signed(length));
        let describe = |handle: &Value| {
            let thread = handle.downcast::<Handle>().and_then(|handle| threads::find(handle.id.get()));
            format!("{} to end", thread.map(|thread| thread.name()).unwrap_or_default())
        };
        let this = self.to_ref();
        let attempt = Box::new(move || this.is_done());
        threads::block(Wait { attempt, deadline, object: self.to_value(), describe }).then(drop)
    }
}

fn start(function: Value, args: OwnedArgs, handle: Ref<Handle>) -> PyResult<u64> {
    if program::is_finalizing() {
        bail!(PythonFinalizationError, "can't create new thread at interpreter shutdown");
    } else if threads::count() >= MOST_THREADS {
        bail!(RuntimeError, "can't start new thread");
    } else if handle.id.get() != 0 {
        bail!(RuntimeError, "thread already started");
    }
    let own_handle = handle.clone();
    let thread = threads::start(move || {
        call_with(&function, args.as_args()).after(move |result| {
            if let Some(failure) = result.err().map(Raised::take).filter(|failure| !failure.is_a(exc::SystemExit())) {
                report_unraisable(failure, "Exception ignored in thread started by", Some(&function));
            }
            local::forget_current_thread();
            // One more frame, so that the finalisers of what the thread held run before anyone can join it.
            drop(function);
            vm::idle().then(move |_| own_handle._set_done())
        })
    })?;
    handle.id.set(thread.id);
    Ok(thread.id)
}

struct Functions;

#[functions]
impl Functions {
    /// Calls the function in a new thread, and returns the thread's identifier.
    fn start_new_thread(function: Value, args: &Value, keywords: Option<&Value>) -> PyResult<u64> {
        if !ops::is_callable(&function) {
            bail!(TypeError, "first arg must be callable");
        }
        let Some(args) = args.downcast::<Tuple>() else { bail!(TypeError, "2nd arg must be a tuple") };
        if keywords.is_some_and(|keywords| !keywords.is_a::<Dict>()) {
            bail!(TypeError, "optional 3rd arg must be a dictionary");
        }
        let args = OwnedArgs::unpack(args.items(), keywords.and_then(Value::downcast))?;
        start(function, args, Handle::default().into_object())
    }

    /// Calls the function in a new thread, and returns a handle for joining it.
    #[signature("function, handle=None, daemon=True")]
    fn start_joinable_thread(function: Value, handle: Option<Ref<Handle>>, daemon: Option<bool>) -> PyResult {
        if !ops::is_callable(&function) {
            bail!(TypeError, "thread function must be callable");
        }
        let handle = handle.unwrap_or_else(|| Handle::default().into_object());
        start(function, OwnedArgs::default(), handle.clone())?;
        if daemon == Some(false) {
            non_daemons().borrow_mut().push(handle.clone());
        }
        Ok(handle.into())
    }

    /// Returns a new lock.
    fn allocate_lock() -> Value {
        Lock::default().into_value()
    }

    /// Returns the running thread's identifier.
    fn get_ident() -> u64 {
        threads::current_id()
    }

    /// Names the running thread.
    fn set_name(name: &Obj<Str>) {
        threads::current().given_name.replace(Some(name.to_str().into()));
    }

    /// Returns a small number that identifies the running thread.
    fn get_native_id() -> u64 {
        threads::current().number() + 42
    }

    /// Ends the running thread by raising SystemExit.
    fn exit() -> PyResult<()> {
        Err(raise_new(exc::SystemExit(), &[]))
    }

    /// Raises KeyboardInterrupt in the main thread.
    fn interrupt_main(signal: Option<i64>) -> Outcome {
        if signal.is_some_and(|signal| !(1..65).contains(&signal)) {
            bail!(ValueError, "signal number out of range");
        }
        threads::interrupt_main()
    }

    /// Records a stack size and returns the last one. Frames are on the heap, so it has no effect.
    fn stack_size(size: Option<i64>) -> PyResult<i64> {
        match size.unwrap_or(0) {
            ..=-1 => bail!(ValueError, "size must be 0 or a positive value"),
            size @ 1..SMALLEST_STACK => bail!(ValueError, "size not valid: {size} bytes"),
            size => Ok(stack_size().replace(size)),
        }
    }

    /// Returns True.
    fn daemon_threads_allowed() -> bool {
        true
    }

    /// Prints an exception that ended a thread.
    fn _excepthook(args: &Value) -> PyResult<()> {
        let fields = args.downcast::<Tuple>().filter(|args| args.class().is(hook_args()));
        let Some([class, exception, _, thread]) = fields.map(|fields| fields.items()) else {
            bail!(TypeError, "_thread.excepthook argument type must be ExceptHookArgs");
        };
        if let Some(exception) = exception.downcast::<Exception>().filter(|_| !class.is(&exc::SystemExit().as_value()))
        {
            let name = ops::str_now(&ops::find_attr(thread, name!("name"))?.unwrap_or(threads::current_id().into()))?;
            super::sys::write_stderr(&format!("Exception in thread {name}:\n{}", format_traceback(exception)));
        }
        Ok(())
    }

    fn _count() -> usize {
        threads::count() - 1
    }

    fn _is_main_interpreter() -> bool {
        true
    }

    fn _get_main_thread_ident() -> u64 {
        threads::MAIN_ID
    }

    fn _make_thread_handle(id: i64) -> Value {
        Handle { id: Cell::new(id as u64), ..Handle::default() }.into_value()
    }

    /// A dictionary of the running thread's own.
    fn _thread_state() -> Ref<Dict> {
        threads::current().locals.clone()
    }

    fn _shutdown() -> Outcome {
        spawn(async {
            while let Some(handle) = { non_daemons().borrow_mut().pop() } {
                if handle.id.get() != threads::current_id() {
                    handle.join(None)?.await?;
                }
            }
            ready(())
        })
    }
}
