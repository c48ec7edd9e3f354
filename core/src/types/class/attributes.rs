//! The attributes that every class has.

use super::{create, layout, mro};
use crate::object::attribute::missing;
use crate::object::{Native, descriptor};
use crate::prelude::*;
use crate::types::function::{check_annotate, evaluate_annotations};

/// Checks an assignment to an attribute that cannot be deleted.
fn assigned<'a>(class: &Class, name: &str, value: Option<&'a Value>) -> PyResult<&'a Value> {
    require_mutable(class, name)?;
    value.ok_or_else(|| error!(TypeError, "cannot delete '{name}' attribute of immutable type '{class}'"))
}

fn require_mutable(class: &Class, name: &str) -> PyResult<()> {
    if !class.is_heap_type() {
        bail!(TypeError, "cannot set '{name}' attribute of immutable type '{class}'");
    }
    Ok(())
}

fn assigned_text<'a>(class: &Class, name: &str, value: Option<&'a Value>) -> PyResult<&'a Obj<Str>> {
    let value = assigned(class, name, value)?;
    let complain = || error!(TypeError, "can only assign string to {class}.{name}, not '{}'", value.class());
    value.downcast().ok_or_else(complain)
}

/// An attribute that a class body can define, or else the entry in which the class keeps it.
fn stored(class: &Class, name: &Obj<Str>, entry: &Obj<Str>) -> PyResult<Option<Value>> {
    if !class.is_heap_type() {
        return Err(missing(&class.as_value(), name));
    }
    Ok(class.get_own(name).or_else(|| class.get_own(entry)))
}

fn tuple_of(classes: &[Ref<Type>]) -> Ref<Tuple> {
    Tuple::new(Ref::as_values(classes))
}

#[methods]
impl Obj<Type> {
    #[getter]
    fn __name__(&self) -> Ref<Str> {
        Str::new(&self.name())
    }

    #[setter]
    fn set___name__(&self, value: Option<&Value>) -> PyResult<()> {
        self.name.replace(create::class_name(assigned_text(self, "__name__", value)?)?);
        Ok(())
    }

    #[getter]
    fn __qualname__(&self) -> Ref<Str> {
        Str::new(&self.qualified_name.borrow())
    }

    #[setter]
    fn set___qualname__(&self, value: Option<&Value>) -> PyResult<()> {
        self.qualified_name.replace(assigned_text(self, "__qualname__", value)?.to_str().into());
        Ok(())
    }

    #[getter]
    fn __module__(&self) -> PyResult {
        self.module().ok_or_else(|| error!(AttributeError, "__module__"))
    }

    #[setter]
    fn set___module__(&self, value: Option<&Value>) -> PyResult<()> {
        self.set_own(name!("__module__"), assigned(self, "__module__", value)?.clone());
        self.remove_own(name!("__firstlineno__"));
        Ok(())
    }

    #[getter]
    fn __doc__(&self) -> Outcome {
        match self.builtin_doc() {
            Some(doc) => ready(Some(doc).filter(|doc| !doc.is_empty())),
            None => descriptor::get(&self.get_own(name!("__doc__")).unwrap_or_default(), None, self),
        }
    }

    #[setter]
    fn set___doc__(&self, value: Option<&Value>) -> PyResult<()> {
        assigned(self, "__doc__", value).map(|value| self.set_own(name!("__doc__"), value.clone()))
    }

    #[getter]
    fn __text_signature__(&self) -> Option<String> {
        if self.is_heap_type() {
            return None;
        } else if self.is(crate::types::instance::Instance::class()) {
            return Some("()".into());
        }
        let constructor = self.get_own(name!("__init__")).or_else(|| self.get_own(name!("__new__")))?;
        let signature = constructor.downcast::<Native>()?.def.signature();
        (!signature.contains("**kwargs")).then(|| format!("({signature})"))
    }

    #[getter]
    fn __base__(&self) -> Option<Ref<Type>> {
        self.base.get()
    }

    #[getter]
    fn __bases__(&self) -> Ref<Tuple> {
        tuple_of(&self.bases())
    }

    #[setter]
    fn set___bases__(&self, value: Option<&Value>) -> PyResult<()> {
        mro::assign_bases(self, assigned(self, "__bases__", value)?)
    }

    #[getter]
    fn __mro__(&self) -> Ref<Tuple> {
        tuple_of(&self.mro())
    }

    #[getter]
    fn __dict__(&self) -> Value {
        self.namespace_view()
    }

    #[getter]
    fn __abstractmethods__(&self) -> PyResult {
        let own = self.get_own(name!("__abstractmethods__")).filter(|_| self.is_heap_type());
        own.ok_or_else(|| error!(AttributeError, "__abstractmethods__"))
    }

