//! Module objects. A module's globals are its `__dict__`.

use crate::import::Situation;
use crate::object::attribute;
use crate::prelude::*;
use crate::types::exception::attribute_error;

#[derive(Trace)]
pub struct Module;

class! {
    Module as Module {
        name: "module",
        doc: "A namespace that an import statement fills from a file.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

fn set_up(globals: &Obj<Dict>, name: Value, doc: Value) {
    globals.set_str(name!("__name__"), name);
    globals.set_str(name!("__doc__"), doc);
    ["__package__", "__loader__", "__spec__"].into_iter().for_each(|key| globals.define(key, ()));
}

impl Module {
    pub fn create(name: &str) -> Ref<Module> {
        Module::around(name, Dict::new())
    }

    /// A module whose globals are this dictionary.
    pub fn around(name: &str, globals: Ref<Dict>) -> Ref<Module> {
        set_up(&globals, name.into(), Value::NONE);
        let module = Module.into_object();
        module.header().replace_dict(globals);
        module
    }
}

impl Obj<Module> {
    pub fn globals(&self) -> Ref<Dict> {
        self.header().dict().unwrap_or_else(Dict::new)
    }

    /// A global that is a string, such as `__name__`.
    pub fn text(&self, key: &Obj<Str>) -> Option<Ref<Str>> {
        self.globals().get_str(key)?.into_ref().ok()
    }
}

pub fn missing_attribute(module: &Obj<Module>, name: &Obj<Str>) -> Raised {
    let describe = || -> PyResult<String> {
        let Some(module_name) = module.text(name!("__name__")) else {
            return Ok(format!("module has no attribute '{name}'"));
        };
        let value = module.as_value();
        let situation = Situation::of(&value, &module_name)?;
        let plain = format!("module '{module_name}' has no attribute '{name}'");
        let circular = "(most likely due to a circular import)";
        Ok(match (situation.advice(), &situation.origin) {
            (Some(advice), _) => format!("{plain} ({advice})"),
            (None, Some(origin)) if situation.is_initializing => {
                format!(
                    "partially initialized module '{module_name}' from '{origin}' has no attribute '{name}' {circular}"
                )
            }
            _ if situation.is_initializing => format!("partially initialized {plain} {circular}"),
            _ if situation.is_loading_submodule(name)? => {
                format!("cannot access submodule '{name}' of module '{module_name}' {circular}")
            }
            _ => plain,
        })
    };
    describe().map_or_else(|raised| raised, |message| attribute_error(message, &module.as_value(), name))
}

#[methods]
impl Obj<Module> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Module>> {
        let module = Module.into_instance_of(class)?;
        module.globals();
        Ok(module)
    }

    #[signature("name, doc=None")]
    fn __init__(&self, name: &Obj<Str>, doc: Option<Value>) {
        set_up(&self.globals(), name.into(), doc.into());
    }

    fn __getattribute__(&self, name: &Value) -> Outcome {
        let Some(name) = name.downcast::<Str>() else {
            bail!(TypeError, "attribute name must be string, not '{}'", name.class());
        };
        attribute::required(attribute::find_in_module(&self.as_value(), name), &self.as_value(), name)
    }

    fn __repr__(&self) -> PyResult<String> {
        let globals = self.globals();
        let name = ops::repr_now(&globals.get_str(name!("__name__")).unwrap_or_else(|| "?".into()))?;
        let spec = globals.get_str(name!("__spec__")).unwrap_or_default();
        let field = |name| Ok(ops::find_attr(&spec, name)?.and_then(Value::unless_none));
        Ok(match (globals.get_str(name!("__file__")).and_then(Value::unless_none), field(name!("origin"))?) {
            (Some(file), _) => format!("<module {name} from {}>", ops::repr_now(&file)?),
            (None, Some(origin)) => format!("<module {name} ({})>", ops::str_now(&origin)?),
            _ => match field(name!("submodule_search_locations"))? {
                Some(folders) => format!("<module {name} (namespace) from {}>", ops::repr_now(&folders)?),
                None => match globals.get_str(name!("__loader__")).and_then(Value::unless_none) {
                    Some(loader) => format!("<module {name} ({})>", ops::repr_now(&loader)?),
                    None => format!("<module {name}>"),
                },
            },
        })
    }

    /// Lists the module's names.
    fn __dir__(&self) -> Outcome {
        let globals = ops::get_attr(&self.as_value(), name!("__dict__")).wait()?;
        let Some(globals) = globals.downcast::<Dict>() else {
            bail!(TypeError, "<module>.__dict__ is not a dictionary")
        };
        match globals.get_str(name!("__dir__")) {
            Some(hook) => call(&hook, &[]),
            None => ready(List::new(globals.iter().map(|(name, _)| name).collect())),
        }
    }

    #[getter]
    fn __dict__(&self) -> Ref<Dict> {
        self.globals()
    }

    #[getter]
    fn __annotate__(&self) -> Value {
        self.globals().get_str(name!("__annotate__")).unwrap_or_default()
    }

    #[setter]
    #[name("__annotate__")]
    fn set_annotate(&self, function: Option<Value>) -> PyResult<()> {
        let Some(function) = function else { bail!(TypeError, "cannot delete __annotate__ attribute") };
        if !function.is_none() {
            if !ops::is_callable(&function) {
                bail!(TypeError, "__annotate__ must be callable or None");
            }
            self.globals().remove_str(name!("__annotations__"));
        }
        self.globals().set_str(name!("__annotate__"), function);
        Ok(())
    }

    #[getter]
    fn __annotations__(&self) -> Outcome {
        let (globals, annotate) = (self.globals(), self.__annotate__());
        if let Some(annotations) = globals.get_str(name!("__annotations__")) {
            return ready(annotations);
        }
        // More annotations may follow while the module is still running.
        let is_complete = !Situation::of(&self.as_value(), name!(""))?.is_initializing;
        let computed = if ops::is_callable(&annotate) { call(&annotate, &[1.into()]) } else { ready(Dict::new()) };
        computed.then(move |annotations| {
            if !annotations.is_a::<Dict>() {
                bail!(TypeError, "__annotate__ returned non-dict of type '{}'", annotations.class());
            } else if is_complete {
                globals.set_str(name!("__annotations__"), annotations.clone());
            }
            Ok(annotations)
        })
    }

    #[setter]
    #[name("__annotations__")]
    fn set_annotations(&self, annotations: Option<Value>) -> PyResult<()> {
        let globals = self.globals();
        match annotations {
            Some(annotations) => globals.set_str(name!("__annotations__"), annotations),
            None if globals.remove_str(name!("__annotations__")).is_some() => {}
            None => bail!(AttributeError, "__annotations__"),
        }
        globals.remove_str(name!("__annotate__"));
        Ok(())
    }
}
