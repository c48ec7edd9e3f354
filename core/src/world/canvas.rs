//! What a program has drawn, and how it waits for the person who is watching.

use super::{Reaction, host};
use crate::prelude::*;
use crate::vm;

state!(fn shown() -> Var<Option<Value>> = Var::default());
state!(fn waits() -> Cell<u64> = Cell::default());

/// The scene is plain Python data, which the program goes on changing. So it rewinds with the rest of the memory.
pub fn show(scene: Value) {
    shown().set(Some(scene));
}

pub fn scene() -> Option<Value> {
    shown().get()
}

pub(super) fn restart_waits() {
    waits().set(0);
}

/// Gives an event as text, or `None`.
pub fn wait(milliseconds: f64, listens: bool) -> Outcome {
    let number = waits().get();
    let reaction = host().map(|host| host.watch(number, milliseconds, listens, vm::can_pause()));
    let answer = match reaction.unwrap_or(Reaction::Nothing) {
        Reaction::Event(text) => Str::new(&text).into(),
        Reaction::Nothing => Value::NONE,
        Reaction::Later => return vm::pause().then(move |_| wait(milliseconds, listens)),
    };
    waits().set(number + 1);
    ready(answer)
}
