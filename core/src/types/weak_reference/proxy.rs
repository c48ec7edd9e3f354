//! `weakref.proxy`: every operation is passed on to the object, while that lives.

use super::WeakReference;
use crate::prelude::*;

class! {
    pub fn proxy for WeakReference {
        name: "ProxyType",
        module: "weakref",
        flags: class_flags::UNHASHABLE,
        methods: &[METHODS, OPERATORS],
    }
}

class! {
    pub fn callable_proxy for WeakReference {
        name: "CallableProxyType",
        module: "weakref",
        flags: class_flags::UNHASHABLE,
        methods: &[METHODS, OPERATORS, CALLING],
    }
}

/// The object behind a proxy, or any other value as it is.
fn behind(value: &Value) -> PyResult {
    let is_proxy = value.class().is(proxy()) || value.class().is(callable_proxy());
    match value.downcast::<WeakReference>().filter(|_| is_proxy) {
        Some(proxy) => {
            proxy.target().ok_or_else(|| error!(ReferenceError, "weakly-referenced object no longer exists"))
        }
        None => Ok(value.clone()),
    }
}

#[inline(never)]
fn apply<Op>(operation: fn(Op, &Value, &Value) -> Outcome, op: Op, left: &Value, right: &Value) -> Outcome {
    operation(op, &behind(left)?, &behind(right)?)
}

fn apply_builtin(name: &Obj<Str>, this: &Value) -> Outcome {
    call(&crate::modules::builtins::namespace().get_str(name).unwrap_or_default(), &[behind(this)?])
}

struct Proxy;

macro_rules! operators {
    ($($op:ident $plain:ident $reflected:ident $inplace:ident)*; $($comparison:ident $method:ident)*) => {
        #[methods(OPERATORS)]
        impl Proxy {
            $(fn $plain(this: &Value, other: &Value) -> Outcome {
                apply(ops::binary, BinaryOp::$op, this, other)
            }

            fn $reflected(this: &Value, other: &Value) -> Outcome {
                apply(ops::binary, BinaryOp::$op, other, this)
            }

            fn $inplace(this: &Value, other: &Value) -> Outcome {
                apply(ops::inplace, BinaryOp::$op, this, other)
            })*

            $(fn $method(this: &Value, other: &Value) -> Outcome {
                apply(ops::compare, CompareOp::$comparison, this, other)
            })*
        }
    };
}

operators! {
    Add __add__ __radd__ __iadd__
    Subtract __sub__ __rsub__ __isub__
    Multiply __mul__ __rmul__ __imul__
    TrueDivide __truediv__ __rtruediv__ __itruediv__
    FloorDivide __floordiv__ __rfloordiv__ __ifloordiv__
    Remainder __mod__ __rmod__ __imod__
    Power __pow__ __rpow__ __ipow__
    LeftShift __lshift__ __rlshift__ __ilshift__
    RightShift __rshift__ __rrshift__ __irshift__
    And __and__ __rand__ __iand__
    Or __or__ __ror__ __ior__
    Xor __xor__ __rxor__ __ixor__
    MatrixMultiply __matmul__ __rmatmul__ __imatmul__;
    Less __lt__ LessEqual __le__ Equal __eq__ NotEqual __ne__ Greater __gt__ GreaterEqual __ge__
}

#[methods(CALLING)]
impl Proxy {
    fn __call__(this: &Value, args: Args) -> Outcome {
        call_with(&behind(this)?, args)
    }
}

#[methods]
impl Proxy {
    fn __repr__(this: &Obj<WeakReference>) -> String {
        this.describe("weakproxy", false)
    }

    fn __str__(this: &Value) -> Outcome {
        ops::str(&behind(this)?)
    }

    fn __getattribute__(this: &Value, name: &Obj<Str>) -> Outcome {
        ops::get_attr(&behind(this)?, name)
    }

    fn __setattr__(this: &Value, name: &Obj<Str>, value: &Value) -> Outcome {
        ops::set_attr(&behind(this)?, name, Some(value))
    }

    fn __delattr__(this: &Value, name: &Obj<Str>) -> Outcome {
        ops::set_attr(&behind(this)?, name, None)
    }

    fn __bool__(this: &Value) -> Outcome {
        ops::truth(&behind(this)?)
    }

    fn __len__(this: &Value) -> Outcome {
        ops::len(&behind(this)?)
    }

    fn __getitem__(this: &Value, key: &Value) -> Outcome {
        ops::get_item(&behind(this)?, key)
    }

    fn __setitem__(this: &Value, key: &Value, value: &Value) -> Outcome {
        ops::set_item(&behind(this)?, key, value)
    }

    fn __delitem__(this: &Value, key: &Value) -> Outcome {
        ops::del_item(&behind(this)?, key)
    }

    fn __contains__(this: &Value, item: &Value) -> Outcome {
        ops::contains(&behind(this)?, item)
    }

    fn __iter__(this: &Value) -> Outcome {
        ops::iter(&behind(this)?)
    }

    fn __next__(this: &Value) -> Outcome {
        let target = behind(this)?;
        if !target.class().has_slot(Slot::Next) {
            bail!(TypeError, "Weakref proxy referenced a non-iterator '{}' object", target.class());
        }
        ops::next_raw(&target)
    }

    fn __reversed__(this: &Value) -> Outcome {
        call_method(&behind(this)?, name!("__reversed__"), &[])
    }

    fn __bytes__(this: &Value) -> Outcome {
        call_method(&behind(this)?, name!("__bytes__"), &[])
    }

    fn __neg__(this: &Value) -> Outcome {
        ops::unary(UnaryOp::Negative, &behind(this)?)
    }

    fn __pos__(this: &Value) -> Outcome {
        ops::unary(UnaryOp::Positive, &behind(this)?)
    }

    fn __invert__(this: &Value) -> Outcome {
        ops::unary(UnaryOp::Invert, &behind(this)?)
    }

    fn __divmod__(this: &Value, other: &Value) -> Outcome {
        ops::div_mod(&behind(this)?, &behind(other)?)
    }

    fn __rdivmod__(this: &Value, other: &Value) -> Outcome {
        ops::div_mod(&behind(other)?, &behind(this)?)
    }

    fn __index__(this: &Value) -> PyResult {
        ops::index(&behind(this)?)
    }

    fn __abs__(this: &Value) -> Outcome {
        apply_builtin(name!("abs"), this)
    }

    fn __int__(this: &Value) -> Outcome {
        apply_builtin(name!("int"), this)
    }

    fn __float__(this: &Value) -> Outcome {
        apply_builtin(name!("float"), this)
    }
}
