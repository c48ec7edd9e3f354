//! The arguments of a call.

use smallvec::SmallVec;

use super::NativeDef;
use crate::prelude::*;
use crate::value::Lent;

/// Positional arguments, then one value for each of `names`. All are borrowed from the caller.
#[derive(Clone, Copy, Default)]
pub struct Args<'a> {
    pub values: &'a [Value],
    pub names: &'a [Ref<Str>],
}

impl<'a> Args<'a> {
    #[inline(always)]
    pub fn new(positional: &'a [Value]) -> Args<'a> {
        Args { values: positional, names: &[] }
    }

    #[inline(always)]
    pub fn positional(self) -> &'a [Value] {
        &self.values[..self.values.len() - self.names.len()]
    }

    #[inline]
    pub fn keywords(self) -> impl ExactSizeIterator<Item = (&'a Ref<Str>, &'a Value)> {
        self.names.iter().zip(&self.values[self.values.len() - self.names.len()..])
    }

    pub fn keyword(self, name: &Obj<Str>) -> Option<&'a Value> {
        self.keywords().find(|(key, _)| key.equals(name)).map(|(_, value)| value)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.values.is_empty()
    }

    /// Without the first positional arguments.
    #[inline]
    pub fn skip(self, count: usize) -> Args<'a> {
        Args { values: &self.values[count.min(self.values.len() - self.names.len())..], ..self }
    }

    /// Runs `body` with one more argument in front.
    #[inline]
    pub fn with_first<T>(self, first: &Value, body: impl FnOnce(Args) -> T) -> T {
        let value = |index: usize| index.checked_sub(1).map_or(first, |index| &self.values[index]).into();
        Lent::side_by_side(self.values.len() + 1, value, |values| body(Args { values, ..self }))
    }

    /// Refuses keyword arguments, in the words of the built-in `function`.
    pub fn no_keywords(self, function: &str) -> PyResult<&'a [Value]> {
        if self.names.is_empty() {
            Ok(self.values)
        } else {
            bail!(TypeError, "{function}() takes no keyword arguments")
        }
    }

    pub fn keywords_dict(self) -> Ref<Dict> {
        let dict = Dict::new();
        self.keywords().for_each(|(name, value)| dict.set_str(name, value.clone()));
        dict
    }

    pub fn to_owned(self) -> OwnedArgs {
        OwnedArgs { values: self.values.iter().cloned().collect(), names: self.names.to_vec() }
    }

    /// For the generated wrappers, after the count has been checked.
    #[inline(always)]
    pub fn required<T: FromValue<'a>>(self, index: usize, def: &'static NativeDef) -> PyResult<T> {
        T::from_argument(&self.values[index], def, index)
    }

    #[inline(always)]
    pub fn optional<T: FromValue<'a>>(
        self,
        index: usize,
        none_is_absent: bool,
        def: &'static NativeDef,
    ) -> PyResult<Option<T>> {
        match self.values.get(index) {
            Some(value) if !(value.is_empty_marker() || none_is_absent && value.is_none()) => {
                T::from_argument(value, def, index).map(Some)
            }
            _ => Ok(None),
        }
    }
}

#[derive(Clone, Default)]
pub struct OwnedArgs {
    pub values: SmallVec<Value, 3>,
    pub names: Vec<Ref<Str>>,
}

impl OwnedArgs {
    /// As `f(*positional, **keywords)`.
    pub fn unpack(positional: &[Value], keywords: Option<&Obj<Dict>>) -> PyResult<OwnedArgs> {
        let mut args = Args::new(positional).to_owned();
        for (key, value) in keywords.into_iter().flat_map(|keywords| keywords.iter()) {
            let Ok(name) = key.into_ref() else { bail!(TypeError, "keywords must be strings") };
            args.push_keyword(name, value);
        }
        Ok(args)
    }

    pub fn push_keyword(&mut self, name: Ref<Str>, value: Value) {
        self.names.push(name);
        self.values.push(value);
    }

    #[inline]
    pub fn as_args(&self) -> Args<'_> {
        Args { values: &self.values, names: &self.names }
    }
}

impl Trace for OwnedArgs {
    fn trace(&self, visit: &mut Visitor) {
        self.values.iter().for_each(|value| value.trace(visit));
    }

    fn unlink_mut(&mut self) {
        *self = OwnedArgs::default();
    }
}
