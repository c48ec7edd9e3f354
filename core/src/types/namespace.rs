//! `types.SimpleNamespace`.

use crate::prelude::*;

#[derive(Trace)]
pub struct Namespace;

class! {
    Namespace {
        name: "SimpleNamespace",
        module: "types",
        doc: "An object that holds whatever attributes it is given.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::UNHASHABLE,
        methods: &[METHODS],
    }
}

pub fn new(attributes: &[(&str, Value)]) -> Value {
    let namespace = Namespace.into_object();
    for (name, value) in attributes {
        namespace.header().set_own_attribute(Str::intern(name), value.clone());
    }
    namespace.into()
}

impl Obj<Namespace> {
    fn attributes(&self) -> Ref<Dict> {
        self.header().dict().unwrap_or_else(Dict::new)
    }

    fn add(&self, more: &Obj<Dict>) -> PyResult<()> {
        let attributes = self.attributes();
        more.iter().try_for_each(|(name, value)| attributes.set(&name, value))
    }
}

#[methods]
impl Obj<Namespace> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Namespace>> {
        Namespace.into_instance_of(class)
    }

    fn __init__(&self, args: Args) -> PyResult<()> {
        match args.positional() {
            [] => {}
            source @ [_] => {
                let initial =
                    call(&Dict::class().as_value(), source).wait()?.into_ref().unwrap_or_else(|_| Dict::new());
                if initial.iter().any(|(name, _)| !name.is_a::<Str>()) {
                    bail!(TypeError, "keywords must be strings");
                }
                self.add(&initial)?;
            }
            given => bail!(TypeError, "{} expected at most 1 argument, got {}", self.class().name(), given.len()),
        }
        self.add(&args.keywords_dict())
    }

    async fn __repr__(&self) -> PyResult<String> {
        let class = if self.is_exact() { "namespace".into() } else { self.class().to_string() };
        let Some(_guard) = ops::ReprGuard::enter(&self.as_value()) else { return Ok(format!("{class}(...)")) };
        let mut parts = Vec::new();
        for (name, value) in self.attributes().iter().collect::<Vec<_>>() {
            if let Some(name) = name.downcast::<Str>().filter(|name| !name.is_empty()) {
                let text = ops::repr(&value)?.await?.into_str();
                parts.push(format!("{name}={text}"));
            }
        }
        Ok(format!("{class}({})", parts.join(", ")))
    }

    fn __eq__(&self, value: &Value) -> Outcome {
        let Some(other) = value.downcast::<Namespace>() else { return ready(Value::NOT_IMPLEMENTED) };
        ops::compare(CompareOp::Equal, self.attributes().value(), other.attributes().value())
    }

    /// Tells pickle how to rebuild the namespace.
    fn __reduce__(&self) -> Ref<Tuple> {
        Tuple::new(&[self.class().into(), Tuple::empty().into(), self.attributes().into()])
    }

    /// A copy with some attributes changed.
    #[signature("**changes")]
    fn __replace__(&self, changes: Args) -> PyResult {
        if !changes.positional().is_empty() {
            bail!(TypeError, "__replace__() takes no positional arguments");
        }
        let copy = call(&self.class().as_value(), &[]).wait()?;
        let Some(namespace) = copy.downcast::<Namespace>() else {
            let (class, found) = (self.class().full_name(), copy.class().full_name());
            bail!(TypeError, "expect types.SimpleNamespace type, but {class}() returned '{found}' object");
        };
        namespace.add(&self.attributes())?;
        namespace.add(&changes.keywords_dict())?;
        Ok(copy)
    }
}
