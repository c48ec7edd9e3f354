//! `_operator`: the operators as functions. `operator` itself has the rarely used ones.

use super::ModuleDef;
use crate::ops::ReprGuard;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::sequence;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_operator",
    doc: "Python's operators as functions.",
    functions: &[ARITHMETIC, FUNCTIONS],
    classes: &[Getter::class, attribute_getter],
    ..ModuleDef::DEFAULT
};

macro_rules! operators {
    ($($apply:ident $family:ident: $($name:ident $op:ident)*;)*) => {
        struct Operators;

        #[functions(ARITHMETIC)]
        impl Operators {$($(
            fn $name(a: &Value, b: &Value) -> Outcome {
                ops::$apply($family::$op, a, b)
            }
        )*)*}
    };
}

operators! {
    binary BinaryOp: add Add sub Subtract mul Multiply truediv TrueDivide floordiv FloorDivide r#mod Remainder
        pow Power lshift LeftShift rshift RightShift and_ And or_ Or xor Xor matmul MatrixMultiply;
    inplace BinaryOp: iadd Add isub Subtract imul Multiply itruediv TrueDivide ifloordiv FloorDivide imod Remainder
        ipow Power ilshift LeftShift irshift RightShift iand And ior Or ixor Xor imatmul MatrixMultiply;
    compare CompareOp: lt Less le LessEqual eq Equal ne NotEqual gt Greater ge GreaterEqual;
}

struct Functions;

#[functions]
impl Functions {
    fn neg(a: &Value) -> Outcome {
        ops::unary(UnaryOp::Negative, a)
    }

    fn truth(a: &Value) -> Outcome {
        ops::truth(a)
    }

    fn not_(a: &Value) -> Outcome {
        ops::truth(a).then(|truth| truth.is(&Value::FALSE))
    }

    fn is_(a: &Value, b: &Value) -> bool {
        a.is(b)
    }

    fn is_not(a: &Value, b: &Value) -> bool {
        !a.is(b)
    }

    /// Returns the object as exactly an int, by its __index__.
    fn index(a: &Value) -> PyResult {
        ops::index(a)
    }

    fn contains(a: &Value, b: &Value) -> Outcome {
        ops::contains(a, b)
    }

    fn getitem(a: &Value, b: &Value) -> Outcome {
        ops::get_item(a, b)
    }

    fn setitem(a: &Value, b: &Value, c: &Value) -> Outcome {
        ops::set_item(a, b, c).then(drop)
    }

    fn delitem(a: &Value, b: &Value) -> Outcome {
        ops::del_item(a, b).then(drop)
    }

    /// Returns an estimate of how many items the object has.
    #[signature("obj, default=0, /")]
    fn length_hint(object: &Value, default: Option<i64>) -> PyResult<i64> {
        ops::length_hint(object, default.unwrap_or(0))
    }

    /// Returns a == b, in a time that does not depend on where they differ.
    fn _compare_digest(a: &Value, b: &Value) -> PyResult<bool> {
        let same = |a: &[u8], b: &[u8]| a.len() == b.len() && a.iter().zip(b).fold(0, |bits, (a, b)| bits | a ^ b) == 0;
        if let (Some(a), Some(b)) = (a.downcast::<Str>(), b.downcast::<Str>()) {
            let Some((a, b)) = a.as_ascii().zip(b.as_ascii()) else {
                bail!(TypeError, "comparing strings with non-ASCII characters is not supported");
            };
            return Ok(same(a.as_bytes(), b.as_bytes()));
        } else if Buffer::try_of(a)?.is_none() && Buffer::try_of(b)?.is_none() {
            bail!(
                TypeError,
                "unsupported operand types(s) or combination of types: '{}' and '{}'",
                a.class(),
                b.class()
            );
        }
        Ok(same(&Buffer::of(a)?.bytes(), &Buffer::of(b)?.bytes()))
    }
}

#[derive(Trace)]
struct Getter {
    keys: Ref<Tuple>,
    /// For `attrgetter`, the parts of each dotted name.
    paths: Vec<Vec<Ref<Str>>>,
}

class! {
    Getter { name: "itemgetter", module: "operator", doc: "A callable that gets these items of its argument.", methods: &[METHODS] }
}
class! {
    fn attribute_getter for Getter {
        name: "attrgetter",
        module: "operator",
        doc: "A callable that gets these attributes of its argument.",
        methods: &[METHODS],
    }
}

impl Obj<Getter> {
    /// Gets what the key at `index` names, from step `depth` of its path on.
    fn get(&self, mut object: Value, index: usize, mut depth: usize) -> Outcome {
        let Some(path) = self.paths.get(index) else { return ops::get_item(&object, &self.keys.items()[index]) };
        while let Some(name) = path.get(depth) {
            depth += 1;
            object = match ops::get_attr(&object, name)?.into_ready() {
                Ok(attribute) => attribute,
                Err(pending) => {
                    let this = self.to_ref();
                    return Ok(pending).then(move |attribute| this.get(attribute, index, depth));
                }
            };
        }
        ready(object)
    }
}

#[methods]
impl Obj<Getter> {
    fn __new__(class: &Class, keys: &[Value]) -> PyResult<Ref<Getter>> {
        if keys.is_empty() {
            bail!(TypeError, "{} expected 1 argument, got 0", class.name());
        }
        let mut paths = Vec::new();
        for key in keys.iter().filter(|_| class.is(attribute_getter())) {
            let Some(name) = key.downcast::<Str>() else { bail!(TypeError, "attribute name must be a string") };
            paths.push(name.to_str().split('.').map(|part| Str::new(part).interned()).collect());
        }
        Getter { keys: Tuple::new(keys), paths }.into_instance_of(class)
    }

    fn __call__(&self, obj: Value) -> Outcome {
        if self.keys.len() == 1 {
            return self.get(obj, 0, 0);
        }
        let this = self.to_ref();
        spawn(async move {
            let mut results = Vec::with_capacity(this.keys.len());
            for index in 0..this.keys.len() {
                results.push(this.get(obj.clone(), index, 0)?.await?);
            }
            ready(Tuple::from_vec(results))
        })
    }

    fn __reduce__(&self) -> Value {
        sequence::reduction(self.class().into(), self.keys.items(), None)
    }

    fn __repr__(&self) -> PyResult<String> {
        let Some(_guard) = ReprGuard::enter(&self.as_value()) else { return Ok(format!("{}(...)", self.class())) };
        Ok(match self.keys.items() {
            [key] => format!("{}({})", self.class(), ops::repr_now(key)?),
            _ => format!("{}{}", self.class(), ops::repr_now(self.keys.value())?),
        })
    }
}
