//! What each kind of object holds, read without running any Python code.

use vivarium_compiler::code::Storage;

use super::describe::ref_of;
use super::machinery::workings_of;
use super::snapshot::{is_automatic, locals_of};
use super::view::{GeneratorState, ObjectKind, Role};
use crate::heap::Header;
use crate::modules::array::Array;
use crate::modules::collections::Deque;
use crate::object::descriptor::Member;
use crate::object::{Attributes, Native};
use crate::prelude::*;
use crate::types::bytes::ByteArray;
use crate::types::cell::ClosureCell;
use crate::types::descriptors::{ClassMethod, Property, StaticMethod};
use crate::types::exception::Exception;
use crate::types::instance::Instance;
use crate::types::list::ListIterator;
use crate::types::method::BoundMethod;
use crate::types::module::Module;
use crate::types::range::{Range, RangeIterator};
use crate::types::set::Set;
use crate::types::slice::Slice;
use crate::types::str::StrIterator;
use crate::types::tuple::TupleIterator;
use crate::vm::{FrameState, Function, Generator};
use crate::{import, sources};

/// Slots are found by searching the classes, which is not worth it for a class with more attributes than this.
const LARGEST_SEARCHED_CLASS: usize = 2000;

pub(super) enum Key {
    Name(String),
    Value(Value),
}

pub(super) struct RawEntry {
    pub key: Key,
    pub value: Value,
    pub role: Role,
    pub cell: Option<Shared>,
}

/// The closure cell that holds a variable.
pub(super) struct Shared {
    pub cell: String,
    pub owner: Option<String>,
}

/// An object's description, with a window on its entries. The cost depends on the window, not on the object.
pub(super) struct Contents {
    pub kind: ObjectKind,
    pub name: Option<String>,
    pub length: Option<usize>,
    pub state: Option<GeneratorState>,
    pub line: Option<u32>,
    pub entries: Vec<RawEntry>,
    window: std::ops::Range<usize>,
    total: usize,
}

fn text_of(value: &Value) -> Option<String> {
    Some(value.downcast::<Str>()?.to_str().into_owned())
}

/// A text file is a wrapper around a buffer around the raw file, which alone holds the name.
fn name_beneath(file: &Header, layers: u32) -> Option<Value> {
    let mut name = None;
    file.trace_all(&mut |inner| {
        if layers > 0 && name.is_none() && inner.kind() != Kind::Frame && inner.class().builtin_module() == Some("_io")
        {
            name = inner.own_attribute(name!("name")).or_else(|| name_beneath(inner, layers - 1));
        }
    });
    name
}

fn is_users_module(module: &Value) -> bool {
    let attribute = |name| text_of(&module.header()?.own_attribute(name)?);
    attribute(name!("__name__")).is_some_and(|name| name == "__main__")
        || attribute(name!("__file__")).is_some_and(|file| sources::is_users(&file))
}

/// The library's modules, classes and functions would swamp a diagram, so they are opened only on request.
pub(super) fn is_library_furniture(value: &Value) -> bool {
    if let Some(class) = value.downcast::<Type>() {
        let module = class.is_heap_type().then(|| text_of(&class.get_own(name!("__module__"))?)).flatten();
        !module.and_then(|name| import::loaded(&name)).is_some_and(|module| is_users_module(&module))
    } else if let Some(function) = value.downcast::<Function>() {
        !function.code().unit.steppable
    } else {
        value.is_a::<Module>() && !is_users_module(value) || value.class().has(class_flags::SEALED)
    }
}

pub(super) fn function_name(function: &Obj<Function>) -> String {
    function.name.get().map_or_else(|| function.code().unit.name.clone(), |name| name.to_str().into_owned())
}

impl Contents {
    pub fn of(object: &Header, start: usize, count: usize) -> Contents {
        let mut contents = Contents {
            kind: ObjectKind::Other,
            name: None,
            length: None,
            state: None,
            line: None,
            entries: Vec::new(),
            window: start..start.saturating_add(count),
            total: 0,
        };
        contents.kind = (contents.container(object))
            .or_else(|| contents.callable(object))
            .or_else(|| contents.iterator(object))
            .unwrap_or_else(|| contents.other(object));
        if contents.kind != ObjectKind::Class && (contents.kind != ObjectKind::Other || object.is_derived()) {
            contents.attributes(object);
        }
        contents
    }

