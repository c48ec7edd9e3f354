//! `itertools`.

/// Declares one of the module's classes, which can all be subclassed.
macro_rules! tool {
    ($payload:ident $name:literal $doc:literal $($table:ident)*) => {
        class! {
            $payload {
                name: $name,
                module: "itertools",
                doc: $doc,
                flags: class_flags::SUBCLASSABLE,
                methods: &[$($table,)* crate::types::iterators::SELF_ITERABLE],
            }
        }
    };
    ($function:ident for $payload:ident $doc:literal $($table:ident)*) => {
        class! {
            pub fn $function for $payload {
                name: stringify!($function),
                module: "itertools",
                doc: $doc,
                flags: class_flags::SUBCLASSABLE,
                methods: &[$($table,)* crate::types::iterators::SELF_ITERABLE],
            }
        }
    };
}

mod combinatoric;
mod combining;
mod endless;
mod grouping;
mod selecting;

use super::ModuleDef;
use crate::prelude::*;
use crate::types::iterators::{advance, item_or_end};

pub static MODULE: ModuleDef = ModuleDef {
    name: "itertools",
    doc: "Building blocks for iterators.",
    functions: &[grouping::FUNCTIONS],
    classes: &[
        combining::Accumulate::class,
        grouping::Batched::class,
        combining::Chain::class,
        combinatoric::combinations,
        combinatoric::combinations_with_replacement,
        selecting::Compress::class,
        endless::Count::class,
        endless::Cycle::class,
        selecting::dropwhile,
        selecting::filterfalse,
        grouping::GroupBy::class,
        selecting::Slice::class,
        grouping::Pairwise::class,
        combinatoric::permutations,
        combinatoric::Arrangements::class,
        endless::Repeat::class,
        combining::StarMap::class,
        selecting::Sieve::class,
        combining::ZipLongest::class,
        grouping::Group::class,
        grouping::Tee::class,
    ],
    ..ModuleDef::DEFAULT
};

/// Carries on with the next item, or with `None` at the end.
#[inline]
fn pull(iterator: &Value, next: impl FnOnce(Option<Value>) -> Outcome + 'static) -> Outcome {
    advance(iterator).after(|result| next(item_or_end(result)?))
}

fn end() -> Outcome {
    ready(Value::EXHAUSTED)
}

/// Refuses keywords, unless a subclass has an `__init__` that may want them.
fn positional<'a>(class: &Class, base: &Class, args: Args<'a>) -> PyResult<&'a [Value]> {
    if class.shares_slot(base, Slot::Init) { args.no_keywords(&base.name()) } else { Ok(args.positional()) }
}
