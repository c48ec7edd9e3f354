//! `_contextvars`: variables whose values belong to a context. Each thread and each task has its own context.

use super::ModuleDef;
use crate::prelude::*;
use crate::types::exception::key_error;
use crate::types::generic_alias;
use crate::vm::threads;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_contextvars",
    doc: "Variables whose values belong to a context.",
    functions: &[FUNCTIONS],
    classes: &[Context::class, ContextVar::class, Token::class],
    ..ModuleDef::DEFAULT
};

fixed_state!(
    /// Counts the events, other than a switch of threads, after which a variable may have another value.
    pub fn changes() -> Cell<u64> = Cell::new(0)
);

#[derive(Trace)]
struct Context {
    /// It is replaced and never changed, so copies can share it.
    values: Var<Option<Ref<Dict>>>,
    is_entered: Cell<bool>,
}

#[derive(Trace)]
pub struct ContextVar {
    name: Value,
    default: Option<Value>,
}

#[derive(Trace)]
struct Token {
    context: Ref<Context>,
    variable: Ref<ContextVar>,
    old: Option<Value>,
    is_used: Cell<bool>,
}

#[derive(Trace)]
struct Missing;

class! {
    Context {
        name: "Context",
        module: "_contextvars",
        doc: "A mapping from context variables to their values.",
        flags: class_flags::WEAK_REFERABLE | class_flags::UNHASHABLE,
        methods: &[CONTEXT],
    }
}

class! {
    ContextVar {
        name: "ContextVar",
        module: "_contextvars",
        doc: "A variable that has a separate value in each context.",
        methods: &[VARIABLE, generic_alias::CLASS_GETITEM],
    }
}

class! {
    Token {
        name: "Token",
        module: "_contextvars",
        doc: "What ContextVar.set replaced.",
        flags: class_flags::UNHASHABLE,
        methods: &[TOKEN, generic_alias::CLASS_GETITEM],
        populate: Some(|_, namespace| namespace.define("MISSING", Missing.into_value())),
    }
}

class! { Missing { name: "MISSING", module: "Token", methods: &[MISSING] } }

fn make_current(context: &Obj<Context>) {
    changes().set(changes().get() + 1);
    threads::current().locals.set_str(name!("context"), context.into());
}

fn current() -> Ref<Context> {
    threads::current().locals.get_str(name!("context")).and_then(|it| it.into_ref().ok()).unwrap_or_else(|| {
        let context = Context::with(None);
        make_current(&context);
        context
    })
}

impl Context {
    fn with(values: Option<Ref<Dict>>) -> Ref<Context> {
        Context { values: Var::new(values), is_entered: Cell::new(false) }.into_object()
    }

    fn dict(&self) -> Ref<Dict> {
        self.values.get().unwrap_or_else(Dict::new)
    }

    fn find(&self, key: &Value) -> PyResult<Option<Value>> {
        if !key.is_a::<ContextVar>() {
            bail!(TypeError, "a ContextVar key was expected, got {}", ops::repr_now(key)?);
        }
        self.values.get().map_or(Ok(None), |values| values.get(key))
    }

    fn assign(&self, variable: &Value, value: Option<Value>) -> PyResult<()> {
        let values = self.dict().duplicate().into_object();
        match value {
            Some(value) => values.set(variable, value)?,
            None => drop(values.remove(variable)?),
        }
        self.values.set(Some(values));
        changes().set(changes().get() + 1);
        Ok(())
    }
}

impl ContextVar {
    pub fn named(name: &str) -> Ref<ContextVar> {
        ContextVar { name: name.into(), default: None }.into_object()
    }
}

pub fn copy_of_current() -> Value {
    current().copy().into()
}

struct Functions;

#[functions]
impl Functions {
    /// Returns a copy of the current context.
    fn copy_context() -> Value {
        copy_of_current()
    }
}

#[methods(CONTEXT)]
impl Obj<Context> {
    fn __new__(_class: &Class, args: Args) -> PyResult<Ref<Context>> {
        if args.is_empty() {
            Ok(Context::with(None))
        } else {
            bail!(TypeError, "Context() does not accept any arguments")
        }
    }

    /// Calls the function in this context.
    fn run(&self, args: Args) -> Outcome {
        let Some(function) = args.positional().first() else {
            bail!(TypeError, "run() missing 1 required positional argument");
        };
        if self.is_entered.replace(true) {
            bail!(RuntimeError, "cannot enter context: {} is already entered", ops::repr_now(&self.as_value())?);
        }
        let (previous, this) = (current(), self.to_ref());
        make_current(self);
        call_with(function, args.skip(1)).after(move |result| {
            make_current(&previous);
            this.is_entered.set(false);
            result
        })
    }

    /// Returns a context with the same values.
    fn copy(&self) -> Ref<Context> {
        Context::with(self.values.get())
    }