    /// How many entries come after the window.
    pub fn omitted(&self) -> usize {
        self.total.saturating_sub(self.window.end)
    }

    fn push(&mut self, name: &str, value: Value, role: Role, cell: Option<Shared>) {
        if self.window.contains(&self.total) {
            self.entries.push(RawEntry { key: Key::Name(name.into()), value, role, cell });
        }
        self.total += 1;
    }

    fn part(&mut self, name: &str, value: Option<Value>) {
        value.into_iter().for_each(|value| self.push(name, value, Role::Part, None));
    }

    /// Counts `length` more entries, and gives the indices among them that are in the window.
    fn claim(&mut self, length: usize) -> std::ops::Range<usize> {
        let clamp = |index: usize| index.saturating_sub(self.total).min(length);
        let wanted = clamp(self.window.start)..clamp(self.window.end);
        self.total += length;
        wanted
    }

    /// `from` gives the items from an index on.
    fn items<Items: Iterator<Item = Value>>(&mut self, length: usize, from: impl FnOnce(usize) -> Items) {
        self.length = Some(length);
        let wanted = self.claim(length);
        self.number(wanted.clone(), &mut from(wanted.start));
    }

    fn number(&mut self, indices: std::ops::Range<usize>, items: &mut dyn Iterator<Item = Value>) {
        for (index, value) in indices.zip(items) {
            self.entries.push(RawEntry { key: Key::Name(index.to_string()), value, role: Role::Item, cell: None });
        }
    }

    fn pairs(&mut self, dict: &Obj<Dict>, role: Role) {
        let wanted = self.claim(dict.len());
        for (key, value) in dict.iter().take(wanted.end).skip(wanted.start) {
            let name = (role != Role::Item).then(|| text_of(&key)).flatten();
            self.entries.push(RawEntry { key: name.map_or(Key::Value(key), Key::Name), value, role, cell: None });
        }
    }

    fn namespace(&mut self, namespace: &Obj<Dict>) {
        for (name, value) in namespace.iter() {
            // The implementation's own records, such as `_abc_impl`, mean nothing to the class's author.
            let name = text_of(&name).filter(|name| !is_automatic(name) && !name.starts_with("_abc_"));
            name.into_iter().for_each(|name| self.push(&name, value.clone(), Role::Attribute, None));
        }
    }

    fn container(&mut self, object: &Header) -> Option<ObjectKind> {
        if let Some(list) = object.downcast::<List>() {
            self.items(list.len(), |start| (start..).map_while(|index| list.get(index)));
        } else if let Some(tuple) = object.downcast::<Tuple>() {
            self.items(tuple.items().len(), |start| tuple.items()[start..].iter().cloned());
        } else if let Some(deque) = object.downcast::<Deque>() {
            self.items(deque.length(), |start| (start..).map_while(|index| deque.get(index)));
        } else if let Some(array) = object.downcast::<Array>() {
            self.items(array.length(), |start| (start..).map_while(|index| array.get(index)));
        } else if let Some(array) = object.downcast::<ByteArray>() {
            self.items(array.len(), |start| (start..).map_while(|index| Some(Value::int32(array.get(index)?.into()))));
        } else if let Some(set) = object.downcast::<Set>() {
            self.items(set.len(), |start| set.iter().skip(start));
            return Some(ObjectKind::Set);
        } else {
            let dict = object.downcast::<Dict>()?;
            self.length = Some(dict.len());
            self.pairs(dict, Role::Item);
            return Some(ObjectKind::Mapping);
        }
        Some(ObjectKind::Sequence)
    }

    fn callable(&mut self, object: &Header) -> Option<ObjectKind> {
        if let Some(function) = object.downcast::<Function>() {
            self.function(function);
            Some(ObjectKind::Function)
        } else if let Some(method) = object.downcast::<BoundMethod>() {
            self.name = method.function.downcast().map(function_name);
            self.part("__self__", Some(method.receiver.clone()));
            self.part("__func__", Some(method.function.clone()));
            Some(ObjectKind::Method)
        } else if let Some(native) = object.downcast::<Native>() {
            let receiver = native.receiver.clone().filter(|_| native.stand_in().is_none());
            self.name = Some(native.__name__().to_string());
            self.part("__self__", receiver.clone());
            Some(if receiver.is_some() { ObjectKind::Method } else { ObjectKind::Function })
        } else {
            let class = object.downcast::<Type>()?;
            self.name = Some(class.name().to_string());
            for base in class.bases().into_iter().filter(|base| !base.is(Instance::class())) {
                self.push(&base.name(), base.into(), Role::Base, None);
            }
            if class.is_heap_type() {
                self.namespace(&class.namespace());
            }
            Some(ObjectKind::Class)
        }
    }

