//! `await`, `async for` and async generators.

use crate::object::reraise;
use crate::prelude::*;
use crate::types::exception::raise_from;
use crate::types::generator::{
    AsyncYield, Generator, async_generator, awaitable_iterator, coroutine, is_coroutine, request_next,
};
use crate::vm::Frame;

pub fn get_awaitable(value: &Value, origin: u32) -> Outcome {
    let class = value.class();
    if value.downcast::<Generator>().is_some_and(|it| it.delegate().is_some() && class.is(coroutine())) {
        bail!(RuntimeError, "coroutine is being awaited already");
    } else if origin != 0 && !is_coroutine(value) && !class.has_slot(Slot::Await) {
        let method = if origin == 1 { "__aenter__" } else { "__aexit__" };
        bail!(TypeError, "'async with' received an object from {method} that does not implement __await__: {class}");
    }
    awaitable_iterator(value)
}

pub fn get_async_iter(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    let Some(outcome) = ops::try_slot(Slot::AsyncIter, &operands[..1]) else {
        bail!(TypeError, "'async for' requires an object with __aiter__ method, got {}", operands[0].class());
    };
    outcome.then(|iterator| {
        let class = iterator.class();
        if !class.has_slot(Slot::AsyncNext) {
            bail!(
                TypeError,
                "'async for' received an object from __aiter__ that does not implement __anext__: {class}"
            );
        }
        Ok(iterator)
    })
}

pub fn get_async_next(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    if let Some(generator) = operands[0].downcast::<Generator>().filter(|it| it.class().is(async_generator())) {
        return request_next(generator);
    }
    let Some(outcome) = ops::try_slot(Slot::AsyncNext, &operands[..1]) else {
        bail!(TypeError, "'async for' requires an iterator with __anext__ method, got {}", operands[0].class());
    };
    outcome.then(|next| {
        awaitable_iterator(&next).after(move |result| {
            let refuse =
                || error!(TypeError, "'async for' received an invalid object from __anext__: {}", next.class());
            result.map_err(|cause| raise_from(cause, refuse))
        })
    })
}

pub fn end_async_for(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    match operands[1].clone().into_ref() {
        Ok(exception) if !operands[1].is_instance_of(exc::StopAsyncIteration()) => Err(reraise(exception)),
        _ => ready(()),
    }
}

pub fn wrap_async_yield(_: &Obj<Frame>, _: u32, operands: &[Value]) -> Outcome {
    ready(AsyncYield(operands[0].clone()).into_value())
}
