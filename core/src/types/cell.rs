//! The cells through which closures share variables.

use super::instance::Address;
use crate::prelude::*;

/// Holds `None` while the variable is unbound.
#[derive(Default, Trace)]
pub struct ClosureCell(pub Var<Option<Value>>);

class! {
    ClosureCell as Cell {
        name: "cell",
        doc: "Holds a variable that a function shares with the functions inside it.",
        flags: class_flags::UNHASHABLE,
        methods: &[METHODS],
    }
}

impl ClosureCell {
    /// Cells compare by their contents, and an empty one comes first.
    fn compare(&self, op: CompareOp, other: &Value) -> Outcome {
        let Some(other) = other.downcast::<ClosureCell>() else { return ready(Value::NOT_IMPLEMENTED) };
        match (self.0.get(), other.0.get()) {
            (Some(left), Some(right)) => ops::compare(op, &left, &right),
            (left, right) => ready(ops::ordering_satisfies(left.is_some().cmp(&right.is_some()), op)),
        }
    }
}

#[methods]
impl Obj<ClosureCell> {
    fn __new__(_class: &Value, contents: Option<Value>) -> Value {
        ClosureCell(Var::new(contents)).into_value()
    }

    fn __repr__(&self) -> String {
        let address = Address(&self.as_value()).to_string();
        match self.0.get() {
            Some(value) => format!("<cell at {address}: {} object at {}>", value.class(), Address(&value)),
            None => format!("<cell at {address}: empty>"),
        }
    }

    fn __eq__(&self, value: &Value) -> Outcome {
        self.compare(CompareOp::Equal, value)
    }

    fn __lt__(&self, value: &Value) -> Outcome {
        self.compare(CompareOp::Less, value)
    }

    fn __le__(&self, value: &Value) -> Outcome {
        self.compare(CompareOp::LessEqual, value)
    }

    fn __gt__(&self, value: &Value) -> Outcome {
        self.compare(CompareOp::Greater, value)
    }

    fn __ge__(&self, value: &Value) -> Outcome {
        self.compare(CompareOp::GreaterEqual, value)
    }

    #[getter]
    fn cell_contents(&self) -> PyResult {
        self.0.get().ok_or_else(|| error!(ValueError, "Cell is empty"))
    }

    #[setter]
    fn set_cell_contents(&self, value: Option<Value>) {
        self.0.set(value);
    }
}
