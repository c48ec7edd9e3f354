//! The method resolution order, and assigning `__bases__`.

use std::rc::Rc;

use super::layout;
use crate::heap::weak::WeakPointer;
use crate::prelude::*;

/// The C3 linearisation.
pub(super) fn linearize(class: &Class) -> PyResult<Vec<Ref<Type>>> {
    let (bases, mut order) = (class.bases(), vec![class.to_ref()]);
    if let [base] = &bases[..] {
        order.extend(base.mro());
        return Ok(order);
    }
    for (index, base) in bases.iter().enumerate() {
        if bases[index + 1..].iter().any(|other| other.is(base)) {
            bail!(TypeError, "duplicate base class {}", base.name());
        }
    }
    let lists: Vec<Vec<Ref<Type>>> = bases.iter().map(|base| base.mro()).chain([bases.clone()]).collect();
    let mut rests: Vec<&[Ref<Type>]> = lists.iter().map(Vec::as_slice).collect();
    loop {
        runtime::poll()?;
        rests.retain(|rest| !rest.is_empty());
        let is_in_a_tail = |class: &Class| rests.iter().any(|rest| rest[1..].iter().any(|later| later.is(class)));
        let Some(next) = rests.iter().map(|rest| &rest[0]).find(|head| !is_in_a_tail(head)) else { break };
        rests.iter_mut().filter(|rest| rest[0].is(next)).for_each(|rest| *rest = &rest[1..]);
        order.push(next.clone());
    }
    if rests.is_empty() {
        return Ok(order);
    }
    let mut names = String::new();
    for (index, rest) in rests.iter().enumerate() {
        if !rests[..index].iter().any(|earlier| earlier[0].is(&rest[0])) {
            names += if index == 0 { " " } else { ", " };
            names += &rest[0].name();
        }
    }
    bail!(TypeError, "Cannot create a consistent method resolution order (MRO) for bases{names}")
}

state!(fn irregular() -> RefCell<Vec<Rc<WeakPointer>>> = RefCell::default());

/// The classes whose `mro()` named a class that they do not derive from. No list of subclasses leads to them,
/// so their caches are dropped whenever any class changes.
pub fn with_foreign_ancestors() -> Vec<Ref<Type>> {
    irregular().borrow().iter().filter_map(|pointer| pointer.target()?.into_ref().ok()).collect()
}

fn ask_metaclass(class: &Class, method: &Value) -> PyResult<Vec<Ref<Type>>> {
    let mut order = Vec::new();
    for item in ops::collect_now(&ops::call_slot(method, &[class.into()]).wait()?)? {
        let Some(ancestor) = item.downcast::<Type>() else {
            bail!(TypeError, "mro() returned a non-class ('{}')", item.class());
        };
        if !layout::suits(class, ancestor) {
            bail!(TypeError, "mro() returned base with unsuitable layout ('{ancestor}')");
        }
        order.push(ancestor.to_ref());
    }
    if order.is_empty() {
        bail!(TypeError, "type MRO must not be empty");
    }
    let is_related = |other: &Class| other.is(class) || class.bases().iter().any(|base| base.is_subclass_of(other));
    if !order.iter().all(|ancestor| is_related(ancestor)) {
        let mut irregular = irregular().borrow_mut();
        irregular.retain(|pointer| pointer.target().is_some_and(|other| !other.is(&class.as_value())));
        irregular.push(WeakPointer::new(class.header()));
    }
    Ok(order)
}

/// Works out the class's MRO and installs it.
pub(super) fn update(class: &Class) -> PyResult<()> {
    let method = class.class().lookup(name!("mro"));
    let standard = Type::class().lookup(name!("mro")).unwrap_or_default();
    class.set_mro(match method {
        Some(method) if !method.is(&standard) => ask_metaclass(class, &method)?,
        _ => linearize(class)?,
    });
    Ok(())
}

type Replaced = Vec<(Ref<Type>, Vec<Ref<Type>>)>;

fn update_hierarchy(class: &Class, replaced: &mut Replaced) -> PyResult<()> {
    let _nesting = Nesting::enter(" while assigning __bases__")?;
    replaced.push((class.to_ref(), class.mro()));
    update(class)?;
    class.subclasses().iter().try_for_each(|subclass| update_hierarchy(subclass, replaced))
}

pub(super) fn assign_bases(class: &Class, value: &Value) -> PyResult<()> {
    let Some(tuple) = value.downcast::<Tuple>() else {
        bail!(TypeError, "can only assign tuple to {class}.__bases__, not {}", value.class());
    };
    if tuple.is_empty() {
        bail!(TypeError, "can only assign non-empty tuple to {class}.__bases__, not ()");
    }
    let mut bases = Vec::new();
    for item in tuple.items() {
        let Some(base) = item.downcast::<Type>() else {
            bail!(TypeError, "{class}.__bases__ must be tuple of classes, not '{}'", item.class());
        };
        if base.is_subclass_of(class) || layout::extends(base, class) {
            bail!(TypeError, "a __bases__ item causes an inheritance cycle");
        }
        bases.push(base.to_ref());
    }
    let (base, old_bases) = (layout::best_base(tuple.items())?, class.bases());
    class.base.get().map_or(Ok(()), |old| layout::check_alike(&old, &base, "__bases__"))?;
    let old_base = class.base.replace(Some(base));
    class.set_bases(bases);
    let mut replaced = Replaced::new();
    update_hierarchy(class, &mut replaced).inspect_err(|_| {
        class.base.set(old_base);
        class.set_bases(old_bases);
        replaced.into_iter().rev().for_each(|(class, order)| class.set_mro(order));
    })
}
