//! `types.GenericAlias`, as in `list[int]`.

use super::instance::{attribute_name, equality};
use super::singletons::Singleton;
use crate::import;
use crate::object::attribute::{find_in_instance, required};
use crate::prelude::*;

#[derive(Trace)]
pub struct GenericAlias {
    origin: Value,
    arguments: Ref<Tuple>,
    /// As in `*tuple[int]`.
    starred: bool,
}

class! {
    GenericAlias {
        name: "GenericAlias",
        module: "types",
        doc: "A class together with type arguments, as in list[int].",
        flags: class_flags::SUBCLASSABLE | class_flags::WEAK_REFERABLE,
        methods: &[METHODS, super::union::OPERATORS],
    }
}

/// The attributes that do not come from the origin.
const OWN_ATTRIBUTES: &str = "__class__ __bases__ __origin__ __args__ __unpacked__ __parameters__ \
    __typing_unpacked_tuple_args__ __mro_entries__ __reduce_ex__ __reduce__ __copy__ __deepcopy__";

pub fn new(origin: &Value, arguments: &Value) -> PyResult {
    Ok(GenericAlias { origin: origin.clone(), arguments: as_tuple(arguments), starred: false }.into_value())
}

pub(super) fn as_tuple(subscript: &Value) -> Ref<Tuple> {
    subscript.downcast().map_or_else(|| Tuple::new(&lend([subscript])), Obj::to_ref)
}

/// How a type is written inside another.
fn describe(value: &Value) -> PyResult<String> {
    let _nesting = Nesting::enter(" while getting the repr of an object")?;
    let find = |name| ops::find_attr(value, name);
    if value.is(&Value::ELLIPSIS) {
        return Ok("...".into());
    } else if value.is(&Singleton::class().as_value()) {
        return Ok("None".into());
    } else if let Some(list) = value.exact::<List>() {
        return Ok(format!("[{}]", describe_all(&list.to_vec(), ", ")?));
    } else if (find(name!("__origin__"))?.is_none() || find(name!("__args__"))?.is_none())
        && let Some(name) = find(name!("__qualname__"))?
        && let Some(module) = find(name!("__module__"))?.and_then(Value::unless_none)
    {
        let (module, name) = (ops::str_now(&module)?, ops::str_now(&name)?);
        return Ok(if module.equals_ascii("builtins") { name.to_string() } else { format!("{module}.{name}") });
    }
    Ok(ops::repr_now(value)?.to_string())
}

pub(super) fn describe_all(values: &[Value], separator: &str) -> PyResult<String> {
    Ok(values.iter().map(describe).collect::<PyResult<Vec<_>>>()?.join(separator))
}

/// The type variables among the arguments, at any depth, each once.
pub(super) fn parameters_in(arguments: &[Value]) -> PyResult<Ref<Tuple>> {
    let _nesting = Nesting::enter(" while collecting type parameters")?;
    let mut parameters = Vec::<Value>::new();
    for argument in arguments.iter().filter(|argument| !argument.is_a::<Type>()) {
        let found = if ops::find_attr(argument, name!("__typing_subst__"))?.is_some() {
            Tuple::new(&lend([argument]))
        } else if let Some(inner) = ops::find_attr(argument, name!("__parameters__"))? {
            inner.into_ref().unwrap_or_else(|_| Tuple::empty())
        } else if argument.is_a::<Tuple>() || argument.is_a::<List>() {
            parameters_in(&ops::collect_now(argument)?)?
        } else {
            continue;
        };
        for parameter in found.items() {
            if !parameters.iter().any(|known| known.is(parameter)) {
                parameters.push(parameter.clone());
            }
        }
    }
    Ok(Tuple::from_vec(parameters))
}

/// The arguments of `alias[subscript]`.
pub(super) fn substitute(alias: &Value, arguments: &Obj<Tuple>, subscript: &Value) -> PyResult<Ref<Tuple>> {
    let parameters = parameters_in(arguments.items())?;
    if parameters.is_empty() {
        bail!(TypeError, "{} is not a generic class", ops::repr_now(alias)?);
    }
    let substitute = import::attribute("_typing", "_substitute").wait()?;
    Ok(as_tuple(&call(&substitute, &lend([alias, &arguments.as_value(), parameters.value(), subscript])).wait()?))
}

#[methods]
impl Obj<GenericAlias> {
    fn __new__(class: &Class, origin: Value, args: &Value) -> PyResult<Ref<GenericAlias>> {
        GenericAlias { origin, arguments: as_tuple(args), starred: false }.into_instance_of(class)
    }