    #[setter]
    fn set___abstractmethods__(&self, value: Option<&Value>) -> PyResult<()> {
        require_mutable(self, "__abstractmethods__")?;
        let is_abstract = value.map_or(Ok(false), ops::is_true)?;
        match value {
            Some(value) => self.set_own(name!("__abstractmethods__"), value.clone()),
            None if self.remove_own(name!("__abstractmethods__")).is_some() => {}
            None => bail!(AttributeError, "__abstractmethods__"),
        }
        self.change_flags(class_flags::ABSTRACT, if is_abstract { class_flags::ABSTRACT } else { 0 });
        Ok(())
    }

    #[getter]
    fn __annotate__(&self) -> Outcome {
        let function = stored(self, name!("__annotate__"), name!("__annotate_func__"))?.unwrap_or_else(|| {
            self.set_own(name!("__annotate_func__"), Value::NONE);
            Value::NONE
        });
        descriptor::get(&function, None, self)
    }

    #[setter]
    fn set___annotate__(&self, value: Option<&Value>) -> PyResult<()> {
        require_mutable(self, "__annotate__")?;
        let function = check_annotate(value)?;
        if function.is_some() {
            self.remove_own(name!("__annotations_cache__"));
        }
        self.set_own(name!("__annotate_func__"), function.into());
        Ok(())
    }

    #[getter]
    fn __annotations__(&self) -> Outcome {
        if let Some(annotations) = stored(self, name!("__annotations__"), name!("__annotations_cache__"))? {
            return descriptor::get(&annotations, None, self);
        }
        let class = self.to_ref();
        evaluate_annotations(&ops::get_attr(class.value(), name!("__annotate__")).wait()?).then(move |annotations| {
            class.set_own(name!("__annotations_cache__"), annotations.clone());
            annotations
        })
    }

    #[setter]
    fn set___annotations__(&self, value: Option<&Value>) -> PyResult<()> {
        require_mutable(self, "__annotations__")?;
        let (explicit, cache) = (name!("__annotations__"), name!("__annotations_cache__"));
        let cached = self.remove_own(cache);
        match value {
            Some(value) => self.set_own(if self.get_own(explicit).is_some() { explicit } else { cache }, value.clone()),
            None if self.remove_own(explicit).or(cached).is_some() => {}
            None => bail!(AttributeError, "__annotations__"),
        }
        self.remove_own(name!("__annotate_func__"));
        self.remove_own(name!("__annotate__"));
        Ok(())
    }

    #[getter]
    fn __type_params__(&self) -> Value {
        self.get_own(name!("__type_params__")).filter(|_| self.is_heap_type()).unwrap_or_else(|| Tuple::empty().into())
    }

    #[setter]
    fn set___type_params__(&self, value: Option<&Value>) -> PyResult<()> {
        assigned(self, "__type_params__", value).map(|value| self.set_own(name!("__type_params__"), value.clone()))
    }

    /// CPython's bits, which `inspect` and `copyreg` read.
    #[getter]
    fn __flags__(&self) -> u32 {
        use class_flags::*;
        const READY: u32 = 1 << 12;
        const BITS: [(u32, u8); 6] =
            [(SEQUENCE, 5), (MAPPING, 6), (HEAP_TYPE, 9), (SUBCLASSABLE, 10), (ABSTRACT, 20), (MATCH_SELF, 22)];
        const KINDS: [Kind; 8] =
            [Kind::BigInt, Kind::List, Kind::Tuple, Kind::Bytes, Kind::Str, Kind::Dict, Kind::Exception, Kind::Type];
        let family = KINDS.iter().position(|&kind| kind == self.layout().kind).map_or(0, |index| 1 << (24 + index));
        let collected = u32::from(layout::is_collected(self)) << 14;
        let immutable = u32::from(!self.is_heap_type()) << 8;
        let has_inline_values = self.is_heap_type() && self.has(HAS_DICT) && self.layout().kind == Kind::Instance;
        let fixed = u32::from(has_inline_values) << 2 | READY | family | collected | immutable;
        BITS.iter().fold(fixed, |flags, &(flag, bit)| flags | u32::from(self.has(flag)) << bit)
    }

    #[getter]
    fn __basicsize__(&self) -> i64 {
        layout::basic_size(self)
    }

    #[getter]
    fn __itemsize__(&self) -> i64 {
        layout::item_size(self)
    }

    #[getter]
    fn __dictoffset__(&self) -> i64 {
        if self.has(class_flags::HAS_DICT) || self.layout().kind == Kind::Type { -1 } else { 0 }
    }

    #[getter]
    fn __weakrefoffset__(&self) -> i64 {
        if self.has(class_flags::WEAK_REFERABLE) { -32 } else { 0 }
    }
}
