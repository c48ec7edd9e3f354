//! Feeding an iterator's items to a native without waking it for each. A generator that is being drained does
//! not even pause.

use super::flow::{Step, attach_step};
use crate::prelude::*;

type Absorb<'a> = dyn FnMut(&Value) -> bool + 'a;

struct Drain {
    iterator: Value,
    absorb: *mut Absorb<'static>,
}

impl Drain {
    #[inline(always)]
    fn takes(&mut self, item: &Value) -> bool {
        // SAFETY: the caller of `drain` keeps it alive.
        !item.is_exhausted() && unsafe { (*self.absorb)(item) }
    }

    fn run(&mut self) -> Outcome {
        // Iterators without a kind have no quicker way than their method.
        let is_plain = self.iterator.kind() == Some(Kind::Other) && !Nesting::is_deep();
        let method = if is_plain { self.iterator.class().builtin_slot(Slot::Next) } else { None };
        let _nesting = Nesting::enter(" while calling a Python object")?;
        loop {
            runtime::poll()?;
            let flow = match method {
                Some(method) => (method.body)(Args::new(std::slice::from_ref(&self.iterator))),
                None => ops::next_raw(&self.iterator),
            }?;
            if !flow.peek().is_some_and(|item| self.takes(item)) {
                return Ok(flow);
            }
        }
    }
}

impl Step for Drain {
    fn advance(&mut self, result: PyResult) -> Option<Outcome> {
        match result {
            Ok(item) if self.takes(&item) => {
                Some(self.run()).filter(|it| !matches!(it, Ok(flow) if flow.peek().is_none()))
            }
            other => Some(other.map(Flow)),
        }
    }

    fn absorbs(&mut self, generator: &Value, item: &Value) -> bool {
        self.iterator.is(generator) && self.takes(item)
    }
}

/// As `ops::next_raw`, for the first item that `absorb` refuses.
///
/// # Safety
/// `absorb` stays where it is, and is not used, until the flow has settled.
pub(crate) unsafe fn drain(iterator: &Value, absorb: &mut Absorb) -> Outcome {
    // SAFETY: the caller's promise.
    let absorb = unsafe { std::mem::transmute::<*mut Absorb, *mut Absorb<'static>>(absorb) };
    let mut drain = Drain { iterator: iterator.clone(), absorb };
    Ok(drain.run()?.into_ready().map_or_else(|_| attach_step(drain), Flow))
}
