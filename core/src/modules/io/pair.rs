//! `BufferedRWPair`.

use super::base::buffered_base;
use super::buffered::{Buffered, writer_class};
use super::{CLASS_FLAGS, DEFAULT_BUFFER_SIZE, asks, is_closed};
use crate::prelude::*;

/// Both are `None` before `__init__`.
#[derive(Default, Trace)]
pub struct Pair {
    reader: Var,
    writer: Var,
}

class! {
    Pair {
        name: "BufferedRWPair", module: "_io", base: Some(buffered_base), flags: CLASS_FLAGS, methods: &[METHODS],
        doc: "A buffered stream that reads from one raw stream and writes to another.",
    }
}

fn forward(side: &Var, method: &Obj<Str>, args: &[Value]) -> Outcome {
    let side = side.get().unless_none().ok_or_else(|| error!(ValueError, "I/O operation on uninitialized object"))?;
    call_method(&side, method, args)
}

#[methods]
impl Obj<Pair> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Pair>> {
        Pair::default().into_instance_of(class)
    }

    fn __init__(&self, reader: Value, writer: Value, buffer_size: Option<Value>) -> PyResult<()> {
        let size = buffer_size.unwrap_or_else(|| DEFAULT_BUFFER_SIZE.into());
        self.reader.set(call(&Buffered::class().as_value(), &[reader, size.clone()]).wait()?);
        self.writer.set(call(&writer_class().as_value(), &[writer, size]).wait()?);
        Ok(())
    }

    fn read(&self, args: &[Value]) -> Outcome {
        forward(&self.reader, name!("read"), args)
    }

    fn read1(&self, args: &[Value]) -> Outcome {
        forward(&self.reader, name!("read1"), args)
    }

    fn readline(&self, args: &[Value]) -> Outcome {
        forward(&self.reader, name!("readline"), args)
    }

    fn peek(&self, args: &[Value]) -> Outcome {
        forward(&self.reader, name!("peek"), args)
    }

    fn readable(&self) -> Outcome {
        forward(&self.reader, name!("readable"), &[])
    }

    fn write(&self, args: &[Value]) -> Outcome {
        forward(&self.writer, name!("write"), args)
    }

    fn flush(&self) -> Outcome {
        forward(&self.writer, name!("flush"), &[])
    }

    fn writable(&self) -> Outcome {
        forward(&self.writer, name!("writable"), &[])
    }

    fn close(&self) -> Outcome {
        let reader = self.reader.get();
        forward(&self.writer, name!("close"), &[]).after(move |closed| {
            let closed = closed.map_err(Raised::take);
            call_method(&reader, name!("close"), &[]).then(|_| closed.map_err(crate::object::reraise))
        })
    }

    fn isatty(&self) -> PyResult<bool> {
        Ok(asks(&self.writer.get(), name!("isatty"))? || asks(&self.reader.get(), name!("isatty"))?)
    }

    #[getter]
    fn closed(&self) -> PyResult<bool> {
        Ok(self.writer.get().is_none() || is_closed(&self.writer.get())?)
    }
}
