//! Classes: what every one holds, and how the VM asks about them. `type`'s methods are in `types::class`.

use std::rc::Rc;

use super::shape::{MOST_INLINE_ATTRIBUTES, new_version};
use super::slots::SlotCache;
use super::{ClassDef, Shape};
use crate::heap::{Header, Layout};
use crate::prelude::*;
use crate::types::{float::Float, singletons};

pub type Class = Obj<Type>;

pub mod class_flags {
    pub const SUBCLASSABLE: u32 = 1;
    /// Instances have a `__dict__`. Inherited.
    pub const HAS_DICT: u32 = 1 << 1;
    /// Inherited.
    pub const WEAK_REFERABLE: u32 = 1 << 2;
    /// Sets `__hash__` to `None`.
    pub const UNHASHABLE: u32 = 1 << 3;
    /// Sequence patterns match it. Inherited.
    pub const SEQUENCE: u32 = 1 << 4;
    /// Mapping patterns match it. Inherited.
    pub const MAPPING: u32 = 1 << 5;
    /// As in `case int(x)`, one positional pattern matches the whole subject. Inherited.
    pub const MATCH_SELF: u32 = 1 << 6;
    /// Its own `+` and `*` are those of a sequence: they are tried after the other operand's, and raise
    /// instead of giving `NotImplemented`.
    pub const CONCATENATES: u32 = 1 << 7;
    /// Made by a `class` statement or by `type()`, and so mutable.
    pub const HEAP_TYPE: u32 = 1 << 8;
    /// Written in Python, but it stands for a built-in class, and so is immutable.
    pub const SEALED: u32 = 1 << 24;
    /// It has abstract methods.
    pub const ABSTRACT: u32 = 1 << 9;

    pub const INHERITED: u32 = HAS_DICT | WEAK_REFERABLE | SEQUENCE | MAPPING | MATCH_SELF;
}

pub struct Type {
    /// Changes whenever a look-up might give another result.
    pub(crate) version: Cell<u32>,
    /// The version at which `__class__` was found to give the true class of the instances.
    pub(crate) honest_version: Cell<u32>,
    pub(super) instance_shape: Cell<*const Shape>,
    pub(super) dict_shape: Cell<*const Shape>,
    pub flags: Cell<u32>,
    pub name: RefCell<Rc<str>>,
    pub qualified_name: RefCell<Rc<str>>,
    /// The base whose layout instances extend.
    pub base: Var<Option<Ref<Type>>>,
    bases: RefCell<Vec<Ref<Type>>>,
    pub(super) mro: RefCell<Vec<Ref<Type>>>,
    /// Not counted: a subclass takes itself off the list.
    subclasses: RefCell<Vec<*const Class>>,
    /// Filled on first use for a built-in class.
    pub(super) namespace: Var<Option<Ref<Dict>>>,
    /// Of the class itself if it is built in, else of its nearest built-in base.
    pub(super) def: &'static ClassDef,
    #[allow(clippy::vec_box)] // Objects point at their shapes.
    pub(super) shapes: RefCell<Vec<Box<Shape>>>,
    pub(super) slots: SlotCache,
}

impl Trace for Type {
    fn trace(&self, visit: &mut Visitor) {
        self.base.trace(visit);
        self.bases.trace(visit);
        self.mro.trace(visit);
        self.namespace.trace(visit);
    }

    fn unlink_object(class: &Class) {
        class.invalidate();
        class.mro.unlink();
    }

    unsafe fn drop_object(class: *mut Class) {
        // SAFETY: the class is whole until it is dropped, on the last line.
        unsafe {
            (*class).leave_bases();
            class.drop_in_place();
        }
    }
}

/// What `type.__new__` has worked out about a new class.
pub struct ClassPlan<'a> {
    pub metaclass: &'a Class,
    pub name: Rc<str>,
    pub qualified_name: Rc<str>,
    pub base: &'a Class,
    pub bases: Vec<Ref<Type>>,
    /// The class keeps it. Afterwards, change it only through `set_own` and `remove_own`.
    pub namespace: Ref<Dict>,
    /// All the flags, inherited ones too.
    pub flags: u32,
    /// The new `__slots__` are numbered from `base.slot_count()`.
    pub new_slots: u16,
    /// How many attributes an instance will probably get.
    pub expected_attributes: usize,
}

impl Type {
    pub(super) fn blank(name: Rc<str>, flags: u32, def: &'static ClassDef) -> Type {
        Type {
            version: Cell::new(new_version()),
            honest_version: Cell::new(0),
            instance_shape: Cell::default(),
            dict_shape: Cell::default(),
            flags: Cell::new(flags),
            qualified_name: RefCell::new(name.clone()),
            name: RefCell::new(name),
            base: Var::default(),
            bases: RefCell::default(),
            mro: RefCell::default(),
            subclasses: RefCell::default(),
            namespace: Var::default(),
            def,
            shapes: RefCell::default(),
            slots: SlotCache::default(),
        }
    }

    /// Makes a heap type. Its MRO is itself and its base's, until the caller sets the real one.
    pub fn create(plan: ClassPlan) -> PyResult<Ref<Type>> {
        let flags = plan.flags | class_flags::HEAP_TYPE;
        let inherited = plan.base.instance_shape();
        let room = match plan.expected_attributes {
            _ if flags & class_flags::HAS_DICT == 0 => 0,
            _ if matches!(inherited.layout.kind, Kind::Type | Kind::Module) => 1,
            0 if inherited.layout.kind == Kind::Instance => 3,
            expected => (expected + 1).min(MOST_INLINE_ATTRIBUTES) as u16,
        };
        let Some(slot_count) = inherited.slot_count.checked_add(plan.new_slots).filter(|&count| count < 60_000) else {
            bail!(OverflowError, "too many __slots__");
        };
        let class = Type::blank(plan.name, flags, plan.base.def).into_instance_of(plan.metaclass)?;
        class.qualified_name.replace(plan.qualified_name);
        class.instance_shape.set(class.adopt(Shape::root(inherited.layout, true, slot_count, room)));
        plan.namespace.header().set_flag(heap::flags::CLASS_NAMESPACE, true);
        class.namespace.set(Some(plan.namespace));
        class.derive_from(Some(plan.base), plan.bases);
        class.invalidate();
        Ok(class)
    }
}

