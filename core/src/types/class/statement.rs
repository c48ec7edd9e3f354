//! The `class` statement.

use super::create::winning_metaclass;
use crate::object::OwnedArgs;
use crate::prelude::*;
use crate::types::cell::ClosureCell;
use crate::vm::{Function, run_code};

/// The bases with `__mro_entries__` applied, or `None` if none of them has it.
fn resolve_bases(original: &Obj<Tuple>) -> PyResult<Option<Ref<Tuple>>> {
    let (mut bases, mut changed) = (Vec::new(), false);
    for base in original.items() {
        let hook = if base.is_a::<Type>() { None } else { ops::find_attr(base, name!("__mro_entries__"))? };
        let Some(hook) = hook else {
            bases.push(base.clone());
            continue;
        };
        let Ok(entries) = call(&hook, &[original.into()]).wait()?.into_ref::<Tuple>() else {
            bail!(TypeError, "__mro_entries__ must return a tuple");
        };
        bases.extend_from_slice(entries.items());
        changed = true;
    }
    Ok(changed.then(|| Tuple::from_vec(bases)))
}

fn call_with_keywords(callable: &Value, positional: &[Value], keywords: Args) -> Outcome {
    let mut args = Args::new(positional).to_owned();
    for (name, value) in keywords.keywords().filter(|(name, _)| !name.equals(name!("metaclass"))) {
        OwnedArgs::push_keyword(&mut args, name.clone(), value.clone());
    }
    call_with(callable, args.as_args())
}

/// `super()` works only if the metaclass passed the `__class__` cell on to `type.__new__`.
fn check_class_cell(cell: &Value, name: &Value, class: &Value) -> PyResult<()> {
    let Some(cell) = cell.downcast::<ClosureCell>().filter(|_| class.is_a::<Type>()) else { return Ok(()) };
    let content = cell.0.get();
    if content.as_ref().is_some_and(|content| content.is(class)) {
        return Ok(());
    }
    let (name, class) = (ops::repr_now(name)?, ops::repr_now(class)?);
    match content {
        Some(other) => bail!(TypeError, "__class__ set to {} defining {name} as {class}", ops::repr_now(&other)?),
        None => bail!(
            RuntimeError,
            "__class__ not set defining {name} as {class}. Was __classcell__ propagated to type.__new__?"
        ),
    }
}

struct Statement;

#[functions]
impl Statement {
    /// Runs a class statement: the function is the body, and the rest is its heading.
    async fn __build_class__(args: Args<'_>) -> PyResult {
        let [body, name, original @ ..] = args.positional() else {
            bail!(TypeError, "__build_class__: not enough arguments");
        };
        let Some(body) = body.downcast::<Function>() else {
            bail!(TypeError, "__build_class__: func must be a function")
        };
        if !name.is_a::<Str>() {
            bail!(TypeError, "__build_class__: name is not a string");
        }
        let original = Tuple::new(original);
        let bases = resolve_bases(&original)?.unwrap_or_else(|| original.clone());
        let mut metaclass = match args.keyword(name!("metaclass")) {
            Some(metaclass) => metaclass.clone(),
            None => bases.items().first().map_or(Type::class(), Value::class).into(),
        };
        if let Some(class) = metaclass.downcast::<Type>() {
            metaclass = winning_metaclass(class, bases.items())?.into();
        }

        let prepare = ops::find_attr(&metaclass, name!("__prepare__"))?;
        let namespace = match prepare {
            Some(prepare) => call_with_keywords(&prepare, &[name.clone(), bases.to_value()], args)?.await?,
            None => Dict::new().into(),
        };
        if !namespace.class().has_slot(Slot::GetItem) {
            let owner = metaclass.downcast::<Type>().map_or("<metaclass>".into(), Obj::to_string);
            bail!(TypeError, "{owner}.__prepare__() must return a mapping, not {}", namespace.class());
        }
        let cell = run_code(&body.code(), &body.globals, Some(namespace.clone()), body.closure.clone())?.await?;
        if !bases.is(&original) {
            ops::set_item(&namespace, &name!("__orig_bases__").as_value(), original.value())?.await?;
        }
        let class = call_with_keywords(&metaclass, &[name.clone(), bases.into(), namespace], args)?.await?;
        check_class_cell(&cell, name, &class).map(|()| class)
    }
}
