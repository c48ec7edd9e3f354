//! `typing.Union`, as in `int | None`.

use super::generic_alias::{self, GenericAlias};
use super::instance::{attribute_name, equality};
use super::singletons::Singleton;
use crate::import;
use crate::object::attribute::{find_in_instance, required};
use crate::prelude::*;

#[derive(Trace)]
pub struct Union {
    /// At least two, all different.
    pub members: Ref<Tuple>,
}

class! {
    Union {
        name: "Union",
        module: "typing",
        doc: "Any one of several types, as in int | str.",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

fn is_plain_type(value: &Value) -> bool {
    value.is_none()
        || value.is_a::<Type>()
        || value.is_a::<GenericAlias>()
        || value.is_a::<Union>()
        || value.class().get_own(name!("__typing_is_alias__")).is_some()
}

fn holds(members: &[Value], member: &Value) -> PyResult<bool> {
    for other in members {
        if ops::equal(other, member)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Flattens the parts and drops repeats. `typing` vets any part that is not plainly a type.
fn unite(parts: &[Value]) -> PyResult {
    let mut members = Vec::new();
    for part in parts {
        runtime::poll()?;
        let part = match part {
            _ if part.is_none() => Singleton::class().into(),
            _ if is_plain_type(part) => part.clone(),
            _ => {
                let check = import::attribute("typing", "_type_check").wait()?;
                call(&check, &[part.clone(), "Union[arg, ...]: each arg must be a type.".into()]).wait()?
            }
        };
        for member in part.downcast::<Union>().map_or(std::slice::from_ref(&part), |union| union.members.items()) {
            if !holds(&members, member)? {
                members.push(member.clone());
            }
        }
    }
    match &members[..] {
        [] => bail!(TypeError, "Cannot take a Union of no types."),
        [only] => Ok(only.clone()),
        _ => Ok(Union { members: Tuple::from_vec(members) }.into_value()),
    }
}

struct Operators;

#[methods(OPERATORS)]
impl Operators {
    fn __or__(left: &Value, value: &Value) -> PyResult {
        if is_plain_type(left) && is_plain_type(value) {
            unite(&lend([left, value]))
        } else {
            Ok(Value::NOT_IMPLEMENTED)
        }
    }

    fn __ror__(right: &Value, value: &Value) -> PyResult {
        Operators::__or__(value, right)
    }
}

#[methods]
impl Obj<Union> {
    /// Union[X, Y] is X | Y.
    #[classmethod]
    fn __class_getitem__(_class: &Value, members: &Value) -> PyResult {
        unite(generic_alias::as_tuple(members).items())
    }

    fn __or__(union: &Value, value: &Value) -> PyResult {
        unite(&lend([union, value]))
    }

    fn __ror__(union: &Value, value: &Value) -> PyResult {
        unite(&lend([value, union]))
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        unite(generic_alias::substitute(&self.as_value(), &self.members, key)?.items())
    }

    fn __repr__(&self) -> PyResult<String> {
        generic_alias::describe_all(self.members.items(), " | ")
    }

    fn __eq__(&self, value: &Value) -> PyResult {
        equality::<Union>(value, |other| {
            let mut members = self.members.items().iter();
            let alike = self.members.len() == other.members.len();
            members.try_fold(alike, |alike, member| Ok(alike && holds(other.members.items(), member)?))
        })
    }

    fn __hash__(&self) -> PyResult<i64> {
        ops::hash(&call(&super::set::frozenset().as_value(), &[self.members.to_value()]).wait()?)
    }

    fn __getattribute__(union: &Value, name: &Value) -> Outcome {
        let name = attribute_name(name)?;
        if name.equals_ascii("__module__") {
            ready("typing")
        } else {
            required(find_in_instance(union, name), union, name)
        }
    }

    /// Refuses to be a base class.
    fn __mro_entries__(union: &Value, _bases: &Value) -> PyResult {
        bail!(TypeError, "Cannot subclass {}", ops::repr_now(union)?)
    }

    #[getter]
    fn __args__(&self) -> Ref<Tuple> {
        self.members.clone()
    }

    #[getter]
    fn __parameters__(&self) -> PyResult<Ref<Tuple>> {
        generic_alias::parameters_in(self.members.items())
    }

    #[getter]
    fn __origin__(&self) -> Value {
        Union::class().into()
    }

    #[getter]
    fn __name__(&self) -> &'static str {
        "Union"
    }

    #[getter]
    fn __qualname__(&self) -> &'static str {
        "Union"
    }
}
