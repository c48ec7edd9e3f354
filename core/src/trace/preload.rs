//! Importing a program's first modules before it starts. The state after that depends only on their names, so the
//! embedder can keep a copy, and start later runs from there.

use crate::compile::{self, Options};
use crate::import::{self, finder};
use crate::prelude::*;
use crate::types::module::Module;
use crate::{vm, world};

/// Importing these writes nothing and reads nothing from outside, except as [`RENEWALS`] makes up for.
const QUIET: &str = "__future__ abc argparse array ast asyncio base64 bisect calendar cmath collections concurrent \
    contextlib copy csv dataclasses datetime decimal difflib enum fractions functools gc glob graphlib hashlib heapq \
    inspect io itertools json keyword logging math numbers operator os pathlib pickle pprint queue random re shutil \
    statistics string struct sys tempfile textwrap threading time timeit traceback types typing unittest warnings weakref";

/// What a module takes from the seed or the clock when it is imported. Each run takes that afresh.
const RENEWALS: [(&str, &str); 2] =
    [("random", "_inst.setstate(Random().getstate())"), ("logging", "_startTime = time.time_ns()")];

state!(fn preloaded() -> Cell<bool> = Cell::new(false));

fn is_blank(line: &str) -> bool {
    matches!(line.trim_start().bytes().next(), None | Some(b'#'))
}

fn after_docstring(source: &str) -> &str {
    let blank: usize = source.split_inclusive('\n').take_while(|line| is_blank(line)).map(str::len).sum();
    let parts = source[blank..].strip_prefix("\"\"\"").and_then(|rest| rest.split_once("\"\"\""));
    parts.filter(|(text, _)| !text.ends_with('\\')).map_or(source, |(_, rest)| rest)
}

/// The quiet modules that the program imports before it does anything else, each followed by a space.
/// Those in Rust are left out, as they load at once.
pub fn opening_imports(source: &str) -> String {
    let is_import = |line: &&str| (line.starts_with("import ") || line.starts_with("from ")) && !line.contains(';');
    let lines = after_docstring(source).lines().filter(|line| !is_blank(line)).take_while(is_import);
    let names = lines.flat_map(|line| vivarium_library::imported_by(line.split('#').next().unwrap_or(line)));
    let quiet = names.take_while(|name| QUIET.split(' ').any(|quiet| quiet == *name));
    quiet.filter(|name| finder::native(name).is_none()).flat_map(|name| [name, " "]).collect()
}

/// Sets up a job that imports what [`opening_imports`] gave. No file of the user's may hide one of the library's.
pub fn begin_preloading(names: String) {
    super::job::start(None, move || {
        spawn(async move {
            for name in names.split_terminator(' ') {
                import::import_module(name)?.await?;
            }
            world::restart();
            preloaded().set(true);
            ready(())
        })
    });
}

/// Whether that job went well, and no program has started since.
pub fn is_preloaded() -> bool {
    preloaded().get()
}

/// Call when a program starts.
pub(super) fn renew() -> PyResult<()> {
    if !preloaded().take() {
        return Ok(());
    }
    for (name, statement) in RENEWALS {
        if let Some(module) = import::loaded(name).and_then(|module| module.into_ref::<Module>().ok()) {
            let code = compile::source(statement, "<built-in renewal>", Options::default())?;
            vm::run_code(&code, &module.globals(), None, None).wait()?;
        }
    }
    Ok(())
}
