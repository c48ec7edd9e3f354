//! `threading.local`: an object whose `__dict__` is swapped for the running thread's before each use.

use std::rc::Rc;

use crate::heap::weak::WeakPointer;
use crate::object::{OwnedArgs, attribute};
use crate::prelude::*;
use crate::types::instance::Instance;
use crate::vm::threads;

#[derive(Trace)]
pub struct Local {
    /// By thread.
    dicts: Ref<Dict>,
    /// For the `__init__` that each thread runs.
    args: OwnedArgs,
}

class! {
    Local {
        name: "_local",
        module: "_thread",
        doc: "An object whose attributes are separate in each thread.",
        flags: class_flags::SUBCLASSABLE | class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

state!(fn used() -> RefCell<Vec<(u64, Rc<WeakPointer>)>> = RefCell::default());

/// Drops what the running thread has stored.
pub fn forget_current_thread() {
    let thread = threads::current_id();
    let mine: Vec<_> = used().borrow_mut().extract_if(.., |(user, _)| *user == thread).collect();
    for local in mine.iter().filter_map(|(_, local)| local.target()?.into_ref::<Local>().ok()) {
        local.dicts.remove(&thread.into()).map_err(Raised::discard).ok();
        local.header().replace_dict(Dict::new());
    }
}

#[methods]
impl Obj<Local> {
    #[helper]
    fn begin(&self) -> PyResult<()> {
        let dict = Dict::new();
        self.header().replace_dict(dict.clone());
        if threads::current_id() != threads::MAIN_ID {
            used().borrow_mut().push((threads::current_id(), WeakPointer::new(self.header())));
        }
        self.dicts.set(&threads::current_id().into(), dict.into())
    }

    #[helper]
    fn enter(&self) -> Outcome {
        let thread = threads::current_id().into();
        if let Some(dict) = self.dicts.get(&thread)?.and_then(|dict| dict.into_ref().ok()) {
            self.header().replace_dict(dict);
            return ready(());
        }
        self.begin()?;
        let Some(init) = self.class().slot(Slot::Init) else { return ready(()) };
        let this = self.to_ref();
        self.args.as_args().with_first(&self.as_value(), |args| ops::call_slot_with(&init, args)).after(move |result| {
            match result.map_err(Raised::take) {
                Ok(_) => this.enter(),
                Err(failure) => this.dicts.remove(&thread).and_then(|_| Err(crate::object::reraise(failure))),
            }
        })
    }

    #[helper]
    fn store(&self, name: Ref<Str>, value: Option<Value>) -> Outcome {
        if name.equals_ascii("__dict__") {
            bail!(AttributeError, "'{}' object attribute '__dict__' is read-only", self.class());
        }
        let this = self.to_value();
        self.enter().then(move |_| attribute::set_in_instance(&this, &name, value.as_ref()))
    }

    fn __new__(class: &Class, args: Args) -> PyResult<Ref<Local>> {
        if !args.is_empty() && class.shares_slot(Instance::class(), Slot::Init) {
            bail!(TypeError, "Initialization arguments are not supported");
        }
        let local = Local { dicts: Dict::new(), args: args.to_owned() }.into_instance_of(class)?;
        local.begin().map(|()| local)
    }

    fn __getattribute__(&self, name: Ref<Str>) -> Outcome {
        let this = self.to_value();
        self.enter().then(move |_| attribute::required(attribute::find_in_instance(&this, &name), &this, &name))
    }

    fn __setattr__(&self, name: Ref<Str>, value: Value) -> Outcome {
        self.store(name, Some(value))
    }

    fn __delattr__(&self, name: Ref<Str>) -> Outcome {
        self.store(name, None)
    }
}
