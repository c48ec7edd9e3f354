//! `compile`, `eval`, `exec` and `__import__`.

use vivarium_compiler::code::{Storage, flags};

use crate::compile::{self, Mode, Options};
use crate::import;
use crate::object::raise_new;
use crate::prelude::*;
use crate::types::buffer::Buffer;
use crate::types::exception::{Exception, compile_error};
use crate::types::{codecs, frame};
use crate::vm::{self, Code, Frame};

const DONT_IMPLY_DEDENT: i64 = 0x200;
const ONLY_AST: i64 = 0x400;
const ALLOW_TOP_LEVEL_AWAIT: i64 = 0x2000;
const ALLOW_INCOMPLETE_INPUT: i64 = 0x4000;
/// The flags above, the other `PyCF_` flags, and those of `__future__`.
const KNOWN_FLAGS: i64 = 0x1FE_F610;

class! {
    pub fn incomplete_input_error for Exception {
        name: "_IncompleteInputError",
        base: Some(exc::SyntaxError),
        flags: class_flags::SUBCLASSABLE,
    }
}

fn caller() -> Option<&'static Obj<Frame>> {
    vm::current_frame()
}

fn inherited_options(mode: Mode) -> Options {
    let future_annotations = caller().is_some_and(|frame| frame.code().has(flags::FUTURE_ANNOTATIONS));
    let rules = caller().map(|frame| frame.code().unit.rules).unwrap_or_default();
    Options { mode, future_annotations, rules, ..Options::default() }
}

/// `None` if the source is neither a string nor bytes-like.
fn source_text(source: &Value, filename: &str) -> PyResult<Option<String>> {
    let text = match source.downcast::<Str>() {
        Some(text) => String::from_utf8(codecs::encode(text, "utf-8", "strict")?).unwrap_or_default(),
        None => match Buffer::try_of(source)? {
            Some(bytes) => compile::decode(&bytes.to_vec(), filename)?.into_owned(),
            None => return Ok(None),
        },
    };
    Ok(Some(text))
}

fn is_mapping(value: &Value) -> bool {
    value.class().has_slot(Slot::GetItem)
}

fn namespaces(function: &str, globals: Option<&Value>, locals: Option<Value>) -> PyResult<(Ref<Dict>, Option<Value>)> {
    let is_eval = function == "eval";
    match (globals.filter(|globals| !globals.is_a::<Dict>()), locals.as_ref().filter(|locals| !is_mapping(locals))) {
        (_, Some(_)) if is_eval => bail!(TypeError, "locals must be a mapping"),
        (Some(wrong), _) if is_eval && is_mapping(wrong) => {
            bail!(TypeError, "globals must be a real dict; try eval(expr, {{}}, mapping)")
        }
        (Some(_), _) if is_eval => bail!(TypeError, "globals must be a dict"),
        (Some(wrong), _) => bail!(TypeError, "exec() globals must be a dict, not {}", wrong.class()),
        (_, Some(wrong)) => bail!(TypeError, "locals must be a mapping or None, not {}", wrong.class()),
        _ => {}
    }
    let (globals, locals) = match (globals.and_then(Value::downcast::<Dict>), caller()) {
        (Some(globals), _) => (globals, locals),
        (None, Some(caller)) => (caller.globals(), Some(locals.map_or_else(|| frame::locals(caller), Ok)?)),
        (None, None) => bail!(SystemError, "globals and locals cannot be NULL"),
    };
    if globals.get_str(name!("__builtins__")).is_none() {
        let builtins = caller().map_or(super::namespace(), |caller| &caller.function().builtins);
        globals.set_str(name!("__builtins__"), builtins.to_value());
    }
    Ok((globals.to_ref(), locals))
}

fn code_of(function: &str, source: &Value, mode: Mode) -> PyResult<Ref<Code>> {
    if let Some(code) = source.downcast::<Code>() {
        return Ok(code.to_ref());
    }
    let Some(text) = source_text(source, "<string>")? else {
        bail!(TypeError, "{function}() arg 1 must be a string, bytes or code object");
    };
    let text = if mode == Mode::Eval { text.trim_start_matches([' ', '\t']) } else { &text };
    compile::source(text, "<string>", inherited_options(mode))
}

fn free_count(code: &Obj<Code>) -> usize {
    code.unit.variables.iter().filter(|variable| variable.storage == Storage::Free).count()
}

/// Whether one valid statement is a compound one with no line end after it, so that a console should ask for more.
fn is_open_block(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default();
    let word = first.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap_or_default();
    let is_compound = matches!(word, "if" | "while" | "for" | "try" | "with" | "def" | "class" | "async")
        || first.starts_with('@')
        || word == "match" && first.ends_with(':');
    is_compound && !text.ends_with('\n')
}

struct Execution;

