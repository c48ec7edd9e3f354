//! `_io`. Reading from another stream is resumable, because it may wait for input or for another thread.

mod base;
mod buffered;
mod bytes_io;
mod file;
mod newlines;
mod open;
mod pair;
mod string_io;
mod text;
mod text_position;

pub use buffered::flush_files;
pub use open::{file_system_path, path_text, standard_stream};

use self::buffered::Buffered;
use self::bytes_io::BytesIo;
use self::file::FileIo;
use self::string_io::StringIo;
use self::text::TextIo;
use super::ModuleDef;
use crate::object::raise_new;
use crate::prelude::*;

const DEFAULT_BUFFER_SIZE: usize = 128 << 10;
const CLASS_FLAGS: u32 = class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_io",
    doc: "Files and streams, of bytes and of text.",
    functions: &[open::FUNCTIONS, open::BUILTIN_FUNCTIONS],
    classes: &[
        base::io_base,
        base::raw_base,
        base::buffered_base,
        base::text_base,
        FileIo::class,
        Buffered::class,
        buffered::writer_class,
        buffered::random_class,
        pair::Pair::class,
        TextIo::class,
        BytesIo::class,
        StringIo::class,
        newlines::NewlineDecoder::class,
        exc::BlockingIOError,
    ],
    populate: Some(|globals| {
        globals.define("DEFAULT_BUFFER_SIZE", DEFAULT_BUFFER_SIZE);
        globals.define("UnsupportedOperation", unsupported_operation().clone());
        Ok(())
    }),
};

pub fn open_function() -> Value {
    crate::object::Native::function(&open::BUILTIN_FUNCTIONS[0], name!("_io"))
}

state!(fn unsupported_operation() -> Ref<Type> = make_unsupported_operation());

fn make_unsupported_operation() -> Ref<Type> {
    let namespace = Dict::new();
    namespace.define("__module__", "io");
    let args = ["UnsupportedOperation".into(), Tuple::pair(exc::OSError(), exc::ValueError()).into(), namespace.into()];
    let class = call(&Type::class().as_value(), &args).wait().map_err(Raised::discard).ok();
    class.and_then(|class| class.into_ref().ok()).unwrap_or_else(|| exc::OSError().to_ref())
}

fn unsupported(message: &str) -> Raised {
    raise_new(unsupported_operation(), &[message.into()])
}

/// The object, unless a subclass may have changed how it behaves.
fn built_in<T: Payload>(value: &Value) -> Option<&Obj<T>> {
    value.downcast::<T>().filter(|object| !object.class().is_heap_type())
}

/// Whether closing a stack of streams would close a file descriptor.
fn owns_descriptor(file: &Value) -> bool {
    let buffer = file.downcast::<TextIo>().and_then(|text| text.buffer.get()).unwrap_or_else(|| file.clone());
    let raw = buffer.downcast::<Buffered>().and_then(|buffered| buffered.raw.get());
    raw.as_ref().unwrap_or(&buffer).downcast::<FileIo>().is_some_and(|raw| raw.closefd())
}

/// Whether a stack of built-in streams is closed. `None` if only Python code can tell.
fn known_closed(file: &Value) -> Option<bool> {
    if let Some(file) = built_in::<FileIo>(file) {
        Some(file.is_closed())
    } else if let Some(buffered) = built_in::<Buffered>(file) {
        built_in::<FileIo>(&buffered.raw.get()?).map(|file| file.is_closed())
    } else {
        built_in::<BytesIo>(file).map(|bytes| bytes.is_closed())
    }
}

fn is_closed(file: &Value) -> PyResult<bool> {
    known_closed(file).map_or_else(
        || {
            let _nesting = Nesting::enter(" while calling a Python object")?;
            ops::find_attr(file, name!("closed"))?.map_or(Ok(false), |closed| ops::is_true(&closed))
        },
        Ok,
    )
}

fn check_open(file: &Value) -> PyResult<()> {
    if is_closed(file)? { bail!(ValueError, "I/O operation on closed file.") } else { Ok(()) }
}

