//! `super`.

use vivarium_compiler::code::Storage;

use crate::object::{attribute, descriptor};
use crate::prelude::*;
use crate::vm::current_frame;
use crate::why;

#[derive(Default, Trace)]
pub struct Super {
    /// The search starts after this class.
    pub class: Var<Option<Ref<Type>>>,
    pub receiver: Var<Option<Value>>,
    /// Whose MRO is searched.
    pub receiver_class: Var<Option<Ref<Type>>>,
}

class! {
    Super {
        name: "super",
        doc: "A proxy that finds attributes in the classes that come later in an object's method resolution order.",
        flags: class_flags::SUBCLASSABLE,
        methods: &[METHODS],
    }
}

/// The class whose MRO `super(class, receiver)` searches.
fn searched_class(class: &Class, receiver: &Value) -> PyResult<Ref<Type>> {
    let as_class = receiver.downcast::<Type>();
    if let Some(subclass) = as_class.filter(|subclass| subclass.is_subclass_of(class)) {
        return Ok(subclass.to_ref());
    } else if receiver.is_instance_of(class) {
        return Ok(receiver.class().to_ref());
    }
    let claimed = ops::find_attr(receiver, name!("__class__"))?.and_then(|claimed| claimed.into_ref::<Type>().ok());
    claimed.filter(|claimed| claimed.is_subclass_of(class)).ok_or_else(|| {
        let (kind, found) = as_class.map_or(("instance of", receiver.class()), |class| ("type", class));
        error!(TypeError, "super(type, obj): obj ({kind} {found}) is not an instance or subtype of type ({class}).")
    })
}

/// Binds what a search of `searched` found.
fn bind(attribute: &Value, receiver: &Value, searched: &Class) -> Outcome {
    descriptor::get(attribute, Some(receiver).filter(|receiver| !receiver.is(&searched.as_value())), searched)
}

/// `super(class, receiver).name`, without the proxy unless the attribute is the proxy's own.
pub fn get_attr(class: &Class, receiver: &Value, name: &Obj<Str>) -> Outcome {
    if !receiver.is_none() && !name.equals(name!("__class__")) {
        let searched = searched_class(class, receiver)?;
        if let Some(attribute) = searched.lookup_after(class, name) {
            return bind(&attribute, receiver, &searched);
        }
    }
    ops::get_attr(Super::new(class, receiver)?.value(), name)
}

/// What `super()` means in the running method.
fn implicit_arguments() -> PyResult<(Ref<Type>, Value)> {
    let Some(frame) = current_frame() else { bail!(RuntimeError, "super(): no current frame") };
    let unit = &frame.code().unit;
    if unit.arg_count == 0 {
        bail!(RuntimeError, "super(): no arguments");
    }
    let Some(receiver) = frame.variable(0) else { bail!(RuntimeError, "super(): arg[0] deleted") };
    let slot = unit.variables.iter().position(|it| it.storage == Storage::Free && it.name == "__class__");
    let Some(slot) = slot else { bail!(RuntimeError, "super(): __class__ cell not found") };
    match frame.variable(slot).map(Value::into_ref) {
        Some(Ok(class)) => Ok((class, receiver)),
        Some(Err(other)) => bail!(RuntimeError, "super(): __class__ is not a type ({})", other.class()),
        None => bail!(RuntimeError, "super(): empty __class__ cell"),
    }
}

impl Super {
    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(class: &Class, receiver: &Value) -> PyResult<Ref<Super>> {
        let proxy = Super::default().into_object();
        proxy.aim(class, Some(receiver)).map(|()| proxy)
    }

    fn aim(&self, class: &Class, receiver: Option<&Value>) -> PyResult<()> {
        let receiver = receiver.filter(|receiver| !receiver.is_none());
        self.receiver_class.set(receiver.map(|receiver| searched_class(class, receiver)).transpose()?);
        self.class.set(Some(class.to_ref()));
        self.receiver.set(receiver.cloned());
        Ok(())
    }
}

#[methods]
impl Obj<Super> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Super>> {
        Super::default().into_instance_of(class)
    }

    fn __init__(&self, args: Args) -> PyResult<()> {
        match args.no_keywords("super")? {
            [] => implicit_arguments().and_then(|(class, receiver)| self.aim(&class, Some(&receiver))),
            given @ [_, _, _, ..] => bail!(TypeError, "super() expected at most 2 arguments, got {}", given.len()),
            [class, receiver @ ..] => match class.downcast() {
                Some(class) => self.aim(class, receiver.first()),
                None => bail!(TypeError, "super() argument 1 must be a type, not {}", class.class()),
            },
        }
    }

    fn __getattribute__(&self, name: &Value) -> Outcome {
        let name = super::instance::attribute_name(name)?;
        if let (Some(class), Some(receiver)) = (self.class.get(), self.receiver.get())
            && let Some(searched) = self.receiver_class.get()
            && !name.equals(name!("__class__"))
        {
            if why::is_asked(&self.as_value()) {
                why::note_classes_after(&class, &searched, name);
            }
            if let Some(attribute) = searched.lookup_after(&class, name) {
                return bind(&attribute, &receiver, &searched);
            }
        }
        attribute::required(attribute::find_in_instance(&self.as_value(), name), &self.as_value(), name)
    }

    fn __get__(&self, instance: &Value, _owner: Option<&Value>) -> Outcome {
        match self.class.get() {
            Some(class) if !instance.is_none() && self.receiver.get().is_none() => {
                call(&self.class().as_value(), &lend([class.value(), instance]))
            }
            _ => ready(self),
        }
    }

    fn __repr__(&self) -> String {
        let class = self.class.get().map_or("NULL".into(), |class| class.to_string());
        match self.receiver_class.get() {
            Some(searched) => format!("<super: <class '{class}'>, <{searched} object>>"),
            None => format!("<super: <class '{class}'>, NULL>"),
        }
    }

    #[getter]
    fn __thisclass__(&self) -> Option<Ref<Type>> {
        self.class.get()
    }

    #[getter]
    fn __self__(&self) -> Value {
        self.receiver.get().into()
    }

    #[getter]
    fn __self_class__(&self) -> Option<Ref<Type>> {
        self.receiver_class.get()
    }
}
