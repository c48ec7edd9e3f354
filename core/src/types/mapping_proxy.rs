//! `types.MappingProxyType`. Caches point into the namespaces of classes, so a wrapped `dict` is never
//! handed to other code: an operator that would do so gets a copy.

use super::generic_alias::CLASS_GETITEM;
use crate::prelude::*;

#[derive(Trace)]
pub struct MappingProxy {
    mapping: Value,
}

class! { MappingProxy { name: "mappingproxy", doc: "A read-only view of a mapping.", flags: class_flags::MAPPING, methods: &[METHODS, CLASS_GETITEM] } }

pub fn new(mapping: Value) -> Value {
    MappingProxy { mapping }.into_value()
}

fn operand(value: &Value) -> Value {
    let Some(proxy) = value.downcast::<MappingProxy>() else { return value.clone() };
    proxy.mapping.exact::<Dict>().map_or_else(|| proxy.mapping.clone(), |dict| dict.duplicate().into_value())
}

#[methods]
impl Obj<MappingProxy> {
    #[signature("mapping")]
    fn __new__(_class: &Class, mapping: Value) -> PyResult {
        if !mapping.class().has_slot(Slot::GetItem) || mapping.is_a::<List>() || mapping.is_a::<Tuple>() {
            bail!(TypeError, "mappingproxy() argument must be a mapping, not {}", mapping.class());
        }
        Ok(new(mapping))
    }

    fn __len__(&self) -> Outcome {
        ops::len(&self.mapping)
    }

    fn __getitem__(&self, key: &Value) -> Outcome {
        ops::get_item(&self.mapping, key)
    }

    fn __contains__(&self, key: &Value) -> Outcome {
        ops::contains(&self.mapping, key)
    }

    fn __iter__(&self) -> Outcome {
        ops::iter(&self.mapping)
    }

    fn __reversed__(&self) -> Outcome {
        call_method(&self.mapping, name!("__reversed__"), &[])
    }

    fn __hash__(&self) -> PyResult<i64> {
        ops::hash(&self.mapping)
    }

    fn __str__(&self) -> Outcome {
        ops::str(&self.mapping)
    }

    fn __repr__(&self) -> Outcome {
        ops::repr(&self.mapping)
            .then(|text| Str::concat([name!("mappingproxy("), &*text.into_str(), name!(")")].into_iter()))
    }

    fn __or__(proxy: &Value, other: &Value) -> Outcome {
        ops::binary(BinaryOp::Or, &operand(proxy), &operand(other))
    }

    fn __ror__(proxy: &Value, other: &Value) -> Outcome {
        ops::binary(BinaryOp::Or, &operand(other), &operand(proxy))
    }

    fn __ior__(&self, _other: &Value) -> PyResult {
        bail!(TypeError, "'|=' is not supported by mappingproxy; use '|' instead")
    }

    fn __eq__(proxy: &Value, other: &Value) -> Outcome {
        ops::compare(CompareOp::Equal, &operand(proxy), other)
    }

    fn __ne__(proxy: &Value, other: &Value) -> Outcome {
        ops::compare(CompareOp::NotEqual, &operand(proxy), other)
    }

    /// Returns the value for the key, or else the default.
    fn get(&self, key: Value, default: Option<Value>) -> Outcome {
        call_method(&self.mapping, name!("get"), &[key, default.unwrap_or_default()])
    }

    /// Returns a view of the keys.
    fn keys(&self) -> Outcome {
        call_method(&self.mapping, name!("keys"), &[])
    }

    /// Returns a view of the values.
    fn values(&self) -> Outcome {
        call_method(&self.mapping, name!("values"), &[])
    }

    /// Returns a view of the (key, value) pairs.
    fn items(&self) -> Outcome {
        call_method(&self.mapping, name!("items"), &[])
    }

    /// Returns a shallow copy of the mapping.
    fn copy(&self) -> Outcome {
        call_method(&self.mapping, name!("copy"), &[])
    }
}
