//! The methods and attributes of `BaseException`.

use super::Exception;
use crate::prelude::*;
use crate::types::traceback::{self, Traceback};

fn linked_exception(value: Option<&Value>, role: &str) -> PyResult<Option<Ref<Exception>>> {
    let Some(value) = value else { bail!(TypeError, "__{role}__ may not be deleted") };
    match value.downcast::<Exception>() {
        None if !value.is_none() => bail!(TypeError, "exception {role} must be None or derive from BaseException"),
        exception => Ok(exception.map(Obj::to_ref)),
    }
}

#[methods]
impl Obj<Exception> {
    fn __new__(class: &Class, args: Args) -> Ref<Exception> {
        Exception::blank(class, args.positional())
    }

    pub(super) fn __init__(&self, args: Args) -> PyResult<()> {
        if !args.names.is_empty() {
            bail!(TypeError, "{}() takes no keyword arguments", self.class());
        }
        let old = self.args.get();
        if old.len() != args.values.len() || !old.items().iter().zip(args.values).all(|(old, new)| old.is(new)) {
            self.args.set(Tuple::new(args.values));
        }
        Ok(())
    }

    pub(super) fn __str__(&self) -> Outcome {
        let args = self.args.get();
        match args.items() {
            [] => ready(""),
            [only] => ops::str(only),
            _ => ops::str(args.value()),
        }
    }

    fn __repr__(&self) -> Outcome {
        let (name, args) = (self.class().name(), self.args.get());
        let (shown, open, close) = if let [only] = args.items() { (only, "(", ")") } else { (args.value(), "", "") };
        ops::repr(shown).then(move |text| format!("{name}{open}{}{close}", text.into_str()))
    }

    #[helper]
    pub(super) fn reduced(&self, args: Ref<Tuple>, state: Option<Ref<Dict>>) -> Ref<Tuple> {
        match state.filter(|state| !state.is_empty()) {
            Some(state) => Tuple::new(&[self.class().into(), args.into(), state.into()]),
            None => Tuple::pair(self.class(), args),
        }
    }

    fn __reduce__(&self) -> Ref<Tuple> {
        self.reduced(self.args.get(), self.header().dict())
    }

    fn __setstate__(&self, state: &Value) -> PyResult<()> {
        if state.is_none() {
            return Ok(());
        }
        let Some(state) = state.downcast::<Dict>() else { bail!(TypeError, "state is not a dictionary") };
        for (key, value) in state.iter() {
            let Some(name) = key.downcast() else {
                bail!(TypeError, "attribute name must be string, not '{}'", key.class());
            };
            ops::set_attr(&self.as_value(), name, Some(&value)).wait()?;
        }
        Ok(())
    }

    /// Sets __traceback__ and returns the exception.
    fn with_traceback(&self, traceback: &Value) -> PyResult {
        self.assign_traceback(Some(traceback)).map(|()| self.into())
    }

    /// Adds a line to show after the message.
    fn add_note(&self, note: &Obj<Str>) -> PyResult<()> {
        match ops::find_attr(&self.as_value(), name!("__notes__"))? {
            Some(notes) => match notes.downcast::<List>() {
                Some(notes) => notes.push(note.into()),
                None => bail!(TypeError, "Cannot add note: __notes__ is not a list"),
            },
            None => {
                let notes = List::new(vec![note.into()]);
                ops::set_attr(&self.as_value(), name!("__notes__"), Some(notes.value())).wait()?;
            }
        }
        Ok(())
    }

    #[getter]
    #[name("args")]
    fn arguments(&self) -> Ref<Tuple> {
        self.args.get()
    }

    #[setter]
    fn set_args(&self, args: Option<&Value>) -> PyResult<()> {
        let Some(args) = args else { bail!(TypeError, "args may not be deleted") };
        self.args.set(match args.exact::<Tuple>() {
            Some(tuple) => tuple.to_ref(),
            None => Tuple::from_vec(ops::collect_now(args)?),
        });
        Ok(())
    }

    #[getter]
    fn __traceback__(&self) -> Option<Ref<Traceback>> {
        traceback::links(self.traceback.get()).next()
    }

    #[setter]
    #[name("__traceback__")]
    fn assign_traceback(&self, traceback: Option<&Value>) -> PyResult<()> {
        let Some(traceback) = traceback else { bail!(TypeError, "__traceback__ may not be deleted") };
        if !traceback.is_none() && !traceback.is_a::<Traceback>() {
            bail!(TypeError, "__traceback__ must be a traceback or None");
        }
        self.traceback.set(traceback.downcast().map(Obj::to_ref));
        Ok(())
    }

    #[getter]
    fn __context__(&self) -> Option<Ref<Exception>> {
        self.context.get()
    }

    #[setter]
    #[name("__context__")]
    fn assign_context(&self, context: Option<&Value>) -> PyResult<()> {
        linked_exception(context, "context").map(|context| self.context.set(context))
    }

    #[getter]
    fn __cause__(&self) -> Option<Ref<Exception>> {
        self.cause.get()
    }

    #[setter]
    #[name("__cause__")]
    fn assign_cause(&self, cause: Option<&Value>) -> PyResult<()> {
        linked_exception(cause, "cause").map(|cause| self.caused_by(cause))
    }

    #[getter]
    fn __suppress_context__(&self) -> bool {
        self.suppress_context.get()
    }

    #[setter]
    #[name("__suppress_context__")]
    fn assign_suppress_context(&self, suppress: Option<&Value>) -> PyResult<()> {
        let Some(suppress) = suppress else { bail!(TypeError, "can't delete numeric/char attribute") };
        let Some(suppress) = suppress.as_bool() else { bail!(TypeError, "attribute value type must be bool") };
        self.suppress_context.set(suppress);
        Ok(())
    }
}