impl Class {
    pub(super) fn derive_from(&self, base: Option<&Class>, bases: Vec<Ref<Type>>) {
        self.base.set(base.map(Obj::to_ref));
        self.set_bases(bases);
        self.mro.replace([self.to_ref()].into_iter().chain(base.iter().flat_map(|base| base.mro())).collect());
    }

    fn leave_bases(&self) {
        for base in self.bases.borrow().iter() {
            base.subclasses.borrow_mut().retain(|&subclass| !std::ptr::eq(subclass, self));
        }
    }

    pub fn set_bases(&self, bases: Vec<Ref<Type>>) {
        self.leave_bases();
        bases.iter().for_each(|base| base.subclasses.borrow_mut().push(self));
        self.bases.replace(bases);
    }

    pub fn set_mro(&self, mro: Vec<Ref<Type>>) {
        let _old = self.mro.replace(mro);
        self.invalidate();
    }

    pub fn bases(&self) -> Vec<Ref<Type>> {
        self.bases.borrow().clone()
    }

    pub fn mro(&self) -> Vec<Ref<Type>> {
        self.mro.borrow().clone()
    }

    pub fn subclasses(&self) -> Vec<Ref<Type>> {
        // SAFETY: a subclass is on the list until it is dropped. Its count is zero while it waits for that.
        let subclasses = self.subclasses.borrow().iter().map(|&class| unsafe { &*class }).collect::<Vec<_>>();
        subclasses.into_iter().filter(|class| class.header().count() != 0).map(Obj::to_ref).collect()
    }

    /// By the MRO alone: `__subclasscheck__` is not asked.
    #[inline]
    pub fn is_subclass_of(&self, other: &Class) -> bool {
        self.has_in_mro(other)
    }

    /// [`Self::is_subclass_of`], without a call.
    #[inline(always)]
    pub(crate) fn has_in_mro(&self, other: &Class) -> bool {
        // SAFETY: the MRO is only ever replaced whole.
        let mut rest = unsafe { &*self.mro.as_ptr() }.as_slice();
        while let [class, later @ ..] = rest {
            if class.is(other) {
                return true;
            }
            rest = later;
        }
        self.is(other)
    }

    #[inline]
    pub fn has(&self, flag: u32) -> bool {
        self.flags.get() & flag != 0
    }

    #[inline]
    pub fn is_heap_type(&self) -> bool {
        self.has(class_flags::HEAP_TYPE)
    }

    pub fn name(&self) -> Rc<str> {
        self.name.borrow().clone()
    }

    /// The module of a built-in class.
    pub fn builtin_module(&self) -> Option<&'static str> {
        (!self.is_heap_type()).then_some(self.def.module)
    }

    pub fn builtin_doc(&self) -> Option<&'static str> {
        (!self.is_heap_type()).then_some(self.def.doc)
    }

    pub fn layout(&self) -> &'static Layout {
        self.instance_shape().layout
    }

    /// How many `__slots__` and built-in members an instance has.
    pub fn slot_count(&self) -> u16 {
        self.instance_shape().slot_count
    }

    pub(crate) fn needs_finalizer(&self, object: &Header) -> bool {
        self.is_heap_type() || self.def.needs_finalizer.is_none_or(|test| test(object))
    }

    /// The shape for a new instance, if instances have this layout.
    #[inline]
    pub(crate) fn shape_for(&self, layout: &Layout, owner: fn() -> &'static Class) -> PyResult<&Shape> {
        let shape = self.instance_shape();
        if std::ptr::eq(shape.layout, layout) { Ok(shape) } else { Err(self.unsafe_new(owner())) }
    }

    #[cold]
    fn unsafe_new(&self, owner: &Class) -> Raised {
        error!(TypeError, "{owner}.__new__({self}) is not safe, use {}.__new__()", self.def.name)
    }
}

/// The name that CPython's messages use: a built-in class outside `builtins` has its module in front.
impl std::fmt::Display for Class {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(module) = self.builtin_module().filter(|&module| module != "builtins") {
            write!(formatter, "{module}.")?;
        }
        formatter.write_str(&self.name())
    }
}

impl Value {
    /// Python's `type()`. Format it with `{}` to name the type in a message.
    #[inline(always)]
    pub fn class(&self) -> &Class {
        self.shape().class()
    }

    #[inline(always)]
    pub(crate) fn shape(&self) -> &Shape {
        match self.header() {
            Some(header) => header.shape(),
            None => self.unboxed_shape(),
        }
    }

    #[inline(never)]
    fn unboxed_shape(&self) -> &'static Shape {
        if self.as_small_int().is_some() {
            BigInt::root_shape()
        } else if self.as_float().is_some() {
            Float::root_shape()
        } else if self.as_bool().is_some() {
            crate::types::boolean::bool_class().instance_shape()
        } else {
            singletons::class_of(self).instance_shape()
        }
    }

    /// By the MRO alone: `__instancecheck__` is not asked.
    #[inline]
    pub fn is_instance_of(&self, class: &Class) -> bool {
        self.class().is_subclass_of(class)
    }
}
