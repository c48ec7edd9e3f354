//! Built-in classes. Each is made on first use, and gets its namespace later still, so start-up is quick.

use super::descriptor::{GetSet, Member};
use super::{Native, NativeDef, Role, Shape};
use crate::heap::{Header, Layout};
use crate::prelude::*;
use crate::types::instance::Instance;

pub type ShapeCell = Cell<Option<&'static Shape>>;

pub struct ClassDef {
    pub name: &'static str,
    pub module: &'static str,
    pub doc: &'static str,
    /// `object` if absent. A base other than `object` has the same payload.
    pub base: Option<fn() -> &'static Class>,
    /// Of `class_flags`.
    pub flags: u32,
    pub methods: &'static [&'static [NativeDef]],
    /// Writable attributes that read as `None` until set. `Header::slot` numbers them after the base's.
    pub members: &'static [&'static str],
    /// Adds other class attributes to the namespace.
    pub populate: Option<fn(&'static Class, &Obj<Dict>)>,
    /// For a class with a `__del__` method: whether this object needs the call. It must run no Python code.
    pub needs_finalizer: Option<fn(&Header) -> bool>,
}

impl ClassDef {
    pub const DEFAULT: ClassDef = ClassDef {
        name: "",
        module: "builtins",
        doc: "",
        base: None,
        flags: 0,
        methods: &[],
        members: &[],
        populate: None,
        needs_finalizer: None,
    };

    /// `object` and `type` need each other, so the class is published in `cell` before it asks for either.
    #[cold]
    pub fn create(&'static self, layout: &'static Layout, derived: bool, cell: &ShapeCell) -> &'static Shape {
        heap::uncounted(|| {
            let is_object = self.name == "object";
            let explicit_base = self.base.map(|base| base());
            let inherited = explicit_base.map_or(0, |base| base.flags.get() & class_flags::INHERITED);
            let flags = self.flags | inherited;
            let slot_count = explicit_base.map_or(0, Class::slot_count) + self.members.len() as u16;
            let shape = Shape::root(layout, derived, slot_count, (flags & class_flags::HAS_DICT != 0).into());
            let provisional = Shape::root(Type::layout(), false, 0, 0);
            // SAFETY: the provisional shape has a class's layout, and is replaced below.
            let class = unsafe { Ref::allocate(Type::blank(self.name.into(), flags, self), &provisional, 0) }.leak();
            let shape = class.adopt(shape);
            class.instance_shape.set(shape);
            cell.set(Some(shape));

            let base = explicit_base.or_else(|| (!is_object).then(Instance::class));
            class.derive_from(base, base.map(Obj::to_ref).into_iter().collect());
            let inherits_finalizer = base.is_some_and(|base| base.instance_shape().has_finalizer.get());
            shape.has_finalizer.set(inherits_finalizer || self.natives().any(|def| def.name == "__del__"));
            // SAFETY: `type` instances have no fields.
            unsafe { class.header().set_shape(Type::root_shape()) };
            shape
        })
    }

    fn natives(&self) -> impl Iterator<Item = &'static NativeDef> {
        self.methods.iter().copied().flatten()
    }

    #[cold]
    pub(super) fn fill(&self, class: &'static Class, namespace: &Obj<Dict>) {
        let define = |name: &str, value: Value| namespace.set_str(Str::intern(name), value);
        for def in self.natives() {
            match def.role {
                Role::Setter => {}
                Role::Getter => {
                    let setter = self.natives().find(|other| other.role == Role::Setter && other.name == def.name);
                    define(def.name, GetSet { getter: def, setter, owner: class.to_ref() }.into_value());
                }
                _ => define(def.name, Native::in_class(def, class)),
            }
        }
        let first = class.slot_count() - self.members.len() as u16;
        for (index, name) in (first..).zip(self.members) {
            let (name, owner) = (Str::intern(name).to_ref(), class.to_ref());
            namespace.set_str(&name.clone(), Member { name, owner, index, defaults_to_none: true }.into_value());
        }
        if self.flags & class_flags::HAS_DICT != 0 && namespace.get_str(name!("__dict__")).is_none() {
            define("__dict__", crate::types::instance::dict_descriptor(class));
        }
        if self.flags & class_flags::UNHASHABLE != 0 {
            define("__hash__", Value::NONE);
        }
        if namespace.get_str(name!("__doc__")).is_none() {
            define("__doc__", if self.doc.is_empty() { Value::NONE } else { self.doc.into() });
        }
        if let Some(populate) = self.populate {
            populate(class, namespace);
        }
    }
}