    /// Returns the value of a variable, or else the default.
    fn get(&self, key: &Value, default: Option<Value>) -> PyResult<Option<Value>> {
        Ok(self.find(key)?.or(default))
    }

    /// Returns the variables.
    fn keys(&self) -> Outcome {
        call_method(self.dict().value(), name!("keys"), &[])
    }

    /// Returns the values.
    fn values(&self) -> Outcome {
        call_method(self.dict().value(), name!("values"), &[])
    }

    /// Returns the variables with their values.
    fn items(&self) -> Outcome {
        call_method(self.dict().value(), name!("items"), &[])
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        self.find(key)?.ok_or_else(|| key_error(key))
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        Ok(self.find(key)?.is_some())
    }

    fn __iter__(&self) -> Outcome {
        ops::iter(self.dict().value())
    }

    fn __len__(&self) -> usize {
        self.dict().len()
    }

    fn __eq__(&self, value: &Value) -> Outcome {
        match value.downcast::<Context>() {
            Some(other) => ops::compare(CompareOp::Equal, self.dict().value(), other.dict().value()),
            None => ready(Value::NOT_IMPLEMENTED),
        }
    }
}

impl Obj<ContextVar> {
    pub fn value_now(&self) -> PyResult<Option<Value>> {
        current().find(&self.as_value())
    }

    pub fn assign(&self, value: Value) -> PyResult<()> {
        current().assign(&self.as_value(), Some(value))
    }
}

#[methods(VARIABLE)]
impl Obj<ContextVar> {
    #[signature("name, /, *, default=...")]
    fn __new__(_class: &Class, name: Value, default: Option<Value>) -> PyResult {
        if !name.is_a::<Str>() {
            bail!(TypeError, "context variable name must be a str");
        }
        ops::hash(&name).map(|_| ContextVar { name, default }.into_value())
    }

    #[getter]
    fn name(&self) -> Value {
        self.name.clone()
    }

    /// Returns the value in the current context, or else a default.
    fn get(&self, default: Option<Value>) -> PyResult {
        let value = self.value_now()?.or(default).or_else(|| self.default.clone());
        value.ok_or_else(|| crate::object::raise_new(exc::LookupError(), &[self.into()]))
    }

    /// Sets the value in the current context, and returns a token for undoing that.
    fn set(&self, value: Value) -> PyResult {
        let token =
            Token { context: current(), variable: self.to_ref(), old: self.value_now()?, is_used: false.into() };
        self.assign(value).map(|()| token.into_value())
    }

    /// Restores the value from before the set that gave the token.
    fn reset(&self, token: &Value) -> PyResult<()> {
        let shown = || ops::repr_now(token);
        match token.downcast::<Token>() {
            None => bail!(TypeError, "expected an instance of Token, got {}", shown()?),
            Some(it) if it.is_used.get() => bail!(RuntimeError, "{} has already been used once", shown()?),
            Some(it) if !it.variable.is(self) => {
                bail!(ValueError, "{} was created by a different ContextVar", shown()?)
            }
            Some(it) if !it.context.is(&current()) => {
                bail!(ValueError, "{} was created in a different Context", shown()?)
            }
            Some(it) => it.context.assign(&self.as_value(), it.old.clone()).map(|()| it.is_used.set(true)),
        }
    }

    fn __repr__(&self) -> PyResult<String> {
        let default = self.default.as_ref().map(ops::repr_now).transpose()?;
        let default = default.map(|shown| format!(" default={shown}")).unwrap_or_default();
        let (name, address) = (ops::repr_now(&self.name)?, heap::identity(&self.as_value()));
        Ok(format!("<ContextVar name={name}{default} at {address:#x}>"))
    }
}

#[methods(TOKEN)]
impl Obj<Token> {
    fn __new__(_class: &Class, _args: Args) -> PyResult<()> {
        bail!(RuntimeError, "Tokens can only be created by ContextVars")
    }

    #[getter]
    fn var(&self) -> Ref<ContextVar> {
        self.variable.clone()
    }

    #[getter]
    fn old_value(&self) -> Option<Value> {
        self.old.clone().or_else(|| self.class().lookup(name!("MISSING")))
    }

    fn __enter__(&self) -> Value {
        self.into()
    }

    fn __exit__(&self, _details: &[Value]) -> PyResult<()> {
        self.variable.reset(&self.as_value())
    }

    fn __repr__(&self) -> PyResult<String> {
        let (used, address) = (if self.is_used.get() { " used" } else { "" }, heap::identity(&self.as_value()));
        Ok(format!("<Token{used} var={} at {address:#x}>", self.variable.__repr__()?))
    }
}

#[methods(MISSING)]
impl Obj<Missing> {
    fn __repr__(&self) -> &'static str {
        "<Token.MISSING>"
    }
}
