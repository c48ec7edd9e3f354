//! The built-in exception classes.
#![allow(non_snake_case)]

use super::Exception as Payload;
use crate::prelude::{Class, class_flags};

macro_rules! exceptions {
    ($($name:ident($base:ident) { $($field:ident: $value:expr),* })*) => {$(
        class! {
            pub fn $name for Payload {
                name: stringify!($name), base: Some($base), flags: class_flags::SUBCLASSABLE, $($field: $value),*
            }
        }
    )*};
}

pub fn BaseException() -> &'static Class {
    <Payload as crate::heap::Payload>::class()
}

exceptions! {
    BaseExceptionGroup(BaseException) {}
    Exception(BaseException) {}
    ArithmeticError(Exception) {}
    FloatingPointError(ArithmeticError) {}
    OverflowError(ArithmeticError) {}
    ZeroDivisionError(ArithmeticError) {}
    AssertionError(Exception) {}
    AttributeError(Exception) {}
    BufferError(Exception) {}
    EOFError(Exception) {}
    ImportError(Exception) {}
    ModuleNotFoundError(ImportError) {}
    LookupError(Exception) {}
    IndexError(LookupError) {}
    KeyError(LookupError) {}
    MemoryError(Exception) {}
    NameError(Exception) {}
    UnboundLocalError(NameError) {}
    OSError(Exception) {}
    BlockingIOError(OSError) {}
    ChildProcessError(OSError) {}
    ConnectionError(OSError) {}
    BrokenPipeError(ConnectionError) {}
    ConnectionAbortedError(ConnectionError) {}
    ConnectionRefusedError(ConnectionError) {}
    ConnectionResetError(ConnectionError) {}
    FileExistsError(OSError) {}
    FileNotFoundError(OSError) {}
    InterruptedError(OSError) {}
    IsADirectoryError(OSError) {}
    NotADirectoryError(OSError) {}
    PermissionError(OSError) {}
    ProcessLookupError(OSError) {}
    TimeoutError(OSError) {}
    ReferenceError(Exception) {}
    RuntimeError(Exception) {}
    NotImplementedError(RuntimeError) {}
    PythonFinalizationError(RuntimeError) {}
    RecursionError(RuntimeError) {}
    StopAsyncIteration(Exception) {}
    StopIteration(Exception) {}
    SyntaxError(Exception) {}
    IndentationError(SyntaxError) {}
    TabError(IndentationError) {}
    SystemError(Exception) {}
    TypeError(Exception) {}
    ValueError(Exception) {}
    UnicodeError(ValueError) {}
    UnicodeDecodeError(UnicodeError) {}
    UnicodeEncodeError(UnicodeError) {}
    UnicodeTranslateError(UnicodeError) {}
    Warning(Exception) {}
    BytesWarning(Warning) {}
    DeprecationWarning(Warning) {}
    EncodingWarning(Warning) {}
    FutureWarning(Warning) {}
    ImportWarning(Warning) {}
    PendingDeprecationWarning(Warning) {}
    ResourceWarning(Warning) {}
    RuntimeWarning(Warning) {}
    SyntaxWarning(Warning) {}
    UnicodeWarning(Warning) {}
    UserWarning(Warning) {}
    GeneratorExit(BaseException) {}
    KeyboardInterrupt(BaseException) {}
    SystemExit(BaseException) {}
}