/// An attribute of the stream beneath, which a program can make the same stream.
fn inner_attribute(inner: &Value, name: &Obj<Str>) -> Outcome {
    let _nesting = Nesting::enter(" while calling a Python object")?;
    ops::get_attr(inner, name)
}

/// The answer of a method such as `readable`.
fn asks(file: &Value, question: &Obj<Str>) -> PyResult<bool> {
    ops::is_true(&call_method(file, question, &[]).wait()?)
}

/// A `size` argument. `None` and negative numbers mean no limit.
fn limit_of(size: Option<&Value>) -> PyResult<usize> {
    match size.filter(|size| !size.is_none()) {
        Some(size) if ops::has_index(size) => Ok(usize::try_from(ops::to_i64(size)?).unwrap_or(usize::MAX)),
        Some(size) => bail!(TypeError, "argument should be integer or None, not '{}'", size.class()),
        None => Ok(usize::MAX),
    }
}

/// Flushes a stream and then closes the one beneath it, even if the flush fails.
fn flush_and_close(outer: &Value, inner: Value) -> Outcome {
    if is_closed(&inner)? {
        return ready(());
    }
    call_method(outer, name!("flush"), &[]).after(move |flushed| {
        let flushed = flushed.map_err(Raised::take);
        call_method(&inner, name!("close"), &[]).after(|closed| match (flushed, closed) {
            (Err(first), Err(second)) => {
                let second = second.take();
                crate::types::exception::set_implicit_context(&second, first);
                Err(crate::object::reraise(second))
            }
            (Err(first), _) => Err(crate::object::reraise(first)),
            (_, closed) => closed.map(drop),
        })
    })
}

/// ` key=value` for a repr, or nothing if the stream lacks the attribute.
fn describe_attribute(file: &Value, key: &Obj<Str>) -> PyResult<String> {
    let Some(_guard) = ops::ReprGuard::enter(file) else {
        bail!(RuntimeError, "reentrant call inside {}.__repr__", file.class());
    };
    match ops::find_attr(file, key).or_else(|raised| raised.catch(exc::ValueError()).map(|_| None))? {
        Some(value) => Ok(format!(" {key}={}", ops::repr_now(&value)?)),
        None => Ok(String::new()),
    }
}

/// `file.write(text)`.
pub fn write_text(file: &Value, text: &Obj<Str>) -> Outcome {
    if file.header().is_some_and(|header| header.own_attribute(name!("write")).is_none()) {
        if let Some(file) = file.exact::<TextIo>() {
            return file.put(text);
        } else if let Some(file) = file.exact::<StringIo>() {
            return ready(file.put(text)?);
        }
    }
    call_method(file, name!("write"), &lend([&text.as_value()]))
}

/// Whether it is a standard stream as start-up made it, which holds nothing back.
pub fn is_console(file: &Value) -> bool {
    let buffer = file.exact::<TextIo>().and_then(|text| text.buffer.get());
    buffer.is_some_and(|buffer| built_in::<Buffered>(&buffer).is_some_and(|buffered| buffered.size.get() == 0))
}

pub fn is_built_in_file(file: &Value) -> bool {
    built_in::<TextIo>(file).is_some() || built_in::<Buffered>(file).is_some()
}

/// An in-memory stream's `__dict__` for its pickled state, or `None` if it is empty.
fn copy_attributes(file: &heap::Header) -> Value {
    file.dict().filter(|dict| !dict.is_empty()).map(|dict| dict.duplicate().into_object()).into()
}

fn restore_attributes(file: &heap::Header, attributes: &Value) -> PyResult<()> {
    match (file.dict(), attributes.downcast::<Dict>()) {
        (Some(own), Some(attributes)) => attributes.iter().try_for_each(|(key, value)| own.set(&key, value)),
        _ if attributes.is_none() => Ok(()),
        _ => bail!(TypeError, "last item of state should be a dict, got a {}", attributes.class()),
    }
}
