//! Lets the code that looks up names, attributes and operators say what it tries. Nothing listens in a plain run.

use crate::prelude::*;
use crate::vm::{self, Frame};

pub use crate::trace::view::{Answer, Attempt, Place};

thread_local! {
    static LISTENING: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
struct Inquiry {
    /// The bits of the object, the left operand or the name.
    subject: Cell<u64>,
    frame: Cell<Option<*const Obj<Frame>>>,
    attempts: RefCell<Vec<Attempt>>,
}

state!(fn inquiry() -> Inquiry = Inquiry::default());

/// Runs a look-up to its end, and gives what it tried. Look-ups that it causes in turn are left out.
pub fn listen(subject: &Value, look_up: impl FnOnce() -> Outcome) -> (PyResult, Vec<Attempt>) {
    inquiry().subject.set(subject.bits());
    inquiry().frame.set(vm::current_frame().map(std::ptr::from_ref));
    LISTENING.set(true);
    let result = look_up().wait();
    LISTENING.set(false);
    (result, inquiry().attempts.take())
}

#[inline(always)]
pub fn is_asked(subject: &Value) -> bool {
    LISTENING.get() && is_subject(subject)
}

#[cold]
fn is_subject(subject: &Value) -> bool {
    inquiry().subject.get() == subject.bits() && inquiry().frame.get() == vm::current_frame().map(std::ptr::from_ref)
}

#[cold]
pub fn note(place: Place, name: &str, found: bool) {
    let answer = if found { Answer::Found } else { Answer::Missing };
    inquiry().attempts.borrow_mut().push(Attempt { place, name: name.into(), answer });
}

/// A special method, which is called if the class has it.
#[cold]
pub fn note_method(class: &Class, slot: Slot) {
    note(Place::Method, &format!("{}.{}", class.name(), slot.name()), class.has_slot(slot));
}

/// The method that was noted last gave `NotImplemented`.
#[inline(always)]
pub fn note_refusal(subject: &Value) {
    #[cold]
    fn amend() {
        inquiry().attempts.borrow_mut().last_mut().into_iter().for_each(|last| last.answer = Answer::NotImplemented);
    }
    if is_asked(subject) {
        amend();
    }
}

/// The classes along the MRO up to the one that has the name, and then the attribute's `__get__`.
#[cold]
pub fn note_classes(class: &Class, name: &Obj<Str>) {
    note_search(&class.mro(), name);
}

/// As [`note_classes`], for `super()`.
#[cold]
pub fn note_classes_after(start: &Class, class: &Class, name: &Obj<Str>) {
    note_search(class.mro().rsplit(|other| other.is(start)).next().unwrap_or_default(), name);
}

fn note_search(classes: &[Ref<Type>], name: &Obj<Str>) {
    for class in classes {
        let attribute = class.get_own(name);
        note(Place::Class, &class.name(), attribute.is_some());
        if let Some(attribute) = attribute {
            if attribute.class().has_slot(Slot::Get) {
                note_method(attribute.class(), Slot::Get);
            }
            return;
        }
    }
}
