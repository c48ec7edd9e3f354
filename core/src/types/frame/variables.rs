//! A frame's variables as a mapping: the snapshot that `locals()` gives, and the proxy that writes through.

use vivarium_compiler::code::flags;

use super::Frame;
use crate::prelude::*;
use crate::types::exception::key_error;

/// The slots that the mapping shows. In a module or class body, those are only a running comprehension's.
fn slots(frame: &Obj<Frame>) -> impl DoubleEndedIterator<Item = usize> {
    let (code, variables) = (frame.code(), &frame.code().unit.variables);
    (0..variables.len()).filter(move |&slot| match variables[slot].in_comprehension {
        true => frame.variable(slot).is_some(),
        false => code.has(flags::OPTIMIZED),
    })
}

fn plain_namespace(frame: &Obj<Frame>) -> Option<Value> {
    (!frame.code().has(flags::OPTIMIZED)).then(|| frame.namespace.get().unwrap_or_else(|| frame.globals().into()))
}

fn extra_locals(frame: &Obj<Frame>) -> Option<Ref<Dict>> {
    frame.existing_extras()?.locals.get()
}

fn copy_into(dict: Ref<Dict>, frame: &Obj<Frame>) -> PyResult<Ref<Dict>> {
    let variables = &frame.code().unit.variables;
    // A comprehension's variable hides one of the same name.
    for in_comprehension in [false, true] {
        for slot in slots(frame).filter(|&slot| variables[slot].in_comprehension == in_comprehension) {
            if let Some(value) = frame.variable(slot) {
                dict.set_str(&frame.code().variable_names()[slot], value);
            }
        }
    }
    if let Some(extra) = extra_locals(frame) {
        extra.iter().try_for_each(|(key, value)| dict.set(&key, value))?;
    }
    Ok(dict)
}

/// What `locals()` gives in the frame: its namespace, or for a function a new dictionary of its variables.
pub fn locals(frame: &Obj<Frame>) -> PyResult {
    let dict = match plain_namespace(frame) {
        Some(namespace) if slots(frame).next().is_none() => return Ok(namespace),
        Some(namespace) => dict_of(&namespace)?,
        None => Dict::new(),
    };
    copy_into(dict, frame).map(Value::from)
}

/// `f_locals`.
pub(super) fn live_view(frame: &Obj<Frame>) -> Value {
    let namespace = plain_namespace(frame).filter(|_| slots(frame).next().is_none());
    namespace.unwrap_or_else(|| LocalsProxy(frame.to_ref()).into_value())
}

fn dict_of(mapping: &Value) -> PyResult<Ref<Dict>> {
    Ok(call(&Dict::class().as_value(), &lend([mapping])).wait()?.into_ref().unwrap_or_else(|_| Dict::new()))
}

fn is_combinable(value: &Value) -> bool {
    value.is_a::<Dict>() || value.is_a::<LocalsProxy>()
}

fn union(left: &Value, right: &Value) -> Outcome {
    if !is_combinable(left) || !is_combinable(right) {
        return ready(Value::NOT_IMPLEMENTED);
    }
    ops::binary(BinaryOp::Or, dict_of(left)?.value(), dict_of(right)?.value())
}

#[derive(Trace)]
pub struct LocalsProxy(Ref<Frame>);

class! {
    LocalsProxy {
        name: "FrameLocalsProxy",
        doc: "A view of a frame's variables, through which they can be changed.",
        flags: class_flags::MAPPING | class_flags::UNHASHABLE,
        methods: &[METHODS],
    }
}

impl Obj<LocalsProxy> {
    fn slot_of(&self, key: &Value) -> PyResult<Option<usize>> {
        let (code, hash) = (self.0.code(), ops::hash(key)?);
        let mut found = None;
        for slot in slots(&self.0) {
            let name = &code.variable_names()[slot];
            let wins = found.is_none() || code.unit.variables[slot].in_comprehension;
            if wins && name.hash() == hash && ops::equal(name.value(), key)? {
                found = Some(slot);
            }
        }
        Ok(found)
    }

    fn find(&self, key: &Value) -> PyResult<Option<Value>> {
        match self.slot_of(key)? {
            Some(slot) => Ok(self.0.variable(slot)),
            None => extra_locals(&self.0).map_or(Ok(None), |extra| extra.get(key)),
        }
    }

    fn list(&self, entry: fn((Value, Value)) -> Value) -> PyResult<Ref<List>> {
        Ok(List::new(self.copy()?.iter().map(entry).collect()))
    }
}

