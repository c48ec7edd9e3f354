//! What a template string evaluates to: `string.templatelib.Template` and `Interpolation`.

use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;

#[derive(Trace)]
pub struct Template {
    /// One more than there are interpolations.
    pub strings: Ref<Tuple>,
    pub interpolations: Ref<Tuple>,
}

class! {
    Template {
        name: "Template",
        module: "string.templatelib",
        doc: "The fixed strings and the interpolated values of a template string.",
        methods: &[TEMPLATE_METHODS, CLASS_GETITEM],
    }
}

#[derive(Trace)]
pub struct Interpolation {
    pub value: Value,
    pub expression: Value,
    pub conversion: Value,
    pub format_spec: Value,
}

class! {
    Interpolation {
        name: "Interpolation",
        module: "string.templatelib",
        doc: "One field of a template string.",
        methods: &[INTERPOLATION_METHODS, CLASS_GETITEM],
        populate: Some(|_, namespace| {
            let names = ["value", "expression", "conversion", "format_spec"].map(Value::from);
            namespace.define("__match_args__", Tuple::new(&names));
        }),
    }
}

#[derive(Trace)]
struct TemplateIterator {
    /// Last to first.
    parts: RefCell<Vec<Value>>,
}

class! { TemplateIterator { name: "TemplateIter", module: "string.templatelib", methods: &[ITERATOR_METHODS] } }

impl Template {
    fn from_parts(parts: &[Value]) -> PyResult<Ref<Template>> {
        let (mut strings, mut interpolations, mut text) = (Vec::new(), Vec::new(), StrBuilder::new());
        for part in parts {
            if let Some(part) = part.downcast() {
                text.push_text(part);
            } else if part.is_a::<Interpolation>() {
                strings.push(std::mem::take(&mut text).into());
                interpolations.push(part.clone());
            } else {
                let class = part.class();
                bail!(TypeError, "Template.__new__ *args need to be of type 'str' or 'Interpolation', got {class}");
            }
        }
        strings.push(text.into());
        Ok(Template { strings: Tuple::from_vec(strings), interpolations: Tuple::from_vec(interpolations) }
            .into_object())
    }

    /// In order, without the empty strings.
    fn parts(&self) -> Vec<Value> {
        let mut parts = Vec::new();
        for (index, string) in self.strings.items().iter().enumerate() {
            if !string.downcast::<Str>().is_some_and(|string| string.is_empty()) {
                parts.push(string.clone());
            }
            parts.extend(self.interpolations.items().get(index).cloned());
        }
        parts
    }
}

/// Appends the `repr` of each value to its prefix, and then a closing bracket.
fn describe(prefixes: &'static [&'static str], values: Ref<Tuple>) -> Outcome {
    spawn(async move {
        let mut out = StrBuilder::new();
        for (prefix, value) in prefixes.iter().zip(values.items()) {
            out.push_str(prefix);
            out.push_text(&ops::repr(value)?.await?.into_str());
        }
        out.push(')');
        ready(out)
    })
}

#[methods(TEMPLATE_METHODS)]
impl Obj<Template> {
    fn __new__(_class: &Class, args: Args) -> PyResult<Ref<Template>> {
        if !args.names.is_empty() {
            bail!(TypeError, "Template.__new__ only accepts *args arguments");
        }
        Template::from_parts(args.values)
    }

    /// The fixed strings.
    #[getter]
    fn strings(&self) -> Ref<Tuple> {
        self.strings.clone()
    }

    /// The fields between the strings.
    #[getter]
    fn interpolations(&self) -> Ref<Tuple> {
        self.interpolations.clone()
    }

    /// The value of each field.
    #[getter]
    fn values(&self) -> Ref<Tuple> {
        let fields = self.interpolations.items().iter().filter_map(Value::downcast::<Interpolation>);
        Tuple::from_vec(fields.map(|field| field.value.clone()).collect())
    }

    fn __iter__(&self) -> Value {
        let mut parts = self.parts();
        parts.reverse();
        TemplateIterator { parts: RefCell::new(parts) }.into_value()
    }

    fn __add__(&self, value: &Value) -> PyResult<Ref<Template>> {
        let (Some(other), class) = (value.downcast::<Template>(), self.class()) else {
            bail!(TypeError, "can only concatenate {0} (not \"{1}\") to {0}", self.class(), value.class());
        };
        Self::__new__(class, Args::new(&[self.parts(), other.parts()].concat()))
    }

    fn __repr__(&self) -> Outcome {
        describe(&["Template(strings=", ", interpolations="], Tuple::pair(self.strings(), self.interpolations()))
    }

    fn __reduce__(&self) -> Outcome {
        let state = Tuple::pair(self.strings(), self.interpolations());
        crate::import::attribute("string.templatelib", "_template_unpickle").then(|rebuild| Tuple::pair(rebuild, state))
    }
}

#[methods(ITERATOR_METHODS)]
impl Obj<TemplateIterator> {
    fn __iter__(&self) -> Value {
        self.to_value()
    }

    fn __next__(&self) -> Option<Value> {
        self.parts.borrow_mut().pop()
    }
}

#[methods(INTERPOLATION_METHODS)]
impl Obj<Interpolation> {
    #[signature("value, expression='', conversion=None, format_spec=''")]
    fn __new__(
        _class: &Class,
        value: Value,
        expression: Option<&Obj<Str>>,
        conversion: Option<&Obj<Str>>,
        format_spec: Option<&Obj<Str>>,
    ) -> PyResult {
        if conversion.is_some_and(|conversion| !matches!(conversion.as_ascii(), Some("s" | "r" | "a"))) {
            bail!(ValueError, "Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'");
        }
        let [expression, format_spec] = [expression, format_spec].map(|text| text.map_or("".into(), Value::from));
        Ok(Interpolation { value, expression, conversion: conversion.into(), format_spec }.into_value())
    }

    /// What the expression evaluated to.
    #[getter]
    fn value(&self) -> Value {
        self.value.clone()
    }

    /// The source of the expression.
    #[getter]
    fn expression(&self) -> Value {
        self.expression.clone()
    }

    /// 's', 'r', 'a' or None.
    #[getter]
    fn conversion(&self) -> Value {
        self.conversion.clone()
    }

    /// What follows the colon.
    #[getter]
    fn format_spec(&self) -> Value {
        self.format_spec.clone()
    }

    #[helper]
    fn fields(&self) -> Ref<Tuple> {
        Tuple::new(&lend([&self.value, &self.expression, &self.conversion, &self.format_spec]))
    }

    fn __repr__(&self) -> Outcome {
        describe(&["Interpolation(", ", ", ", ", ", "], self.fields())
    }

    fn __reduce__(&self) -> Ref<Tuple> {
        Tuple::pair(self.class(), self.fields())
    }
}
