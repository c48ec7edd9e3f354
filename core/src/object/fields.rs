//! An object's own attributes and `__slots__`, which lie in its fields as its shape describes.

use crate::heap::Header;
use crate::prelude::*;

/// An object's attributes, read without making a `__dict__` for it.
pub enum Attributes {
    Inline(Vec<(Ref<Str>, Value)>),
    Dict(Ref<Dict>),
}

impl Header {
    /// # Safety
    /// The field is in use, and is not written while the result is.
    #[inline]
    unsafe fn field(&self, index: usize) -> &Value {
        // SAFETY: the caller's promise.
        unsafe { &*self.fields().add(index) }
    }

    /// The value in one of the `__slots__` or of a built-in class's members. `None` if unset.
    pub fn slot(&self, index: usize) -> Option<Value> {
        // SAFETY: slots are always in use.
        (index < self.shape().slot_count.into()).then(|| unsafe { self.field(index) })?.present().cloned()
    }

    /// Gives the old value. `None` unsets the slot.
    pub fn set_slot(&self, index: usize, value: Option<Value>) -> Option<Value> {
        if index >= self.shape().slot_count.into() {
            return None;
        }
        // SAFETY: slots are always in use.
        let old = unsafe { self.fields().add(index).replace(value.unwrap_or(Value::EMPTY)) };
        (!old.is_empty_marker()).then_some(old)
    }

    /// Whether it has, or can have, a `__dict__`.
    #[inline]
    pub fn takes_attributes(&self) -> bool {
        self.shape().room() != 0
    }

    #[inline]
    pub(crate) fn existing_dict(&self) -> Option<Ref<Dict>> {
        self.dict_field().map(Obj::to_ref)
    }

    /// Good until `__dict__` is assigned.
    #[inline(always)]
    pub(crate) fn dict_field(&self) -> Option<&Obj<Dict>> {
        let shape = self.shape();
        // SAFETY: the field after the slots is in use once the attributes are in a dictionary.
        shape.in_dict.then(|| unsafe { self.field(shape.slot_count.into()) })?.downcast()
    }

    #[inline]
    pub fn own_attribute(&self, name: &Obj<Str>) -> Option<Value> {
        match self.shape().field_of(name) {
            // SAFETY: the shape says that the field is in use.
            Some(index) => Some(unsafe { self.field(index) }.clone()),
            None => self.existing_dict()?.get_str(name),
        }
    }

    /// Returns false if the object takes no attributes.
    pub fn set_own_attribute(&self, name: &Obj<Str>, value: Value) -> bool {
        let shape = self.shape();
        if let Some(index) = shape.field_of(name) {
            // SAFETY: the shape says that the field is in use.
            drop(unsafe { self.fields().add(index).replace(value) });
            return true;
        }
        if !self.takes_attributes() {
            return false;
        }
        if name.is_interned()
            && let Some(next) = shape.with_key(name)
        {
            // SAFETY: the next shape uses one more field, for which there is room.
            unsafe {
                self.fields().add(shape.fields_used()).write(value);
                self.set_shape(next);
            }
        } else if let Some(dict) = self.dict() {
            dict.set_str(name, value);
            self.class().make_room_for(dict.len());
        }
        true
    }

    pub fn remove_own_attribute(&self, name: &Obj<Str>) -> Option<Value> {
        self.own_attribute(name)?;
        self.dict()?.remove_str(name)
    }

    pub fn attributes(&self) -> Attributes {
        if let Some(dict) = self.existing_dict() {
            return Attributes::Dict(dict);
        }
        let shape = self.shape();
        // SAFETY: each key has a field in use.
        let values = (shape.slot_count.into()..).map(|index| unsafe { self.field(index) }.clone());
        Attributes::Inline(shape.keys.iter().cloned().zip(values).collect())
    }

    /// `__dict__`. The attributes move into it, and stay there.
    pub fn dict(&self) -> Option<Ref<Dict>> {
        self.takes_attributes().then(|| match self.attributes() {
            Attributes::Dict(dict) => dict,
            Attributes::Inline(pairs) => {
                let dict = Dict::with_room(pairs.len());
                for (name, value) in pairs {
                    let hash = name.hash();
                    dict.insert_new(name.into(), hash, value);
                }
                self.replace_dict(dict.clone());
                dict
            }
        })
    }

    /// Assigns `__dict__`, if the object takes attributes.
    pub fn replace_dict(&self, dict: Ref<Dict>) {
        if !self.takes_attributes() {
            return;
        }
        let shape = self.shape();
        let first = usize::from(shape.slot_count);
        // SAFETY: the old values are moved out before the new shape, which uses one field, takes over.
        unsafe {
            let _old: Vec<Value> = (first..shape.fields_used()).map(|index| self.fields().add(index).read()).collect();
            self.fields().add(first).write(dict.into());
            self.set_shape(self.class().dict_shape());
        }
    }

    /// Assigns `__class__`. Returns false if instances of the two classes are laid out differently.
    pub fn set_class(&self, class: &Class) -> bool {
        let (old, new) = (self.shape(), class.instance_shape());
        let alike = std::ptr::eq(old.layout, new.layout)
            && (old.slot_count, old.room() != 0) == (new.slot_count, new.room() != 0);
        if alike {
            let new = if self.dict().is_some() { class.dict_shape() } else { new };
            // SAFETY: the shapes describe the same fields.
            unsafe { self.change_class(new) };
        }
        alike
    }

    pub(crate) fn clear_fields(&self) {
        // Emptying the dictionary breaks no cycle that runs through its own `__dict__`.
        if self.dict_field().is_some_and(|dict| !dict.is_exact()) {
            self.replace_dict(Dict::new());
        }
        let shape = self.shape();
        for index in 0..shape.fields_used() {
            let is_slot = index < shape.slot_count.into();
            if is_slot || !shape.in_dict {
                // SAFETY: the field is in use.
                drop(unsafe { self.fields().add(index).replace(if is_slot { Value::EMPTY } else { Value::NONE }) });
            }
        }
    }
}