#[functions]
impl Execution {
    /// Returns the value of an expression, given as text or as a code object.
    #[signature("source, /, globals=None, locals=None")]
    fn eval(source: &Value, globals: Option<&Value>, locals: Option<Value>) -> Outcome {
        let (globals, locals) = namespaces("eval", globals, locals)?;
        let code = code_of("eval", source, Mode::Eval)?;
        if free_count(&code) > 0 {
            bail!(TypeError, "code object passed to eval() may not contain free variables");
        }
        vm::run_code(&code, &globals, locals, None)
    }

    /// Runs statements, given as text or as a code object.
    #[signature("source, /, globals=None, locals=None, *, closure=None")]
    fn exec(source: &Value, globals: Option<&Value>, locals: Option<Value>, closure: Option<&Value>) -> Outcome {
        let (globals, locals) = namespaces("exec", globals, locals)?;
        if closure.is_some() && !source.is_a::<Code>() {
            bail!(TypeError, "closure can only be used when source is a code object");
        }
        let code = code_of("exec", source, Mode::Exec)?;
        let needed = free_count(&code);
        let cells = closure
            .and_then(Value::exact::<Tuple>)
            .filter(|cells| cells.len() == needed && cells.items().iter().all(|cell| cell.kind() == Some(Kind::Cell)));
        if needed == 0 && closure.is_some() {
            bail!(TypeError, "cannot use a closure with this code object");
        } else if needed > 0 && cells.is_none() {
            bail!(TypeError, "code object requires a closure of exactly length {needed}");
        }
        vm::run_code(&code, &globals, locals, cells.map(Obj::to_ref)).then(drop)
    }

    /// Turns source into a code object for exec or eval.
    #[signature("source, filename, mode, flags=0, dont_inherit=False, optimize=-1, *, _feature_version=-1")]
    fn compile(
        source: &Value,
        filename: &Value,
        mode: &Obj<Str>,
        requested: Option<i64>,
        dont_inherit: Option<bool>,
        optimize: Option<i64>,
        _feature_version: Option<i64>,
    ) -> PyResult {
        let (filename, requested) = (crate::modules::io::path_text(filename)?, requested.unwrap_or(0));
        if requested & !KNOWN_FLAGS != 0 {
            bail!(ValueError, "compile(): unrecognised flags");
        }
        let optimize @ -1..=2 = optimize.unwrap_or(0) else { bail!(ValueError, "compile(): invalid optimize value") };
        let mut options = inherited_options(match &*mode.to_str() {
            "exec" => Mode::Exec,
            "eval" => Mode::Eval,
            "single" => Mode::Single,
            _ => bail!(ValueError, "compile() mode must be 'exec', 'eval' or 'single'"),
        });
        options.future_annotations &= dont_inherit != Some(true);
        options.future_annotations |= requested & i64::from(flags::FUTURE_ANNOTATIONS) != 0;
        options.allow_top_level_await = requested & ALLOW_TOP_LEVEL_AWAIT != 0;
        options.optimize = optimize.max(0) as u8;
        let Some(text) = source_text(source, &filename)? else {
            let inherited = if options.future_annotations { flags::FUTURE_ANNOTATIONS } else { 0 };
            let flags = requested | i64::from(inherited);
            let arguments = [source.clone(), filename.into(), mode.to_value(), flags.into(), optimize.into()];
            return call(&import::attribute("_ast_compile", "compile_tree").wait()?, &arguments).wait();
        };
        let text = compile::normalize(&text);
        let attempt = if requested & ONLY_AST != 0 {
            crate::modules::compiler::syntax_tree(&text, &filename, options)?
        } else {
            compile::attempt(&text, &filename, options)?.map(Value::from)
        };
        let is_typed = options.mode == Mode::Single && requested & DONT_IMPLY_DEDENT != 0;
        if is_typed && attempt.is_ok() && requested & ALLOW_INCOMPLETE_INPUT != 0 && is_open_block(&text) {
            return Err(raise_new(incomplete_input_error(), &["incomplete input".into()]));
        }
        attempt.map_err(|error| {
            if error.incomplete && requested & ALLOW_INCOMPLETE_INPUT != 0 {
                return raise_new(incomplete_input_error(), &["incomplete input".into()]);
            }
            compile_error(&error, &text, &filename)
        })
    }

    /// Imports a module, as the import statement does.
    #[signature("name, globals=None, locals=None, fromlist=(), level=0")]
    fn __import__(
        name: &Value,
        globals: Option<Value>,
        _locals: Option<&Value>,
        wanted: Option<Value>,
        level: Option<i64>,
    ) -> Outcome {
        let Some(name) = name.downcast() else { bail!(TypeError, "module name must be a string") };
        let globals = globals.unwrap_or_else(|| Dict::new().into());
        import::import_with(name, &globals, &wanted.into(), level.unwrap_or(0))
    }
}
