//! `_abc`: the registry and the caches behind `abc.ABCMeta`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::ModuleDef;
use crate::heap::weak::WeakPointer;
use crate::prelude::*;
use crate::types::class::is_subclass;
use crate::types::descriptors::is_abstract;
use crate::types::set::{Set, frozenset};

pub static MODULE: ModuleDef = ModuleDef {
    name: "_abc",
    doc: "The registry and the caches behind abstract base classes.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

const COLLECTION: u32 = class_flags::SEQUENCE | class_flags::MAPPING;

/// Classes, held weakly, in order of creation.
#[derive(Default)]
struct WeakClasses(RefCell<BTreeMap<u32, Rc<WeakPointer>>>);

impl WeakClasses {
    fn contains(&self, class: &Value) -> bool {
        let pointers = self.0.borrow();
        class.header().and_then(|header| pointers.get(&header.serial())?.target()).is_some_and(|it| it.is(class))
    }

    fn add(&self, class: &Value) {
        let mut pointers = self.0.borrow_mut();
        if pointers.len().is_power_of_two() {
            pointers.retain(|_, pointer| pointer.target().is_some());
        }
        pointers.extend(class.header().map(|header| (header.serial(), WeakPointer::new(header))));
    }

    fn living(&self) -> Vec<Value> {
        self.0.borrow().values().filter_map(|pointer| pointer.target()).collect()
    }

    fn clear(&self) {
        self.0.take();
    }
}

#[derive(Default, Trace)]
struct Records {
    #[untraced]
    registered: WeakClasses,
    #[untraced]
    accepted: WeakClasses,
    /// True only as of `refused_at`: any registration may overturn it.
    #[untraced]
    refused: WeakClasses,
    refused_at: Cell<u64>,
}

class! { Records { name: "_abc_data", module: "_abc", doc: "What an abstract base class knows of its subclasses." } }

state!(fn registrations() -> Cell<u64> = Cell::new(0));

impl Records {
    fn of(class: &Value) -> PyResult<Ref<Records>> {
        let records = ops::get_attr(class, name!("_abc_impl")).wait()?;
        records.into_ref().map_err(|_| error!(TypeError, "_abc_impl is set to a wrong type"))
    }

    fn verdict(&self, subclass: &Value) -> Option<bool> {
        if self.accepted.contains(subclass) {
            return Some(true);
        }
        if self.refused_at.replace(registrations().get()) != registrations().get() {
            self.refused.clear();
        }
        self.refused.contains(subclass).then_some(false)
    }
}

fn abstract_names(class: &Class) -> PyResult<Ref<Set>> {
    let names = Set::default().into_instance_of(frozenset())?;
    for (name, value) in class.namespace().iter().collect::<Vec<_>>() {
        if is_abstract(&value)? {
            names.add(&name)?;
        }
    }
    for base in class.bases() {
        let Some(inherited) = ops::find_attr(base.value(), name!("__abstractmethods__"))? else { continue };
        for name in ops::collect_now(&inherited)? {
            let value = ops::find_attr(&class.as_value(), crate::types::instance::attribute_name(&name)?)?;
            if is_abstract(&value.into())? {
                names.add(&name)?;
            }
        }
    }
    Ok(names)
}

/// Makes sequence or mapping patterns match a registered class and its subclasses.
fn mark_as_collection(class: &Class, flag: u32) {
    let mut classes = vec![class.to_ref()];
    while let Some(class) = classes.pop() {
        if class.is_heap_type() && class.flags.get() & COLLECTION != flag {
            class.change_flags(COLLECTION, flag);
            classes.extend(class.subclasses());
        }
    }
}

async fn decide(class: &Value, subclass: &Class, records: &Records) -> PyResult<bool> {
    let candidate = subclass.to_value();
    let opinion = call_method(class, name!("__subclasshook__"), &lend([&candidate]))?.await?;
    if let Some(verdict) = opinion.as_bool() {
        return Ok(verdict);
    } else if !opinion.is_not_implemented() {
        bail!(AssertionError, "__subclasshook__ must return either False, True, or NotImplemented");
    } else if class.downcast().is_some_and(|class| subclass.is_subclass_of(class)) {
        return Ok(true);
    }
    let derived = call_method(class, name!("__subclasses__"), &[])?.await?;
    let Some(derived) = derived.downcast::<List>() else { bail!(TypeError, "__subclasses__() must return a list") };
    for other in [records.registered.living(), derived.to_vec()].concat() {
        if is_subclass(&candidate, &other)?.await?.as_bool() == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Abc;

#[functions]
impl Abc {
    /// Finds a new abstract base class's abstract methods, and gives it a registry.
    fn _abc_init(cls: &Class) -> Outcome {
        ops::set_attr(&cls.as_value(), name!("__abstractmethods__"), Some(abstract_names(cls)?.value())).wait()?;
        let declared = cls.get_own(name!("__abc_tpflags__")).and_then(|_| cls.remove_own(name!("__abc_tpflags__")));
        match declared.and_then(|flags| flags.as_small_int()).map_or(0, |flags| flags >> 5 & 3) {
            0 => {}
            1 => cls.change_flags(COLLECTION, class_flags::SEQUENCE),
            2 => cls.change_flags(COLLECTION, class_flags::MAPPING),
            _ => bail!(TypeError, "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING"),
        }
        ops::set_attr(&cls.as_value(), name!("_abc_impl"), Some(&Records::default().into_value())).then(drop)
    }

    /// Makes a class count as a subclass.
    fn _abc_register(cls: &Value, subclass: &Value) -> PyResult {
        let Some(registered) = subclass.downcast::<Type>() else { bail!(TypeError, "Can only register classes") };
        if is_subclass(subclass, cls).wait()?.as_bool() != Some(true) {
            if is_subclass(cls, subclass).wait()?.as_bool() == Some(true) {
                bail!(RuntimeError, "Refusing to create an inheritance cycle");
            }
            Records::of(cls)?.registered.add(subclass);
            registrations().set(registrations().get() + 1);
        }
        match cls.downcast::<Type>().map_or(0, |class| class.flags.get() & COLLECTION) {
            0 => {}
            flag => mark_as_collection(registered, flag),
        }
        Ok(subclass.clone())
    }

    /// isinstance() for an abstract base class.
    fn _abc_instancecheck(cls: &Value, instance: &Value) -> Outcome {
        let (claimed, actual) = (ops::get_attr(instance, name!("__class__")).wait()?, instance.class().to_value());
        match Records::of(cls)?.verdict(&claimed) {
            Some(verdict) if verdict || claimed.is(&actual) => return ready(verdict),
            _ => {}
        }
        let class = cls.clone();
        call_method(cls, name!("__subclasscheck__"), &lend([&claimed])).then(move |verdict| {
            if claimed.is(&actual) || ops::is_true(&verdict)? {
                return ready(verdict);
            }
            call_method(&class, name!("__subclasscheck__"), &[actual])
        })
    }

    /// issubclass() for an abstract base class.
    async fn _abc_subclasscheck(cls: &Value, subclass: &Value) -> PyResult<bool> {
        let Some(candidate) = subclass.downcast() else { bail!(TypeError, "issubclass() arg 1 must be a class") };
        let records = Records::of(cls)?;
        if let Some(verdict) = records.verdict(subclass) {
            return Ok(verdict);
        }
        let verdict = decide(cls, candidate, &records).await?;
        if verdict { &records.accepted } else { &records.refused }.add(subclass);
        Ok(verdict)
    }

    /// Weak references to the registered, accepted and refused classes, and the cache token of the last.
    fn _get_dump(cls: &Value) -> PyResult<Ref<Tuple>> {
        let (records, reference) = (Records::of(cls)?, crate::import::attribute("_weakref", "ref").wait()?);
        let mut parts = Vec::new();
        for classes in [&records.registered, &records.accepted, &records.refused] {
            let references = Set::default().into_object();
            classes.living().into_iter().try_for_each(|class| references.add(&call(&reference, &[class]).wait()?))?;
            parts.push(references.into());
        }
        parts.push(records.refused_at.get().into());
        Ok(Tuple::from_vec(parts))
    }

    /// Forgets the registered classes.
    fn _reset_registry(cls: &Value) -> PyResult<()> {
        Records::of(cls).map(|records| records.registered.clear())
    }

    /// Forgets the results of earlier checks.
    fn _reset_caches(cls: &Value) -> PyResult<()> {
        let records = Records::of(cls)?;
        records.accepted.clear();
        records.refused.clear();
        Ok(())
    }

    /// A number that changes whenever a class is registered with any abstract base class.
    fn get_cache_token() -> u64 {
        registrations().get()
    }
}