    fn __repr__(&self) -> PyResult<String> {
        let arguments =
            if self.arguments.is_empty() { "()".into() } else { describe_all(self.arguments.items(), ", ")? };
        Ok(format!("{}{}[{arguments}]", if self.starred { "*" } else { "" }, describe(&self.origin)?))
    }

    fn __call__(&self, args: Args) -> Outcome {
        let alias = self.to_value();
        call_with(&self.origin, args).then(move |instance| {
            match ops::set_attr(&instance, name!("__orig_class__"), Some(&alias)).wait() {
                Err(raised) if raised.matches(exc::AttributeError()) => raised.discard(),
                Err(raised) => drop(raised.catch(exc::TypeError())?),
                Ok(_) => {}
            }
            Ok(instance)
        })
    }

    fn __getattribute__(&self, name: &Value) -> Outcome {
        let (alias, name) = (self.as_value(), attribute_name(name)?);
        if OWN_ATTRIBUTES.split(' ').any(|own| name.equals_ascii(own)) {
            return required(find_in_instance(&alias, name), &alias, name);
        }
        ops::get_attr(&self.origin, name)
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        let arguments = substitute(&self.as_value(), &self.arguments, key)?;
        Ok(GenericAlias { origin: self.origin.clone(), arguments, starred: self.starred }.into_value())
    }

    fn __eq__(&self, value: &Value) -> PyResult {
        equality::<GenericAlias>(value, |other| {
            Ok(self.starred == other.starred
                && ops::equal(&self.origin, &other.origin)?
                && ops::equal(self.arguments.value(), other.arguments.value())?)
        })
    }

    fn __hash__(&self) -> PyResult<i64> {
        Ok(ops::hash(&self.origin)? ^ self.arguments.hash()?)
    }

    fn __iter__(&self) -> Outcome {
        let starred = GenericAlias { origin: self.origin.clone(), arguments: self.arguments.clone(), starred: true };
        ops::iter(Tuple::new(&[starred.into_value()]).value())
    }

    /// As a base class, the alias stands for its origin.
    fn __mro_entries__(&self, _bases: &Value) -> Ref<Tuple> {
        Tuple::new(&lend([&self.origin]))
    }

    /// Always fails: type arguments cannot be checked.
    fn __instancecheck__(&self, _instance: &Value) -> PyResult {
        bail!(TypeError, "isinstance() argument 2 cannot be a parameterized generic")
    }

    /// Always fails: type arguments cannot be checked.
    fn __subclasscheck__(&self, _subclass: &Value) -> PyResult {
        bail!(TypeError, "issubclass() argument 2 cannot be a parameterized generic")
    }

    /// Tells pickle how to rebuild the alias.
    fn __reduce__(&self) -> PyResult<Ref<Tuple>> {
        if self.starred {
            let plain = Tuple::new(&[new(&self.origin, self.arguments.value())?]);
            return Ok(Tuple::pair(import::attribute("_typing", "_starred").wait()?, plain));
        }
        Ok(Tuple::pair(self.class(), Tuple::pair(&self.origin, self.arguments.clone())))
    }

    /// The names of the origin's attributes and of the alias's own.
    fn __dir__(&self) -> PyResult {
        let names = Dict::new();
        for name in ops::collect_now(&crate::modules::builtins::objects::names_in(&self.origin).wait()?)? {
            names.set(&name, Value::NONE)?;
        }
        let own = OWN_ATTRIBUTES.split(' ').map(Str::intern).filter(|name| self.class().lookup(name).is_some());
        own.for_each(|name| names.set_str(name, Value::NONE));
        super::class::members_of(None, &names)
    }

    #[getter]
    fn __origin__(&self) -> Value {
        self.origin.clone()
    }

    #[getter]
    fn __args__(&self) -> Ref<Tuple> {
        self.arguments.clone()
    }

    #[getter]
    fn __unpacked__(&self) -> bool {
        self.starred
    }

    #[getter]
    fn __parameters__(&self) -> PyResult<Ref<Tuple>> {
        parameters_in(self.arguments.items())
    }

    #[getter]
    fn __typing_unpacked_tuple_args__(&self) -> Option<Ref<Tuple>> {
        (self.starred && self.origin.is(&Tuple::class().as_value())).then(|| self.arguments.clone())
    }
}

struct Subscriptable;

/// List this table among the methods of a built-in class to make it generic.
#[methods(CLASS_GETITEM)]
impl Subscriptable {
    /// Makes a generic alias such as list[int].
    #[classmethod]
    fn __class_getitem__(class: &Value, arguments: &Value) -> PyResult {
        new(class, arguments)
    }
}
