//! `type`.

mod attributes;
mod checks;
mod create;
pub mod layout;
mod mro;
mod statement;

pub use checks::{is_instance, is_instance_at_a_glance, is_subclass, plain_is_instance, plain_is_subclass};
pub use create::new_class;
pub use mro::with_foreign_ancestors;
pub(crate) use statement::FUNCTIONS as BUILD_CLASS;

use super::instance::attribute_name;
use super::union;
use crate::object::attribute::{find_in_class, required, set_in_class};
use crate::prelude::*;

class! {
    Type as Type {
        name: "type",
        doc: "type(object) gives an object's class; type(name, bases, namespace) makes a new class.",
        flags: class_flags::SUBCLASSABLE | class_flags::WEAK_REFERABLE,
        methods: &[METHODS, attributes::METHODS, union::OPERATORS],
    }
}

impl Class {
    /// `__module__`, which a program may have set to anything.
    pub fn module(&self) -> Option<Value> {
        match self.builtin_module() {
            Some(module) => Some(Str::intern(module).into()),
            None => self.get_own(name!("__module__")),
        }
    }

    fn name_unless_in(&self, modules: &[&str]) -> Option<String> {
        let module = self.module()?.into_ref::<Str>().ok()?;
        let is_shown = !modules.iter().any(|hidden| module.equals_ascii(hidden));
        is_shown.then(|| format!("{module}.{}", self.qualified_name.borrow()))
    }

    /// The name in the class's repr.
    pub fn repr_name(&self) -> String {
        self.name_unless_in(&["builtins"]).unwrap_or_else(|| self.to_string())
    }

    /// The qualified name, after the module unless that is `builtins` or `__main__`.
    pub fn full_name(&self) -> String {
        self.name_unless_in(&["builtins", "__main__"]).unwrap_or_else(|| self.qualified_name.borrow().to_string())
    }

    /// `__dict__`. Caches point into the namespace, so programs only ever get this view of it.
    pub fn namespace_view(&self) -> Value {
        super::mapping_proxy::new(self.namespace().into())
    }

    /// Sets and clears flags, and tells the caches.
    pub fn change_flags(&self, clear: u32, set: u32) {
        self.flags.set(self.flags.get() & !clear | set);
        self.invalidate();
    }
}

fn merge_names(class: &Value, names: &Obj<Dict>) -> PyResult<()> {
    let _nesting = Nesting::enter(" in dir()")?;
    if let Some(namespace) = ops::find_attr(class, name!("__dict__"))? {
        ops::collect_now(&namespace)?.iter().try_for_each(|name| names.set(name, Value::NONE))?;
    }
    let Some(bases) = ops::find_attr(class, name!("__bases__"))? else { return Ok(()) };
    ops::collect_now(&bases)?.iter().try_for_each(|base| merge_names(base, names))
}

/// A list of `names` and of those that a class and its bases define.
pub fn members_of(class: Option<&Value>, names: &Obj<Dict>) -> PyResult {
    class.map_or(Ok(()), |class| merge_names(class, names))?;
    Ok(List::new(names.iter().map(|(name, _)| name).collect()).into())
}

fn list_of(classes: &[Ref<Type>]) -> Ref<List> {
    List::new(Ref::as_values(classes).to_vec())
}

#[methods]
impl Obj<Type> {
    fn __new__(metaclass: &Class, args: Args) -> Outcome {
        create::create(metaclass, args)
    }

    fn __init__(&self, args: Args) -> PyResult<()> {
        match args.positional().len() {
            1 => args.no_keywords("type.__init__").map(drop),
            3 => Ok(()),
            _ => bail!(TypeError, "type.__init__() takes 1 or 3 arguments"),
        }
    }

    fn __call__(&self, args: Args) -> Outcome {
        crate::vm::construct(self, args)
    }

    fn __repr__(&self) -> String {
        format!("<class '{}'>", self.repr_name())
    }

    fn __getattribute__(&self, name: &Value) -> Outcome {
        let name = attribute_name(name)?;
        required(find_in_class(self, name), &self.as_value(), name)
    }

    fn __setattr__(&self, name: &Value, value: &Value) -> Outcome {
        set_in_class(self, attribute_name(name)?, Some(value))
    }

    fn __delattr__(&self, name: &Value) -> Outcome {
        set_in_class(self, attribute_name(name)?, None)
    }

    /// Works out the order in which the class and its bases are searched for attributes.
    #[name("mro")]
    fn linearized(&self) -> PyResult<Ref<List>> {
        Ok(list_of(&mro::linearize(self)?))
    }

    /// The classes that derive directly from this one.
    fn __subclasses__(&self) -> Ref<List> {
        list_of(&self.subclasses())
    }

    /// Makes the namespace in which a class body runs.
    #[classmethod]
    fn __prepare__(_metaclass: &Value, _args: Args) -> Ref<Dict> {
        Dict::new()
    }

    /// Whether the object is an instance of the class.
    fn __instancecheck__(class: &Value, instance: &Value) -> PyResult<bool> {
        plain_is_instance(instance, class)
    }

    /// Whether another class derives from this one.
    fn __subclasscheck__(class: &Value, subclass: &Value) -> PyResult<bool> {
        plain_is_subclass(subclass, class)
    }

    /// The names of the class's attributes, inherited ones too.
    fn __dir__(class: &Value) -> PyResult {
        members_of(Some(class), &Dict::new())
    }

    /// The size in bytes that the class would have in 64-bit CPython.
    fn __sizeof__(&self) -> i64 {
        if self.is_heap_type() { 1664 } else { 416 }
    }
}
