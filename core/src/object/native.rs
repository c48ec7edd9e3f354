//! Functions written in Rust, and how a call's arguments are checked and put in order for one.

use smallvec::SmallVec;

use crate::prelude::*;
use crate::types::native::{class_method_descriptor, method_descriptor, method_wrapper, wrapper_descriptor};
use crate::value::Lent;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A module's function, or a static method.
    Function,
    Method,
    /// `__next__`, which may give `Value::EXHAUSTED`.
    Next,
    ClassMethod,
    New,
    Getter,
    Setter,
}

/// What a native takes beyond its named parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    Nothing,
    Positionals,
    Everything,
}

/// The receiver is not counted.
pub struct Parameters {
    pub positional_only: u8,
    pub positional: u8,
    /// A bit for each parameter without a default.
    pub required: u32,
    /// The names of those after the positional-only ones.
    pub keywords: &'static [&'static str],
    pub rest: Rest,
}

/// Made by `#[methods]` and `#[functions]`.
pub struct NativeDef {
    pub name: &'static str,
    /// The signature, a newline and the docstring.
    text: &'static str,
    pub role: Role,
    /// A call with `fewest..=fewest + leeway` positional arguments needs no arranging.
    fewest: u8,
    leeway: u16,
    parameters: Parameters,
    pub(crate) body: fn(Args) -> Outcome,
}

impl NativeDef {
    pub const fn new(
        name: &'static str,
        text: &'static str,
        role: Role,
        parameters: Parameters,
        body: fn(Args) -> Outcome,
    ) -> NativeDef {
        let required = (u32::BITS - parameters.required.leading_zeros()) as u8;
        let has_keyword_only = parameters.positional_only + parameters.keywords.len() as u8 > parameters.positional;
        let (fewest, leeway) = match parameters.rest {
            _ if required > parameters.positional => (u8::MAX, 0),
            Rest::Positionals if has_keyword_only => (required, (parameters.positional - required) as u16),
            Rest::Positionals | Rest::Everything => (required, u16::MAX),
            Rest::Nothing => (required, (parameters.positional - required) as u16),
        };
        let fewest = fewest.saturating_add(!matches!(role, Role::Function) as u8);
        NativeDef { name, text, role, fewest, leeway, parameters, body }
    }

