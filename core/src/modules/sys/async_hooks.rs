//! The hooks through which an event loop learns of async generators and coroutines.

use crate::prelude::*;
use crate::struct_sequence;
use crate::types::generator::{hooks, origin_depth};

struct_sequence! { fn asyncgen_hooks = "builtins" "asyncgen_hooks", ["firstiter", "finalizer"] }

struct Functions;

#[functions]
impl Functions {
    /// Returns how many frames a new coroutine records in cr_origin.
    fn get_coroutine_origin_tracking_depth() -> u32 {
        origin_depth().get()
    }

    /// Sets how many frames a new coroutine records in cr_origin.
    #[signature("depth")]
    fn set_coroutine_origin_tracking_depth(depth: i64) -> PyResult<()> {
        u32::try_from(depth)
            .map(|depth| origin_depth().set(depth))
            .map_err(|_| error!(ValueError, "depth must be >= 0"))
    }

    /// Returns the functions that are called when an async generator is first used and when it is dropped.
    fn get_asyncgen_hooks() -> PyResult {
        let current = [hooks().first_iteration.get(), hooks().finalizer.get()];
        crate::types::struct_sequence::new(asyncgen_hooks(), &current)
    }

    /// Sets the functions that are called when an async generator is first used and when it is dropped.
    #[signature("firstiter=..., finalizer=...")]
    fn set_asyncgen_hooks(firstiter: Option<&Value>, finalizer: Option<&Value>) -> PyResult<()> {
        let changes =
            [("finalizer", finalizer, &hooks().finalizer), ("firstiter", firstiter, &hooks().first_iteration)];
        for (name, hook, _) in changes {
            if let Some(hook) = hook.filter(|hook| !hook.is_none() && !ops::is_callable(hook)) {
                bail!(TypeError, "callable {name} expected, got {}", hook.class());
            }
        }
        for (_, hook, place) in changes {
            place.set(hook.map_or_else(|| place.get(), Value::clone));
        }
        Ok(())
    }
}
