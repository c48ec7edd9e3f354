//! Declares a family of special methods that all go to one function.

/// Each operator is listed with its method and its reflected method. `$apply` gets the operator and then
/// the operands in the order that they were written.
macro_rules! operator_methods {
    ($table:ident for $owner:ident by $apply:path: $($op:ident $forward:ident $reflected:ident)*) => {
        struct $owner;

        #[methods($table)]
        impl $owner {$(
            fn $forward(this: &Value, value: &Value) -> Outcome {
                $apply(BinaryOp::$op, this, value)
            }

            fn $reflected(this: &Value, value: &Value) -> Outcome {
                $apply(BinaryOp::$op, value, this)
            }
        )*}
    };
}

/// All six comparisons. `$compare` gets the operator, the receiver and the other operand.
macro_rules! comparison_methods {
    ($table:ident for $owner:ident by $compare:path) => {
        $crate::types::operators::comparison_methods!($table for $owner by $compare:
            Less __lt__ LessEqual __le__ Equal __eq__ NotEqual __ne__ Greater __gt__ GreaterEqual __ge__);
    };
    ($table:ident for $owner:ident by $compare:path: $($op:ident $method:ident)*) => {
        struct $owner;

        #[methods($table)]
        impl $owner {$(
            fn $method(this: &Value, value: &Value) -> Outcome {
                $compare(CompareOp::$op, this, value)
            }
        )*}
    };
}

pub(crate) use {comparison_methods, operator_methods};
