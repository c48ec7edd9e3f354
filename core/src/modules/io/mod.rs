//! `_io`. So far, only the standard streams.

use super::ModuleDef;
use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::codecs;
use crate::types::exception::os_error;
use crate::vfs;

pub static MODULE: ModuleDef = ModuleDef { name: "_io", ..ModuleDef::DEFAULT };

#[derive(Trace)]
struct Standard(i32);

class! { Standard { name: "TextIOWrapper", module: "_io", methods: &[METHODS] } }

#[methods]
impl Obj<Standard> {
    fn write(&self, text: &Obj<Str>) -> PyResult<usize> {
        let written = vfs::descriptor(self.0).and_then(|file| file.write(text.to_str().as_bytes()));
        written.map(|()| text.len()).map_err(|errno| os_error(errno, None))
    }

    fn readline(&self) -> Outcome {
        let line = vfs::descriptor(self.0).map_err(|errno| os_error(errno, None))?.read(usize::MAX);
        line.then(|line| codecs::decode(line.downcast::<Bytes>().map_or(&[], |line| &line.data), "utf-8", "strict"))
    }

    fn flush(&self) {}
}

pub fn standard_stream(number: i32, _name: &str) -> PyResult {
    Ok(Standard(number).into_value())
}

/// `file.write(text)`.
pub fn write_text(file: &Value, text: &Obj<Str>) -> Outcome {
    call_method(file, name!("write"), &lend([&text.as_value()]))
}

pub fn is_console(file: &Value) -> bool {
    file.is_a::<Standard>()
}

pub fn is_built_in_file(file: &Value) -> bool {
    is_console(file)
}

pub fn flush_files() {}

pub fn path_text(path: &Value) -> PyResult<String> {
    Ok(ops::str_now(path)?.to_string())
}