    pub fn signature(&self) -> &'static str {
        self.text.split_once('\n').unwrap_or_default().0
    }

    pub fn doc(&self) -> &'static str {
        self.text.split_once('\n').unwrap_or_default().1
    }

    fn receivers(&self) -> usize {
        usize::from(self.role != Role::Function)
    }

    #[inline(always)]
    pub(crate) fn takes_as_is(&self, positional: usize) -> bool {
        positional.wrapping_sub(self.fewest.into()) <= self.leeway.into()
    }

    /// Checks the count and the keywords, but not the receiver's class. `owner` is for messages.
    #[inline]
    pub fn invoke(&self, args: Args, owner: Option<&Class>) -> Outcome {
        if args.names.is_empty() && self.takes_as_is(args.values.len()) {
            (self.body)(args)
        } else {
            self.arrange_and_invoke(args, owner)
        }
    }

    #[inline(never)]
    fn arrange_and_invoke(&self, args: Args, owner: Option<&Class>) -> Outcome {
        let Parameters { positional_only, positional, required, keywords, rest } = self.parameters;
        let (receivers, given) = (self.receivers(), args.positional());
        if rest == Rest::Everything && given.len() >= self.fewest.into() {
            return (self.body)(args);
        }
        let first_keyword = receivers + usize::from(positional_only);
        let (named, extra) = given.split_at(given.len().min(receivers + usize::from(positional)));
        if keywords.is_empty() && rest != Rest::Everything && !args.names.is_empty() {
            bail!(TypeError, "{}() takes no keyword arguments", self.qualified_name(owner));
        }
        if rest == Rest::Nothing && !extra.is_empty() || given.len() < first_keyword.min(self.fewest.into()) {
            return Err(self.wrong_count(given.len().saturating_sub(receivers), owner));
        }
        let empty = Value::EMPTY;
        let mut values: SmallVec<Lent, 10> = named.iter().map(Lent::from).collect();
        values.resize_with(first_keyword + keywords.len(), || Lent::from(&empty));
        let name = self.short_name(owner);
        for (key, value) in args.keywords() {
            let Some(index) = keywords.iter().position(|keyword| key.equals_ascii(keyword)) else {
                return Err(crate::vm::unknown_keyword(&name, key, keywords));
            };
            if !std::mem::replace(&mut values[first_keyword + index], value.into()).is_empty_marker() {
                let position = usize::from(positional_only) + index + 1;
                bail!(TypeError, "argument for {name}() given by name ('{key}') and position ({position})");
            }
        }
        for (index, keyword) in (usize::from(positional_only)..).zip(keywords) {
            if required >> index & 1 == 1 && values[receivers + index].is_empty_marker() {
                bail!(TypeError, "{name}() missing required argument '{keyword}' (pos {})", index + 1);
            }
        }
        values.extend(extra.iter().map(Lent::from));
        (self.body)(Args::new(Lent::as_values(&values)))
    }

    /// A constructor goes by its class's name.
    fn short_name(&self, owner: Option<&Class>) -> &'static str {
        owner.filter(|_| matches!(self.name, "__new__" | "__init__")).map_or(self.name, |owner| owner.def.name)
    }

    fn qualified_name(&self, owner: Option<&Class>) -> String {
        match owner {
            Some(owner) if self.short_name(Some(owner)) == self.name => format!("{}.{}", owner.name(), self.name),
            _ => self.short_name(owner).into(),
        }
    }

    #[cold]
    fn wrong_count(&self, given: usize, owner: Option<&Class>) -> Raised {
        let Parameters { positional_only, positional, required, keywords, rest } = self.parameters;
        let (name, most) = (self.short_name(owner), usize::from(positional));
        let fewest = (required.count_ones() as usize).min(positional_only.into());
        let count = if given < fewest { fewest } else { most };
        let plural = if count == 1 { "" } else { "s" };
        let exact = required.count_ones() as usize == most && rest == Rest::Nothing;
        let bound = if given < fewest { "at least" } else { "at most" };
        // CPython counts the arguments of these two before it looks for keywords.
        if !keywords.is_empty() && !matches!(name, "int" | "str") {
            let has_keyword_only = usize::from(positional_only) + keywords.len() > most;
            let kind = if has_keyword_only || given < fewest { "positional " } else { "" };
            return match (count, exact && !kind.is_empty()) {
                (0, _) => error!(TypeError, "{name}() takes no positional arguments"),
                (_, true) => error!(TypeError, "{name}() takes exactly {count} {kind}argument{plural} ({given} given)"),
                _ => error!(TypeError, "{name}() takes {bound} {count} {kind}argument{plural} ({given} given)"),
            };
        }
        let qualified = self.qualified_name(owner);
        match (exact, count) {
            (true, _) if Slot::is_wrapped(name) => error!(TypeError, "expected {count} argument{plural}, got {given}"),
            (true, 0) => error!(TypeError, "{qualified}() takes no arguments ({given} given)"),
            (true, 1) if name == self.name => {
                error!(TypeError, "{qualified}() takes exactly one argument ({given} given)")
            }
            (true, _) => error!(TypeError, "{name} expected {count} argument{plural}, got {given}"),
            _ => error!(TypeError, "{name} expected {bound} {count} argument{plural}, got {given}"),
        }
    }

    /// `index` counts the receiver.
    #[cold]
    pub fn wrong_type(&self, index: usize, expected: &dyn std::fmt::Display, value: &Value) -> Raised {
        let (name, class) = (self.name, value.class());
        let Some(index) = index.checked_sub(self.receivers()) else {
            return error!(TypeError, "descriptor '{name}' requires a '{expected}' object but received a '{class}'");
        };
        let Parameters { positional_only, positional, keywords, required, .. } = self.parameters;
        let which = match index.checked_sub(positional_only.into()).and_then(|index| keywords.get(index)) {
            Some(keyword) => format!(" '{keyword}'"),
            None if positional == 1 && required == 1 && keywords.is_empty() => String::new(),
            None => format!(" {}", index + 1),
        };
        let found = if value.is_none() { "None".into() } else { class.to_string() };
        error!(TypeError, "{name}() argument{which} must be {expected}, not {found}")
    }
}