    fn function(&mut self, function: &Obj<Function>) {
        let code = function.code();
        let unit = &code.unit;
        (self.name, self.line) = (Some(function_name(function)), Some(unit.first_line));
        if let Some(defaults) = function.defaults.get() {
            let parameters = unit.variables.iter().take(unit.arg_count as usize);
            for (parameter, default) in parameters.rev().zip(defaults.items().iter().rev()).rev() {
                self.push(&parameter.name, default.clone(), Role::Default, None);
            }
        }
        function.keyword_defaults.get().into_iter().for_each(|defaults| self.pairs(&defaults, Role::Default));
        let free = unit.variables.iter().filter(|variable| variable.storage == Storage::Free);
        for (variable, cell) in free.zip(function.closure.iter().flat_map(|closure| closure.items())) {
            if let Some(value) = cell.downcast::<ClosureCell>().and_then(|cell| cell.0.get()) {
                let shared = cell.header().map(|cell| Shared { cell: ref_of(cell), owner: variable.owner.clone() });
                self.push(&variable.name, value, Role::Closure, shared);
            }
        }
    }

    fn iterator(&mut self, object: &Header) -> Option<ObjectKind> {
        if let Some(generator) = object.downcast::<Generator>() {
            self.generator(generator);
            return Some(ObjectKind::Generator);
        } else if let Some(range) = object.downcast::<RangeIterator>() {
            self.part("next", (range.remaining.get() > 0).then(|| range.next.get().into()));
            self.part("remaining", Some(range.remaining.get().into()));
            return Some(ObjectKind::Iterator);
        }
        let (source, index) = if let Some(iterator) = object.downcast::<ListIterator>() {
            (iterator.list.get().map(Value::from), iterator.position.get())
        } else if let Some(iterator) = object.downcast::<TupleIterator>() {
            (iterator.tuple.get().map(Value::from), iterator.position.get())
        } else {
            let iterator = object.downcast::<StrIterator>()?;
            (Some(iterator.text.to_value()), iterator.position.get())
        };
        let index = source.is_some().then(|| (index as i64).into());
        self.part("source", source);
        self.part("index", index);
        Some(ObjectKind::Iterator)
    }

    fn generator(&mut self, generator: &Obj<Generator>) {
        let frame = &generator.frame;
        self.name = Some(frame.code().unit.name.clone());
        self.state = Some(match generator.state() {
            FrameState::Created => GeneratorState::Created,
            FrameState::Running => GeneratorState::Running,
            FrameState::Suspended => GeneratorState::Suspended,
            FrameState::Finished => GeneratorState::Finished,
        });
        // A running generator's variables are in its frame on the stack.
        if matches!(generator.state(), FrameState::Created | FrameState::Suspended) {
            self.line = Some(frame.line());
            // A generator expression is handed its iterator in a variable that has no name of the user's.
            let is_expression = frame.code().unit.variables.first().is_some_and(|first| first.name == ".0");
            self.part("source", is_expression.then(|| frame.variable(0)).flatten());
            for local in locals_of(frame) {
                self.push(
                    &local.name,
                    local.value,
                    Role::Variable,
                    local.cell.map(|cell| Shared { cell, owner: local.owner }),
                );
            }
            self.part("yield from", generator.delegate());
        }
    }

