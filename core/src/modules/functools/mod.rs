//! `_functools`.

mod cache;
mod partial;

use super::ModuleDef;
use crate::prelude::*;
use crate::types::method::BoundMethod;
use crate::types::operators::comparison_methods;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_functools",
    doc: "Tools that work on functions.",
    functions: &[FUNCTIONS],
    classes: &[partial::Partial::class, partial::Placeholder::class, cache::Cache::class],
    populate: Some(|globals| {
        globals.define("Placeholder", partial::placeholder());
        Ok(())
    }),
};

struct Functions;

#[functions]
impl Functions {
    /// Combines the items from left to right with a function of two arguments.
    #[signature("function, iterable, /, initial=...")]
    async fn reduce(function: &Value, iterable: &Value, mut total: Option<Value>) -> PyResult {
        if !ops::is_iterable(iterable) {
            bail!(TypeError, "reduce() arg 2 must support iteration");
        }
        let mut items = Items::of(iterable).await?;
        while let Some(item) = items.next().await? {
            total = Some(match total {
                Some(total) => {
                    let flow = call(function, &[total, item])?;
                    flow.await?
                }
                None => item,
            });
        }
        total.ok_or_else(|| error!(TypeError, "reduce() of empty iterable with no initial value"))
    }

    /// Turns a function that compares two items into a key function.
    #[signature("mycmp")]
    fn cmp_to_key(function: Value) -> Value {
        Key { function, object: None }.into_value()
    }
}

struct LikeFunction;

#[methods(BINDS)]
impl LikeFunction {
    fn __get__(this: Value, instance: Value, _owner: Option<&Value>) -> Value {
        if instance.is_none() { this } else { BoundMethod::new(this, instance).into() }
    }
}

#[derive(Trace)]
struct Key {
    function: Value,
    object: Option<Value>,
}

class! { Key { name: "KeyWrapper", module: "functools", flags: class_flags::UNHASHABLE, methods: &[METHODS, COMPARISONS] } }

comparison_methods!(COMPARISONS for Comparisons by compare);

fn compare(op: CompareOp, left: &Value, right: &Value) -> Outcome {
    let (Some(left), Some(right)) = (left.downcast::<Key>(), right.downcast::<Key>()) else {
        bail!(TypeError, "other argument must be K instance");
    };
    let (Some(first), Some(second)) = (&left.object, &right.object) else { bail!(AttributeError, "object") };
    call(&left.function, &lend([first, second])).then(move |order| ops::compare(op, &order, &0.into()))
}

#[methods]
impl Obj<Key> {
    #[signature("obj")]
    fn __call__(&self, object: Value) -> Value {
        Key { function: self.function.clone(), object: Some(object) }.into_value()
    }

    #[getter]
    fn obj(&self) -> Option<Value> {
        self.object.clone()
    }

    #[getter]
    fn __text_signature__(&self) -> &'static str {
        "(obj)"
    }
}
