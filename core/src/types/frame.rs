//! The Python face of frames. The payload is in `vm::frame`.

pub use crate::vm::Frame;

class! { Frame as Frame { name: "frame" } }
