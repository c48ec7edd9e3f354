//! The loops of `pickle`. Its classes, its errors and the rare instructions are in `core/python/_pickle.py`.

mod input;
mod opcode;
mod output;
mod reader;
mod writer;

use rustc_hash::FxHashMap;

use super::ModuleDef;
use crate::import;
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_pickle_core",
    doc: "The part of pickle that is written in Rust.",
    functions: &[reader::FUNCTIONS, writer::FUNCTIONS],
    classes: &[Memo::class],
    ..ModuleDef::DEFAULT
};

fn in_python(name: &str) -> PyResult {
    import::attribute("_pickle", name).wait()
}

/// Calls a function of `_pickle.py`.
fn helper(name: &str, arguments: &[Value]) -> PyResult {
    call(&in_python(name)?, arguments).wait()
}

#[cold]
fn refuse(class: &str, message: std::fmt::Arguments) -> Raised {
    match helper(class, &[message.to_string().into()]).map(Value::into_ref) {
        Ok(Ok(exception)) => crate::object::raise(exception),
        Ok(Err(_)) => error!(TypeError, "exceptions must derive from BaseException"),
        Err(raised) => raised,
    }
}

/// The objects that have been written or read, by number. An unused number holds `Value::EMPTY`.
#[derive(Default, Trace)]
struct Memo {
    objects: RefCell<Vec<Value>>,
    /// For writing: the number of each object, by its bits.
    #[untraced]
    numbers: RefCell<FxHashMap<u64, u32>>,
}

class! { Memo { name: "Memo", module: "_pickle", methods: &[METHODS] } }

impl Memo {
    fn put(&self, number: u64, object: Value) -> PyResult<()> {
        let mut objects = self.objects.borrow_mut();
        if number >= objects.len() as u64 {
            objects.resize(heap::reserve_items::<Value>(number.saturating_add(1))?, Value::EMPTY);
        }
        objects[number as usize] = object;
        Ok(())
    }
}

#[methods]
impl Obj<Memo> {
    fn __new__(_class: &Class) -> Value {
        Memo { objects: RefCell::new(Vec::with_capacity(32)), ..Memo::default() }.into_value()
    }

    fn add(&self, number: i64, object: Value) -> PyResult<()> {
        self.numbers.borrow_mut().insert(object.bits(), number as u32);
        self.put(number as u64, object)
    }

    fn entries(&self) -> Ref<List> {
        let objects = self.objects.borrow();
        let present = objects.iter().enumerate().filter(|(_, object)| !object.is_empty_marker());
        List::new(present.map(|(number, object)| Tuple::pair(number, object).into()).collect())
    }

    fn clear(&self) {
        self.numbers.take();
        self.objects.take();
    }
}
