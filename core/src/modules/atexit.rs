//! `atexit`.

use super::ModuleDef;
use crate::object::OwnedArgs;
use crate::prelude::*;
use crate::types::exception::report_unraisable;

pub static MODULE: ModuleDef = ModuleDef {
    name: "atexit",
    doc: "Registers functions to be called when the program ends.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

state!(fn callbacks() -> RefCell<Vec<(Value, OwnedArgs)>> = RefCell::default());

/// Calls each callback once, last first. Any that they register are dropped.
pub fn run_callbacks() -> Outcome {
    spawn(async {
        for (function, args) in callbacks().take().into_iter().rev() {
            if let Err(raised) = call_with(&function, args.as_args()).settled().await {
                report_unraisable(raised.take(), "Exception ignored in atexit callback", Some(&function));
            }
        }
        callbacks().take();
        ready(())
    })
}

struct Atexit;

#[functions]
impl Atexit {
    /// Registers a function and its arguments, and returns the function.
    fn register(args: Args) -> PyResult {
        let Some(function) = args.positional().first() else {
            bail!(TypeError, "register() takes at least 1 argument (0 given)");
        };
        if !ops::is_callable(function) {
            bail!(TypeError, "the first argument must be callable");
        }
        callbacks().borrow_mut().push((function.clone(), args.skip(1).to_owned()));
        Ok(function.clone())
    }

    /// Removes every registration of the function.
    fn unregister(function: &Value) -> PyResult<()> {
        let registered = callbacks().borrow().clone();
        for (other, _) in registered {
            if ops::equal(&other, function)? {
                callbacks().borrow_mut().retain(|(kept, _)| !kept.is(&other));
            }
        }
        Ok(())
    }

    fn _run_exitfuncs() -> Outcome {
        run_callbacks()
    }

    fn _clear() {
        callbacks().take();
    }

    fn _ncallbacks() -> usize {
        callbacks().borrow().len()
    }
}
