//! `functools.partial`.

use crate::object::OwnedArgs;
use crate::ops::ReprGuard;
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::{dict, sequence};
use crate::value::Lent;

#[derive(Trace)]
pub struct Placeholder;

class! {
    Placeholder {
        name: "_PlaceholderType",
        module: "functools",
        doc: "Keeps a place among the positional arguments of a partial.",
        methods: &[PLACEHOLDER],
    }
}

state!(pub fn placeholder() -> Value = heap::uncounted(|| Placeholder.into_value()));

#[methods(PLACEHOLDER)]
impl Obj<Placeholder> {
    fn __new__(_class: &Class) -> Value {
        placeholder().clone()
    }

    fn __repr__(&self) -> &'static str {
        "Placeholder"
    }

    fn __reduce__(&self) -> &'static str {
        "Placeholder"
    }
}

#[derive(Trace)]
pub struct Partial {
    function: Var,
    positional: Var<Ref<Tuple>>,
    keywords: Var<Ref<Dict>>,
}

class! {
    Partial {
        name: "partial",
        module: "functools",
        doc: "A function with some of its arguments filled in.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
        methods: &[METHODS, super::BINDS, CLASS_GETITEM],
    }
}

fn refuse_trailing_placeholder(arguments: &[Value]) -> PyResult<()> {
    if arguments.last().is_some_and(Value::is_a::<Placeholder>) {
        bail!(TypeError, "trailing Placeholders are not allowed");
    }
    Ok(())
}

impl Partial {
    /// The stored positional arguments with their places filled from `more`, and then the rest of `more`.
    fn merged(&self, more: &[Value]) -> OwnedArgs {
        let (mut args, mut more) = (OwnedArgs::default(), more.iter());
        for stored in self.positional.get().items() {
            args.values.push(if stored.is_a::<Placeholder>() { more.next().unwrap_or(stored) } else { stored }.clone());
        }
        args.values.extend(more.cloned());
        args
    }
}

#[methods]
impl Obj<Partial> {
    #[signature("func, /, *args, **keywords")]
    fn __new__(class: &Class, args: Args) -> PyResult<Ref<Partial>> {
        let [function, given @ ..] = args.positional() else {
            bail!(TypeError, "type 'partial' takes at least one argument")
        };
        if !ops::is_callable(function) {
            bail!(TypeError, "the first argument must be callable");
        }
        refuse_trailing_placeholder(given)?;
        let inner = function.downcast::<Partial>().filter(|inner| {
            inner.class().shares_slot(Partial::class(), Slot::Call)
                && inner.header().dict().is_none_or(|dict| dict.is_empty())
        });
        let (function, positional, keywords) = match inner {
            Some(inner) => {
                (inner.function.get(), Tuple::new(&inner.merged(given).values), inner.keywords.get().duplicate())
            }
            None => (function.clone(), Tuple::new(given), Dict::default()),
        };
        for (name, value) in args.keywords() {
            if value.is_a::<Placeholder>() {
                bail!(TypeError, "Placeholder cannot be passed as a keyword argument");
            }
            keywords.set(name.value(), value.clone())?;
        }
        let (function, positional, keywords) =
            (Var::new(function), Var::new(positional), Var::new(keywords.into_object()));
        Partial { function, positional, keywords }.into_instance_of(class)
    }

    fn __call__(&self, args: Args) -> Outcome {
        let stored = self.positional.get();
        let places = stored.items().iter().filter(|stored| stored.is_a::<Placeholder>()).count();
        if places == 0 && self.keywords.get().is_empty() {
            let value = |at: usize| stored.items().get(at).unwrap_or_else(|| &args.values[at - stored.len()]).into();
            let call = |values: &[Value]| call_with(&self.function.get(), Args { values, names: args.names });
            return Lent::side_by_side(stored.len() + args.values.len(), value, call);
        }
        let given = args.positional().len();
        if given < places {
            bail!(TypeError, "missing positional arguments in 'partial' call; expected at least {places}, got {given}");
        }
        let mut all = self.merged(args.positional());
        for (name, value) in self.keywords.get().iter() {
            let Ok(name) = name.into_ref::<Str>() else { bail!(TypeError, "keywords must be strings") };
            let value = args.keyword(&name).cloned().unwrap_or(value);
            all.push_keyword(name, value);
        }
        for (name, value) in args.keywords() {
            if all.as_args().keyword(name).is_none() {
                all.push_keyword(name.clone(), value.clone());
            }
        }
        call_with(&self.function.get(), all.as_args())
    }

    #[getter]
    fn func(&self) -> Value {
        self.function.get()
    }

    #[getter]
    fn args(&self) -> Ref<Tuple> {
        self.positional.get()
    }

    #[getter]
    fn keywords(&self) -> Ref<Dict> {
        self.keywords.get()
    }

    fn __reduce__(&self) -> Value {
        let attributes = self.header().dict().filter(|dict| !dict.is_empty());
        let state = Tuple::new(&[self.func(), self.args().into(), self.keywords().into(), attributes.into()]);
        sequence::reduction(self.class().into(), &[self.func()], Some(state.into()))
    }

    fn __setstate__(&self, state: &Value) -> PyResult<()> {
        let invalid = || error!(TypeError, "invalid partial state");
        let Some([function, positional, keywords, attributes]) = state.downcast::<Tuple>().map(Obj::items) else {
            return Err(invalid());
        };
        let positional = positional.downcast::<Tuple>().ok_or_else(invalid)?;
        if !ops::is_callable(function) || ![keywords, attributes].iter().all(|it| it.is_none() || it.is_a::<Dict>()) {
            return Err(invalid());
        }
        refuse_trailing_placeholder(positional.items())?;
        let copy = keywords.exact().map_or_else(Dict::new, Obj::to_ref);
        if !keywords.is_none() && !keywords.is(copy.value()) {
            dict::merge(&copy, keywords, None)?;
        }
        self.function.set(function.clone());
        self.positional.set(if positional.is_exact() { positional.to_ref() } else { Tuple::new(positional.items()) });
        self.keywords.set(copy);
        self.header().replace_dict(attributes.downcast().map_or_else(Dict::new, Obj::to_ref));
        Ok(())
    }

    fn __repr__(&self) -> PyResult {
        let Some(_guard) = ReprGuard::enter(&self.as_value()) else { return Ok("...".into()) };
        let of_class = |name| ops::str_now(&ops::get_attr(&self.class().as_value(), name).wait()?);
        let (mut out, positional, keywords) = (StrBuilder::new(), self.args(), self.keywords().duplicate());
        write!(
            out,
            "{}.{}({}",
            of_class(name!("__module__"))?,
            of_class(name!("__qualname__"))?,
            ops::repr_now(&self.func())?
        );
        for argument in positional.items() {
            write!(out, ", {}", ops::repr_now(argument)?);
        }
        for (name, value) in keywords.iter() {
            write!(out, ", {}={}", ops::str_now(&name)?, ops::repr_now(&value)?);
        }
        out.push(')');
        Ok(out.into())
    }
}
