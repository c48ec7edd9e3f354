//! Threads that change at any instruction. The seed decides where, apart from the program's own random numbers.

use crate::prelude::*;
use crate::vm::{Frame, threads};
use crate::world;

/// A turn lasts this many instructions on average: about one short line.
const MEAN_TURN: u64 = 4;

/// Comes before each instruction of the user's code, in every lowering.
pub(crate) fn may_switch(_: &Obj<Frame>, _: u32, _: &[Value]) -> Outcome {
    let others = threads::count() as u64 - 1;
    if others > 0 && world::chance().is_multiple_of(MEAN_TURN) {
        threads::end_turn_passing_over((world::chance() % others) as usize);
    }
    ready(())
}
