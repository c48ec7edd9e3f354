//! The Python face of frames. The payload is in `vm::frame`.

pub use crate::vm::Frame;

class! { Frame as Frame { name: "frame" } }

/// What `locals()` gives in the frame: its namespace, or for a function a new dictionary of its variables.
pub fn locals(_frame: &crate::heap::Obj<Frame>) -> crate::object::PyResult {
    todo!("errors")
}