/// A native as a Python object: a function, a method in a class's namespace, or one bound to a receiver.
#[derive(Trace)]
pub struct Native {
    #[untraced]
    pub def: &'static NativeDef,
    #[untraced]
    pub owner: Option<&'static Class>,
    pub receiver: Option<Value>,
    /// The name of a function's module.
    pub module: Option<Ref<Str>>,
}

impl Native {
    pub fn function(def: &'static NativeDef, module: &Obj<Str>) -> Value {
        Native { def, owner: None, receiver: None, module: Some(module.to_ref()) }.into_value()
    }

    pub(super) fn in_class(def: &'static NativeDef, owner: &'static Class) -> Value {
        Native { def, owner: Some(owner), receiver: None, module: None }.into_class(match def.role {
            Role::Function | Role::New => Native::class(),
            Role::ClassMethod => class_method_descriptor(),
            _ if Slot::is_wrapped(def.name) => wrapper_descriptor(),
            _ => method_descriptor(),
        })
    }

    fn into_class(self, class: &Class) -> Value {
        // SAFETY: all the classes of natives have this payload.
        unsafe { Ref::allocate(self, class.instance_shape(), 0) }.into()
    }

    /// Whether it is an instance method that still needs its receiver.
    #[inline]
    pub fn is_unbound_method(&self) -> bool {
        matches!(self.def.role, Role::Method | Role::Next) && self.receiver.is_none()
    }

    #[inline]
    pub(crate) fn check_receiver(&self, receiver: Option<&Value>) -> PyResult<()> {
        match (self.owner, receiver) {
            (Some(owner), Some(receiver)) if self.is_unbound_method() && receiver.is_instance_of(owner) => Ok(()),
            (Some(owner), _) if self.def.role != Role::Function => self.check_receiver_fully(owner, receiver),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn check_receiver_fully(&self, owner: &Class, receiver: Option<&Value>) -> PyResult<()> {
        let name = self.def.name;
        let Some(receiver) = receiver else {
            if self.def.role == Role::New {
                bail!(TypeError, "{owner}.__new__(): not enough arguments");
            } else if Slot::is_wrapped(name) {
                bail!(TypeError, "descriptor '{name}' of '{owner}' object needs an argument");
            }
            bail!(TypeError, "unbound method {}.{name}() needs an argument", owner.name());
        };
        let class = receiver.class();
        match (self.def.role, receiver.downcast::<Type>()) {
            (Role::New | Role::ClassMethod, Some(subclass)) if subclass.is_subclass_of(owner) => Ok(()),
            (Role::New | Role::ClassMethod, Some(other)) => {
                bail!(TypeError, "{owner}.{name}({other}): {other} is not a subtype of {owner}")
            }
            (Role::New | Role::ClassMethod, None) => {
                bail!(TypeError, "{owner}.{name}(X): X is not a type object ({class})")
            }
            _ if Slot::is_wrapped(name) => Err(self.def.wrong_type(0, owner, receiver)),
            _ => bail!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{class}' object"),
        }
    }

    /// A call from Python.
    #[inline]
    pub fn call(&self, args: Args) -> Outcome {
        let _nesting = Nesting::enter(" while calling a Python object")?;
        let flow = match &self.receiver {
            Some(receiver) => args.with_first(receiver, |args| self.def.invoke(args, self.owner)),
            None => {
                self.check_receiver(args.positional().first())?;
                self.def.invoke(args, self.owner)
            }
        };
        if self.def.role == Role::Next { ops::stop_if_exhausted(flow) } else { flow }
    }
}

impl Obj<Native> {
    pub fn bind(&self, receiver: &Value) -> PyResult {
        self.check_receiver(Some(receiver))?;
        let class = if self.class().is(wrapper_descriptor()) { method_wrapper() } else { Native::class() };
        Ok(Native { def: self.def, owner: self.owner, receiver: Some(receiver.clone()), module: None }
            .into_class(class))
    }
}
