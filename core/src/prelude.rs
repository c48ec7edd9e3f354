//! What nearly every built-in needs.

pub use std::cell::{Cell, RefCell};

pub use dashu_int::IBig;
pub use vivarium_compiler::opcode::{BinaryOp, CompareOp, UnaryOp};
pub use vivarium_macros::{Trace, functions, methods};

pub use crate::heap::{self, Kind, Obj, Payload, Ref, Trace, Var, Visitor};
pub use crate::object::{Args, Class, ClassDef, FromValue, PyResult, Raised, Slot, Type, class_flags};
pub use crate::ops::{self, Items};
pub use crate::runtime::{self, Nesting};
pub use crate::types::dict::Dict;
pub use crate::types::exception::exc;
pub use crate::types::int::BigInt;
pub use crate::types::list::List;
pub use crate::types::str::{Str, StrBuilder};
pub use crate::types::tuple::Tuple;
pub use crate::value::{Value, lend};
pub use crate::vm::{Flow, Outcome, OutcomeExt, call, call_method, call_with, ready, spawn};
