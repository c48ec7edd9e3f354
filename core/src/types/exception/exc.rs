//! The built-in exception classes.
#![allow(non_snake_case)]

use super::{Exception as Payload, group, members, os, syntax, unicode};
use crate::prelude::{Class, Dict, Obj, Str, class_flags};
use crate::types::generic_alias::CLASS_GETITEM;

/// The name of a member that Python reaches only through a getter.
pub(super) const HIDDEN: &str = "";

fn hide(_: &'static Class, namespace: &Obj<Dict>) {
    namespace.remove_str(Str::intern(HIDDEN));
}

macro_rules! exceptions {
    ($($name:ident($base:ident) $doc:literal $({ $($field:ident: $value:expr),* })?)*) => {
        $(class! {
            pub fn $name for Payload {
                name: stringify!($name),
                doc: $doc,
                base: Some($base),
                flags: class_flags::SUBCLASSABLE,
                $($($field: $value),*)?
            }
        })*

        pub static ALL: &[fn() -> &'static Class] = &[BaseException, $($name,)* ExceptionGroup];
    };
}

pub fn BaseException() -> &'static Class {
    <Payload as crate::heap::Payload>::class()
}

/// The only built-in class with two bases.
pub fn ExceptionGroup() -> &'static Class {
    class! {
        fn with_one_base for Payload {
            name: "ExceptionGroup",
            base: Some(BaseExceptionGroup),
            flags: class_flags::SUBCLASSABLE | class_flags::WEAK_REFERABLE,
        }
    }
    state!(fn with_both_bases() -> &'static Class = {
        let class = with_one_base();
        class.set_bases(vec![BaseExceptionGroup().to_ref(), Exception().to_ref()]);
        class.set_mro([vec![class.to_ref(), BaseExceptionGroup().to_ref()], Exception().mro()].concat());
        class
    });
    with_both_bases()
}

exceptions! {
    BaseExceptionGroup(BaseException) "Several unrelated exceptions, raised together." {
        members: &[HIDDEN, HIDDEN], methods: &[group::METHODS, CLASS_GETITEM], populate: Some(hide)
    }
    Exception(BaseException) "The base of all exceptions that do not mean the program should exit."
    ArithmeticError(Exception) "The base of errors in arithmetic."
    FloatingPointError(ArithmeticError) "A floating-point operation failed."
    OverflowError(ArithmeticError) "A result is too large to represent."
    ZeroDivisionError(ArithmeticError) "The divisor is zero."
    AssertionError(Exception) "An assert statement failed."
    AttributeError(Exception) "An attribute is missing or cannot be set." {
        members: &["name", "obj"], methods: &[members::ATTRIBUTE_ERROR]
    }
    BufferError(Exception) "A buffer cannot be used in that way."
    EOFError(Exception) "The input ended too early."
    ImportError(Exception) "An import failed." {
        members: members::IMPORT_MEMBERS, methods: &[members::IMPORT_ERROR]
    }
    ModuleNotFoundError(ImportError) "No module has that name."
    LookupError(Exception) "The base of errors for a bad key or index."
    IndexError(LookupError) "An index is out of range."
    KeyError(LookupError) "A mapping has no such key." {
        methods: &[members::KEY_ERROR]
    }
    MemoryError(Exception) "Memory ran out."
    NameError(Exception) "No variable has that name." {
        members: &["name"], methods: &[members::NAME_ERROR]
    }
    UnboundLocalError(NameError) "A local variable was read before it had a value."
    OSError(Exception) "The operating system reported an error." {
        members: os::MEMBERS, methods: &[os::METHODS], populate: Some(hide)
    }
    BlockingIOError(OSError) "The operation would have to wait."
    ChildProcessError(OSError) "An operation on a child process failed."
    ConnectionError(OSError) "The base of errors with connections."
    BrokenPipeError(ConnectionError) "The other end has closed."
    ConnectionAbortedError(ConnectionError) "The connection was aborted."
    ConnectionRefusedError(ConnectionError) "The other end refused to connect."
    ConnectionResetError(ConnectionError) "The other end reset the connection."
    FileExistsError(OSError) "The file exists already."
    FileNotFoundError(OSError) "There is no such file."
    InterruptedError(OSError) "A signal interrupted the call."
    IsADirectoryError(OSError) "A directory was given in place of a file."
    NotADirectoryError(OSError) "A file was given in place of a directory."
    PermissionError(OSError) "The operation is not allowed."
    ProcessLookupError(OSError) "There is no such process."
    TimeoutError(OSError) "The time allowed ran out."
    ReferenceError(Exception) "The object behind a weak proxy is gone."
    RuntimeError(Exception) "An error that fits no other class."
    NotImplementedError(RuntimeError) "The operation has not been written yet."
    PythonFinalizationError(RuntimeError) "The operation is refused while Python shuts down."
    RecursionError(RuntimeError) "Calls are nested too deeply."
    StopAsyncIteration(Exception) "An asynchronous iterator has no more items."
    StopIteration(Exception) "An iterator has no more items." {
        members: &["value"], methods: &[members::STOP_ITERATION]
    }
    SyntaxError(Exception) "The source is not valid Python." {
        members: syntax::MEMBERS, methods: &[syntax::METHODS]
    }
    IndentationError(SyntaxError) "A line is indented wrongly."
    TabError(IndentationError) "Indentation mixes tabs and spaces."
    SystemError(Exception) "Something went wrong inside the interpreter."
    TypeError(Exception) "A value has the wrong type."
    ValueError(Exception) "A value has the right type but cannot be used."
    UnicodeError(ValueError) "The base of errors in encoding and decoding text."
    UnicodeDecodeError(UnicodeError) "Bytes cannot be decoded." {
        members: unicode::MEMBERS, methods: &[unicode::METHODS]
    }
    UnicodeEncodeError(UnicodeError) "Text cannot be encoded." {
        members: unicode::MEMBERS, methods: &[unicode::METHODS]
    }
    UnicodeTranslateError(UnicodeError) "Text cannot be translated." {
        members: unicode::MEMBERS, methods: &[unicode::METHODS]
    }
    Warning(Exception) "The base of all warnings."
    BytesWarning(Warning) "Warns of bytes mixed up with text."
    DeprecationWarning(Warning) "Warns developers of a feature that will go."
    EncodingWarning(Warning) "Warns that no encoding was named."
    FutureWarning(Warning) "Warns users of behaviour that will change."
    ImportWarning(Warning) "Warns of a likely mistake in an import."
    PendingDeprecationWarning(Warning) "Warns of a feature that will be deprecated."
    ResourceWarning(Warning) "Warns of a resource that was not closed."
    RuntimeWarning(Warning) "Warns of doubtful behaviour."
    SyntaxWarning(Warning) "Warns of doubtful syntax."
    UnicodeWarning(Warning) "Warns of a problem with Unicode."
    UserWarning(Warning) "The default class for a program's own warnings."
    GeneratorExit(BaseException) "Asks a generator to finish."
    KeyboardInterrupt(BaseException) "The user interrupted the program."
    SystemExit(BaseException) "Asks the interpreter to exit." {
        members: &["code"], methods: &[members::SYSTEM_EXIT]
    }
}