    fn other(&mut self, object: &Header) -> ObjectKind {
        if object.kind() == Kind::Instance {
            return ObjectKind::Instance;
        } else if object.kind() == Kind::Module {
            self.name = object.own_attribute(name!("__name__")).as_ref().and_then(text_of);
            return ObjectKind::Module;
        } else if let Some(cell) = object.downcast::<ClosureCell>() {
            self.part("cell_contents", cell.0.get());
            return ObjectKind::Cell;
        } else if let Some(exception) = object.downcast::<Exception>() {
            self.part("args", Some(exception.args.get().into()));
            self.part("__cause__", exception.cause.get().map(Value::from));
            self.part("__context__", exception.context.get().map(Value::from));
            return ObjectKind::Exception;
        } else if let Some(property) = object.downcast::<Property>() {
            for (name, part) in [("fget", &property.getter), ("fset", &property.setter), ("fdel", &property.deleter)] {
                self.part(name, part.get().unless_none());
            }
        } else if let Some(method) = object.downcast::<ClassMethod>() {
            self.part("__func__", Some(method.function.get()));
        } else if let Some(method) = object.downcast::<StaticMethod>() {
            self.part("__func__", Some(method.function.get()));
        } else if let Some(slice) = object.downcast::<Slice>() {
            for (name, part) in [("start", &slice.start), ("stop", &slice.stop), ("step", &slice.step)] {
                self.part(name, Some(part.clone()));
            }
        } else if let Some(range) = object.downcast::<Range>() {
            for (name, part) in [("start", &range.start), ("stop", &range.stop), ("step", &range.step)] {
                self.part(name, Some(part.clone()));
            }
        } else if object.class().builtin_module() == Some("_io") {
            self.part("name", name_beneath(object, 2));
            return ObjectKind::Instance;
        } else if object.class().lookup(name!("__next__")).is_some() {
            self.sources(object);
            return ObjectKind::Iterator;
        } else if object.takes_attributes() {
            return ObjectKind::Instance;
        } else if object.class().builtin_module() == Some("builtins") {
            self.sources(object);
        }
        ObjectKind::Other
    }

    /// What a built-in iterator or view, such as `map`, draws on. The collector knows, whatever the payload is.
    fn sources(&mut self, object: &Header) {
        object.trace_all(&mut |source| {
            if !matches!(source.kind(), Kind::Type | Kind::Frame) {
                self.part("source", Some(source.to_value()));
            }
        });
    }

    fn attributes(&mut self, object: &Header) {
        self.slots(object);
        if let Some(workings) = (self.kind == ObjectKind::Instance).then(|| workings_of(object.class())).flatten() {
            return self.workings_last(object.attributes(), workings);
        }
        match object.attributes() {
            Attributes::Dict(dict) if self.kind == ObjectKind::Module => self.namespace(&dict),
            Attributes::Dict(dict) => self.pairs(&dict, Role::Attribute),
            Attributes::Inline(pairs) => {
                pairs.into_iter().for_each(|(name, value)| self.push(&name.to_str(), value, Role::Attribute, None));
            }
        }
    }

    /// A window at the start ends before the workings, so they show only when the object is expanded.
    fn workings_last(&mut self, attributes: Attributes, workings: &str) {
        let pairs: Vec<(String, Value)> = match attributes {
            Attributes::Dict(dict) => dict.iter().filter_map(|(name, value)| Some((text_of(&name)?, value))).collect(),
            Attributes::Inline(pairs) => pairs.into_iter().map(|(name, value)| (name.to_string(), value)).collect(),
        };
        for is_last in [false, true] {
            if is_last && self.window.start == 0 && self.total > 0 {
                self.window.end = self.window.end.min(self.total);
            }
            let group = pairs.iter().filter(|(name, _)| workings.split(' ').any(|it| it == name) == is_last);
            group.for_each(|(name, value)| self.push(name, value.clone(), Role::Attribute, None));
        }
    }

    fn slots(&mut self, object: &Header) {
        let mut names = vec![None; object.class().slot_count().into()];
        let classes = if names.is_empty() { Vec::new() } else { object.class().mro() };
        for class in classes.iter().filter(|class| class.slot_count() != 0) {
            for (_, attribute) in class.namespace().iter().take(LARGEST_SEARCHED_CLASS) {
                let Some(member) = attribute.downcast::<Member>().filter(|it| it.owner.is(class)) else { continue };
                names.get_mut(usize::from(member.index)).into_iter().for_each(|name| *name = Some(member.name.clone()));
            }
        }
        for (index, name) in names.into_iter().enumerate() {
            if let Some((name, value)) = name.zip(object.slot(index)) {
                self.push(&name.to_str(), value, Role::Attribute, None);
            }
        }
    }
}
