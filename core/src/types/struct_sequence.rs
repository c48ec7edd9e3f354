//! Tuples with named fields, such as `sys.version_info` and `os.stat_result`.

use crate::prelude::*;

/// Declares a struct sequence. Hidden fields are attributes only, and not items.
///
/// ```text
/// struct_sequence! { pub fn struct_time = "time" "struct_time", ["tm_year", "tm_mon"], hidden ["tm_zone"] }
/// ```
#[macro_export]
macro_rules! struct_sequence {
    ($(#[$meta:meta])* $visibility:vis fn $function:ident = $module:literal $name:literal,
        [$($field:literal),* $(,)?] $(, hidden [$($hidden:literal),* $(,)?])?) => {
        class! {
            $(#[$meta])*
            $visibility fn $function for $crate::types::tuple::Tuple {
                name: $name,
                module: $module,
                base: Some(<$crate::types::tuple::Tuple as $crate::heap::Payload>::class),
                methods: &[$crate::types::struct_sequence::METHODS],
                populate: Some(|class, namespace| {
                    $crate::types::struct_sequence::populate(class, namespace, &[$($field),*], &[$($($hidden),*)?])
                }),
                members: &[$($field,)* $($($hidden),*)?],
            }
        }
    };
}

struct StructSequence;

/// Fields are stored as members. The descriptors that Python sees only read them.
#[derive(Trace)]
struct Field {
    name: Ref<Str>,
    index: usize,
    #[untraced]
    owner: &'static Class,
}

class! { Field { name: "member_descriptor", methods: &[FIELD_METHODS] } }

#[methods(FIELD_METHODS)]
impl Obj<Field> {
    fn __get__(&self, instance: &Value, _owner: Option<&Value>) -> PyResult {
        match instance.header().filter(|_| instance.is_instance_of(self.owner)) {
            Some(header) => Ok(header.slot(self.index).unwrap_or_default()),
            None if instance.is_none() => Ok(self.to_value()),
            None => {
                let (name, owner, class) = (&self.name, self.owner, instance.class());
                bail!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{class}' object")
            }
        }
    }

    fn __set__(&self, _instance: &Value, _value: &Value) -> PyResult<()> {
        bail!(AttributeError, "readonly attribute")
    }

    fn __delete__(&self, _instance: &Value) -> PyResult<()> {
        bail!(AttributeError, "readonly attribute")
    }

    fn __repr__(&self) -> String {
        format!("<member '{}' of '{}' objects>", self.name, self.owner)
    }

    #[getter]
    fn __name__(&self) -> Ref<Str> {
        self.name.clone()
    }
}

pub fn populate(class: &'static Class, namespace: &Obj<Dict>, fields: &[&str], hidden: &[&str]) {
    for (index, name) in fields.iter().chain(hidden).enumerate() {
        namespace.define(name, Field { name: Str::intern(name).to_ref(), index, owner: class }.into_value());
    }
    namespace.define("n_sequence_fields", fields.len());
    namespace.define("n_fields", fields.len() + hidden.len());
    namespace.define("n_unnamed_fields", 0);
    namespace.define("__match_args__", Tuple::from_fn(fields.len(), |index| fields[index].into()));
}

fn item_count(class: &Class) -> usize {
    class.lookup(name!("n_sequence_fields")).and_then(|count| count.as_small_int()).unwrap_or(0) as usize
}

fn field_names(class: &Class) -> Vec<Ref<Str>> {
    let namespace = class.namespace();
    namespace.iter().filter_map(|(_, value)| Some(value.downcast::<Field>()?.name.clone())).collect()
}

/// `values` are those of the fields and then of the hidden fields. Missing hidden ones are `None`.
pub fn new(class: &Class, values: &[Value]) -> PyResult {
    let tuple = Tuple::new_as(class, &values[..item_count(class).min(values.len())])?;
    for (index, value) in values.iter().take(class.slot_count().into()).enumerate() {
        tuple.header().set_slot(index, Some(value.clone()));
    }
    Ok(tuple.into())
}

fn all_values(tuple: &Obj<Tuple>) -> Vec<Value> {
    (0..tuple.class().slot_count()).map(|index| tuple.header().slot(index.into()).unwrap_or_default()).collect()
}

#[methods]
impl StructSequence {
    #[signature("sequence, dict={}")]
    fn __new__(class: &Class, sequence: &Value, dict: Option<&Value>) -> PyResult {
        if class.builtin_module() == Some("sys") && matches!(&*class.name(), "flags" | "version_info") {
            bail!(TypeError, "cannot create '{class}' instances");
        } else if !ops::is_iterable(sequence) {
            bail!(TypeError, "constructor requires a sequence");
        }
        let (mut values, names, fewest) = (ops::collect_now(sequence)?, field_names(class), item_count(class));
        let Ok(dict) = dict.map_or(Ok(Dict::new()), |dict| dict.clone().into_ref::<Dict>()) else {
            bail!(TypeError, "{class}() takes a dict as second arg, if any");
        };
        let (given, most) = (values.len(), names.len());
        if !(fewest..=most).contains(&given) {
            let (bound, count) = if given < fewest { ("an at least", fewest) } else { ("an at most", most) };
            let bound = if fewest == most { "a" } else { bound };
            bail!(TypeError, "{class}() takes {bound} {count}-sequence ({given}-sequence given)");
        }
        if names[given..].iter().filter(|name| dict.get_str(name).is_some()).count() < dict.len() {
            bail!(TypeError, "{class}() got duplicate or unexpected field name(s)");
        }
        values.extend(names[given..].iter().map(|name| dict.get_str(name).unwrap_or_default()));
        new(class, &values)
    }

    fn __repr__(tuple: &Obj<Tuple>) -> PyResult<StrBuilder> {
        let mut out = StrBuilder::new();
        write!(out, "{}(", tuple.class());
        for (index, (name, item)) in field_names(tuple.class()).iter().zip(tuple.items()).enumerate() {
            write!(out, "{}{name}=", if index > 0 { ", " } else { "" });
            out.push_text(&*ops::repr_now(item)?);
        }
        out.push(')');
        Ok(out)
    }

    fn __reduce__(tuple: &Obj<Tuple>) -> Ref<Tuple> {
        let hidden = Dict::new();
        for (name, value) in field_names(tuple.class()).iter().zip(all_values(tuple)).skip(tuple.len()) {
            hidden.set_str(name, value);
        }
        Tuple::pair(tuple.class(), Tuple::pair(Tuple::new(tuple.items()), hidden))
    }

    /// Returns a copy with some fields changed.
    fn __replace__(tuple: &Obj<Tuple>, args: Args) -> PyResult {
        if !args.positional().is_empty() {
            bail!(TypeError, "__replace__() takes no positional arguments");
        }
        let (changes, mut values) = (args.keywords_dict(), all_values(tuple));
        for (name, value) in field_names(tuple.class()).iter().zip(&mut values) {
            *value = changes.remove_str(name).unwrap_or_else(|| value.clone());
        }
        if !changes.is_empty() {
            let names = List::new(changes.iter().map(|(name, _)| name).collect());
            bail!(TypeError, "Got unexpected field name(s): {}", ops::repr_now(names.value())?);
        }
        new(tuple.class(), &values)
    }
}
