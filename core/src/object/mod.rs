//! The object model: classes, shapes, attributes, natives and errors.

mod arguments;
pub mod attribute;
mod builtin_class;
mod class;
mod convert;
pub mod descriptor;
mod error;
mod fields;
mod lookup;
mod native;
mod shape;
mod slots;

pub use arguments::{Args, OwnedArgs};
pub use builtin_class::{ClassDef, ShapeCell};
pub use class::{Class, ClassPlan, Type, class_flags};
pub use convert::{FromValue, IntoNext, IntoOutcome};
pub use error::{PyResult, Raised, raise, raise_message, raise_new, reraise};
pub use fields::Attributes;
pub use native::{Native, NativeDef, Parameters, Rest, Role};
pub use shape::Shape;
pub(crate) use shape::new_version;
pub use slots::Slot;
