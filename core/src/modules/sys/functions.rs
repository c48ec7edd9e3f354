//! The functions of `sys`.

use crate::modules::{builtins, io};
use crate::object::raise_new;
use crate::prelude::*;
use crate::types::exception::{Exception, format_traceback, write_unraisable};
use crate::types::frame::visible_frames;
use crate::types::int::max_str_digits;
use crate::vm::tracing::Hook;
use crate::vm::{self, Frame};

/// What CPython reports for an object that is never freed.
const IMMORTAL_COUNT: u32 = 3 << 30;
/// What CPython keeps in front of an object for its collector, and again for its `__dict__` and weak references.
const PREFIX_BYTES: i64 = 16;

state!(fn audit_hooks() -> Ref<List> = List::new(Vec::new()));
state!(fn switch_interval() -> Cell<f64> = Cell::new(0.005));

fn frame_at(depth: Option<i64>) -> Option<&'static Obj<Frame>> {
    visible_frames().nth(depth.unwrap_or(0).clamp(0, i32::MAX.into()) as usize)
}

pub struct Sys;

#[functions]
impl Sys {
    /// Ends the program by raising SystemExit.
    fn exit(status: Option<&Value>) -> PyResult<()> {
        let args = match status {
            Some(status) if status.is_none() => &[],
            Some(status) => status.downcast::<Tuple>().map_or(std::slice::from_ref(status), |tuple| tuple.items()),
            None => &[],
        };
        Err(raise_new(exc::SystemExit(), args))
    }

    /// Returns the exception that is being handled, or None.
    fn exception() -> Option<Ref<Exception>> {
        vm::handled_exception()
    }

    /// Returns the class, value and traceback of the exception that is being handled.
    fn exc_info() -> Ref<Tuple> {
        Tuple::from_vec(match vm::handled_exception() {
            Some(exception) => vec![exception.class().into(), exception.to_value(), exception.traceback.get().into()],
            None => vec![Value::NONE; 3],
        })
    }

    /// Prints a value's repr unless it is None, and keeps it in builtins._.
    async fn displayhook(value: &Value) -> PyResult<()> {
        if value.is_none() {
            return Ok(());
        }
        builtins::namespace().define("_", ());
        let stdout = super::require("stdout")?;
        io::write_text(&stdout, &ops::repr(value)?.await?.into_str())?.await?;
        io::write_text(&stdout, name!("\n"))?.await?;
        builtins::namespace().define("_", value);
        Ok(())
    }

    /// Prints an exception and its traceback to sys.stderr.
    fn excepthook(_class: &Value, value: &Value, traceback: &Value) {
        let Some(exception) = value.downcast::<Exception>() else {
            let class = value.class();
            let message = format!("TypeError: print_exception(): Exception expected for value, {class} found\n");
            return super::write_stderr(&message);
        };
        if exception.traceback.get().is_none() {
            exception.traceback.set(traceback.clone().into_ref().ok());
        }
        super::write_stderr(&format_traceback(exception));
    }

    /// Prints an exception that had nowhere to go.
    fn unraisablehook(unraisable: &Value) -> PyResult<()> {
        let field = |name| ops::get_attr(unraisable, name).wait().map(Value::unless_none);
        let heading = field(name!("err_msg"))?.map(|message| ops::str_now(&message)).transpose()?;
        let heading = match (heading, field(name!("object"))?) {
            (Some(heading), Some(object)) => format!("{heading}: {}\n", ops::repr_now(&object)?),
            (None, Some(object)) => format!("Exception ignored in: {}\n", ops::repr_now(&object)?),
            (Some(heading), None) => format!("{heading}:\n"),
            (None, None) => String::new(),
        };
        match field(name!("exc_value"))?.as_ref().and_then(Value::downcast) {
            Some(exception) => write_unraisable(exception, &heading),
            None => super::write_stderr(&heading),
        }
        Ok(())
    }

    /// Called by breakpoint(). It starts pdb, or what PYTHONBREAKPOINT names.
    fn breakpointhook(args: Args) -> Outcome {
        let args = args.to_owned();
        crate::import::attribute("_interactive", "debug").then(move |debug| call_with(&debug, args.as_args()))
    }

    /// Returns each thread's innermost frame, by the thread's identifier.
    fn _current_frames() -> PyResult<Ref<Dict>> {
        let frames = Dict::new();
        for thread in vm::threads::all() {
            if let Some(frame) = crate::types::frame::visible_from(thread.frame().as_deref()).next() {
                frames.set(&thread.id.into(), frame.to_value())?;
            }
        }
        Ok(frames)
    }

    /// Does nothing, because no cache keeps a program's objects alive.
    fn _clear_internal_caches() {}

