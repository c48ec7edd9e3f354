//! Compiles a module ahead of time, if the feature `precompiled` is on.

use crate::Member;

/// `None` if compiling needs the interpreter, to warn or to look up a character's name.
#[cfg(feature = "precompiled")]
pub fn precompile(module: &Member) -> Option<Vec<u8>> {
    use vivarium_compiler::{Options, compile, packed};

    let source = str::from_utf8(&module.content).ok()?.replace("\r\n", "\n");
    let options = Options { future_annotations: module.is_own, ..Options::default() };
    let compiled = compile(&source, "", options).ok().filter(|compiled| compiled.warnings.is_empty())?;
    let text = packed::pack(&compiled.code);
    assert!(packed::unpack(&text, "") == Some(compiled.code), "packing loses part of the code");
    Some(text.into())
}

#[cfg(not(feature = "precompiled"))]
pub fn precompile(_module: &Member) -> Option<Vec<u8>> {
    None
}
