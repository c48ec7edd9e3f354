//! The descriptors of built-in attributes and of `__slots__`.

use super::{get_arguments, reduce_to_attribute};
use crate::object::descriptor::{GetSet, Member};
use crate::prelude::*;

class! { GetSet { name: "getset_descriptor", methods: &[SHARED] } }
class! { Member { name: "member_descriptor", methods: &[SHARED] } }

enum Field<'a> {
    Computed(&'a Obj<GetSet>),
    Stored(&'a Obj<Member>),
}

impl<'a> FromValue<'a> for Field<'a> {
    fn from_argument(value: &'a Value, def: &'static crate::object::NativeDef, index: usize) -> PyResult<Self> {
        match value.downcast() {
            Some(computed) => Ok(Field::Computed(computed)),
            None => FromValue::from_argument(value, def, index).map(Field::Stored),
        }
    }
}

impl Field<'_> {
    fn describe(&self) -> (String, &Class) {
        match self {
            Field::Computed(field) => (field.getter.name.into(), &field.owner),
            Field::Stored(field) => (field.name.to_string(), &field.owner),
        }
    }

    fn set(&self, instance: &Value, value: Option<&Value>) -> Outcome {
        match self {
            Field::Computed(field) => field.set(instance, value),
            Field::Stored(field) => field.set(instance, value).and_then(ready),
        }
    }
}

struct Fields;

#[methods(SHARED)]
impl Fields {
    fn __get__(field: Field, instance: &Value, owner: Option<&Value>) -> Outcome {
        match (field, get_arguments(instance, owner)?.0) {
            (Field::Computed(field), Some(instance)) => field.get(instance),
            (Field::Stored(field), Some(instance)) => ready(field.get(instance)?),
            (Field::Computed(field), None) => ready(field),
            (Field::Stored(field), None) => ready(field),
        }
    }

    fn __set__(field: Field, instance: &Value, value: &Value) -> Outcome {
        field.set(instance, Some(value)).then(drop)
    }

    fn __delete__(field: Field, instance: &Value) -> Outcome {
        field.set(instance, None).then(drop)
    }

    fn __repr__(field: Field) -> String {
        let (kind, (name, owner)) =
            (if let Field::Stored(_) = field { "member" } else { "attribute" }, field.describe());
        format!("<{kind} '{name}' of '{owner}' objects>")
    }

    /// Tells pickle where to find the descriptor.
    fn __reduce__(field: Field) -> PyResult<Ref<Tuple>> {
        let (name, owner) = field.describe();
        reduce_to_attribute(&owner.as_value(), name.into())
    }

    #[getter]
    fn __name__(field: Field) -> String {
        field.describe().0
    }

    #[getter]
    fn __qualname__(field: Field) -> String {
        let (name, owner) = field.describe();
        format!("{}.{name}", owner.qualified_name.borrow())
    }

    #[getter]
    fn __objclass__(field: Field) -> Value {
        field.describe().1.into()
    }

    #[getter]
    fn __doc__(field: Field) -> Option<&'static str> {
        if let Field::Computed(field) = field { Some(field.getter.doc()).filter(|doc| !doc.is_empty()) } else { None }
    }
}