    /// Returns the running frame, or one that many calls below it.
    fn _getframe(depth: Option<i64>) -> PyResult<&'static Obj<Frame>> {
        frame_at(depth).ok_or_else(|| error!(ValueError, "call stack is not deep enough"))
    }

    /// Returns the name of a running frame's module.
    #[signature("depth=0")]
    fn _getframemodulename(depth: Option<i64>) -> Option<Value> {
        frame_at(depth).map(|frame| frame.function().module.get())
    }

    /// Returns how many references to the object there are.
    fn getrefcount(object: &Value) -> u32 {
        object.header().map_or(IMMORTAL_COUNT, heap::Header::count)
    }

    /// Lets go of what ties a class to itself, when `dataclass(slots=True)` replaces it.
    fn _clear_type_descriptors(class: &Class) -> PyResult<()> {
        if !class.is_heap_type() {
            bail!(TypeError, "argument is immutable");
        }
        class.remove_own(name!("__dict__"));
        class.remove_own(name!("__weakref__"));
        Ok(())
    }

    /// Returns the size in bytes that the object has in CPython.
    #[signature("object, default=...")]
    fn getsizeof(object: &Value, default: Option<Value>) -> PyResult {
        let measure = || {
            let Some(size) = ops::try_special(name!("__sizeof__"), &lend([object])) else {
                bail!(TypeError, "Type {} doesn't define __sizeof__", object.class());
            };
            let size = size.wait()?;
            if !size.is_instance_of(BigInt::class()) {
                bail!(TypeError, "an integer is required");
            }
            let size @ 0.. = ops::to_i64(&size)? else { bail!(ValueError, "__sizeof__() should return >= 0") };
            let class = object.class();
            let is_managed = class.is_heap_type() && class.has(class_flags::HAS_DICT | class_flags::WEAK_REFERABLE);
            let is_collected =
                class.is_heap_type() || class.layout().holds_values && object.kind() != Some(Kind::Range);
            Ok(size.saturating_add(PREFIX_BYTES * (i64::from(is_managed) + i64::from(is_collected))).into())
        };
        match (measure(), default) {
            (Err(raised), Some(default)) => raised.catch(exc::TypeError()).map(|_| default),
            (result, _) => result,
        }
    }

    /// Returns the one string with this text that names use.
    fn intern(text: &Obj<Str>) -> PyResult<Ref<Str>> {
        if text.is_exact() { Ok(text.interned()) } else { bail!(TypeError, "can't intern subclass of string") }
    }

    fn _is_interned(text: &Obj<Str>) -> bool {
        text.is_interned()
    }

    /// Returns how deep calls may go.
    fn getrecursionlimit() -> u32 {
        runtime::rt().recursion_limit.get()
    }

    /// Sets how deep calls may go.
    fn setrecursionlimit(limit: i64) -> PyResult<()> {
        let depth = visible_frames().count() as i64;
        if i32::try_from(limit).is_err() {
            bail!(OverflowError, "Python int too large to convert to C int");
        } else if limit < 1 {
            bail!(ValueError, "recursion limit must be greater or equal than 1");
        } else if limit <= depth {
            bail!(
                RecursionError,
                "cannot set the recursion limit to {limit} at the recursion depth {depth}: the limit is too low"
            );
        }
        runtime::rt().recursion_limit.set(limit as u32);
        Ok(())
    }

    /// Returns the most digits that an int may have as text.
    fn get_int_max_str_digits() -> u32 {
        max_str_digits().get()
    }

    /// Sets the most digits that an int may have as text. Zero means no limit.
    #[signature("maxdigits")]
    fn set_int_max_str_digits(most: i64) -> PyResult<()> {
        if most != 0 && most < 640 {
            bail!(ValueError, "maxdigits must be >= 640 or 0 for unlimited");
        }
        max_str_digits().set(most.try_into().unwrap_or(u32::MAX));
        Ok(())
    }

    /// Returns the interval that was last set. Threads switch by a count of steps, not by time.
    fn getswitchinterval() -> f64 {
        switch_interval().get()
    }

    /// Records an interval. Threads switch by a count of steps, not by time.
    fn setswitchinterval(interval: f64) -> PyResult<()> {
        if interval <= 0.0 {
            bail!(ValueError, "switch interval must be strictly positive");
        }
        switch_interval().set(interval);
        Ok(())
    }

    /// Returns "utf-8".
    fn getdefaultencoding() -> &'static str {
        "utf-8"
    }

    /// Returns "utf-8".
    fn getfilesystemencoding() -> &'static str {
        "utf-8"
    }

    /// Returns "surrogateescape".
    fn getfilesystemencodeerrors() -> &'static str {
        "surrogateescape"
    }

    /// Returns how many containers are alive.
    fn getallocatedblocks() -> i32 {
        heap::live_containers()
    }

    /// Returns whether the program has ended and its objects are being finalised.
    fn is_finalizing() -> bool {
        crate::program::is_finalizing()
    }

    fn _is_gil_enabled() -> bool {
        true
    }

    /// Adds a function that sys.audit calls.
    #[signature("hook")]
    fn addaudithook(hook: Value) {
        audit_hooks().push(hook);
    }

    /// Passes an event to the audit hooks.
    fn audit(event: &Obj<Str>, args: &[Value]) -> PyResult<()> {
        let mut hooks = audit_hooks().to_vec().into_iter();
        hooks.try_for_each(|hook| call(&hook, &[event.into(), Tuple::new(args).into()]).wait().map(drop))
    }

    /// Returns this thread's trace function.
    fn gettrace() -> Option<Value> {
        Hook::Trace.get()
    }

    /// Sets the function that hears of each call, and may ask for its lines, exceptions and return.
    fn settrace(function: Value) {
        Hook::Trace.set(function);
    }

    /// Calls the function with tracing on, even from a trace function.
    fn call_tracing(function: &Value, args: &Obj<Tuple>) -> Outcome {
        vm::tracing::call_traced(function, args.items())
    }

    fn _settraceallthreads(function: &Value) {
        Hook::Trace.set_for(&vm::threads::all(), function);
    }

    fn _setprofileallthreads(function: &Value) {
        Hook::Profile.set_for(&vm::threads::all(), function);
    }

    /// Returns this thread's profile function.
    fn getprofile() -> Option<Value> {
        Hook::Profile.get()
    }

    /// Sets the function that hears of each call and return of Python code.
    fn setprofile(function: Value) {
        Hook::Profile.set(function);
    }
}