#[methods]
impl Obj<LocalsProxy> {
    fn __new__(_class: &Class, frame: &Value) -> PyResult {
        let Some(frame) = frame.downcast::<Frame>() else { bail!(TypeError, "expect frame, not {}", frame.class()) };
        Ok(LocalsProxy(frame.to_ref()).into_value())
    }

    fn __getitem__(&self, key: &Value) -> PyResult {
        match self.find(key)? {
            Some(value) => Ok(value),
            None => bail!(KeyError, "local variable '{}' is not defined", ops::repr_now(key)?),
        }
    }

    fn __setitem__(&self, key: &Value, value: Value) -> PyResult<()> {
        if let Some(slot) = self.slot_of(key)? {
            self.0.set_variable(slot, value);
            return Ok(());
        }
        let extra = extra_locals(&self.0).unwrap_or_else(Dict::new);
        self.0.own_extras().locals.set(Some(extra.clone()));
        extra.set(key, value)
    }

    fn __delitem__(&self, key: &Value) -> PyResult<()> {
        self.pop(key, None).map(drop)
    }

    fn __contains__(&self, key: &Value) -> PyResult<bool> {
        Ok(self.find(key)?.is_some())
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.copy()?.len())
    }

    fn __iter__(&self) -> Outcome {
        ops::iter(self.keys()?.value())
    }

    fn __reversed__(&self) -> PyResult<Ref<List>> {
        Ok(List::new(self.keys()?.to_vec().into_iter().rev().collect()))
    }

    fn __repr__(&self) -> Outcome {
        let Some(guard) = ops::ReprGuard::enter(&self.as_value()) else { return ready("{...}") };
        ops::repr(self.copy()?.value()).then(move |text| (text, guard).0)
    }

    fn __eq__(&self, other: &Value) -> Outcome {
        match other.downcast::<LocalsProxy>() {
            Some(other) => ready(self.0.is(&other.0)),
            None if other.is_a::<Dict>() => ops::compare(CompareOp::Equal, self.copy()?.value(), other),
            None => ready(Value::NOT_IMPLEMENTED),
        }
    }

    fn __or__(this: &Value, other: &Value) -> Outcome {
        union(this, other)
    }

    fn __ror__(this: &Value, other: &Value) -> Outcome {
        union(other, this)
    }

    fn __ior__(&self, other: &Value) -> PyResult {
        if is_combinable(other) { self.update(other).map(|()| self.into()) } else { Ok(Value::NOT_IMPLEMENTED) }
    }

    /// Returns a dictionary of the variables as they are now.
    fn copy(&self) -> PyResult<Ref<Dict>> {
        copy_into(Dict::new(), &self.0)
    }

    /// Returns a list of the names.
    fn keys(&self) -> PyResult<Ref<List>> {
        self.list(|(key, _)| key)
    }

    /// Returns a list of the values.
    fn values(&self) -> PyResult<Ref<List>> {
        self.list(|(_, value)| value)
    }

    /// Returns a list of pairs of name and value.
    fn items(&self) -> PyResult<Ref<List>> {
        self.list(|(key, value)| Tuple::pair(key, value).into())
    }

    /// Returns a variable's value, or the default.
    fn get(&self, key: &Value, default: Option<Value>) -> PyResult<Option<Value>> {
        Ok(self.find(key)?.or(default))
    }

    /// Returns a variable's value, after giving it the default if it has none.
    fn setdefault(&self, key: &Value, default: Option<Value>) -> PyResult {
        let default = Value::from(default);
        self.find(key)?.map_or_else(|| self.__setitem__(key, default.clone()).map(|()| default), Ok)
    }

    /// Removes a key that is not one of the code's variables, and returns its value.
    fn pop(&self, key: &Value, default: Option<Value>) -> PyResult {
        if self.slot_of(key)?.is_some() {
            bail!(ValueError, "cannot remove local variables from FrameLocalsProxy");
        }
        let removed = extra_locals(&self.0).map_or(Ok(None), |extra| extra.remove(key))?;
        removed.or(default).ok_or_else(|| key_error(key))
    }

    /// Sets variables from a dictionary.
    fn update(&self, other: &Value) -> PyResult<()> {
        if !is_combinable(other) {
            bail!(TypeError, "update() argument must be dict or another FrameLocalsProxy");
        }
        dict_of(other)?.iter().try_for_each(|(key, value)| self.__setitem__(&key, value))
    }
}
