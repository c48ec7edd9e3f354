//! `print`, `input`, and the helpers for interactive use.

use crate::modules::{io, sys};
use crate::object::raise_new;
use crate::prelude::*;
use crate::{import, vfs};

/// One call of `print`. Its pieces are the objects with separators between them, and then the end.
struct Printing<'a> {
    file: &'a Value,
    separator: &'a Value,
    end: &'a Value,
    objects: &'a [Value],
    flush: bool,
}

fn write_object(file: &Value, object: &Value) -> Outcome {
    if let Some(text) = object.exact::<Str>() {
        return io::write_text(file, text);
    }
    match ops::str(object)?.into_ready() {
        Ok(text) => io::write_text(file, &text.into_str()),
        Err(pending) => {
            let file = file.clone();
            Ok(pending).then(move |text| io::write_text(&file, &text.into_str()))
        }
    }
}

impl Printing<'_> {
    fn write_from(&self, first: usize) -> Outcome {
        let count = (self.objects.len() * 2).max(1);
        for index in first..count {
            let piece = match index % 2 {
                _ if index + 1 == count => self.end,
                0 => &self.objects[index / 2],
                _ => self.separator,
            };
            if let Err(pending) = write_object(self.file, piece)?.into_ready() {
                return self.continue_after(pending, index + 1);
            }
        }
        if self.flush { call_method(self.file, name!("flush"), &[]).then(drop) } else { ready(()) }
    }

    fn continue_after(&self, pending: Flow, next: usize) -> Outcome {
        let (file, separator, end) = (self.file.clone(), self.separator.clone(), self.end.clone());
        let (objects, flush) = (self.objects.to_vec(), self.flush);
        Ok(pending).then(move |_| {
            Printing { file: &file, separator: &separator, end: &end, objects: &objects, flush }.write_from(next)
        })
    }
}

fn text_option<'a>(value: Option<&'a Value>, role: &str) -> PyResult<Option<&'a Value>> {
    match value.filter(|value| !value.is_none()) {
        Some(value) if !value.is_a::<Str>() => {
            bail!(TypeError, "{role} must be None or a string, not {}", value.class())
        }
        text => Ok(text),
    }
}

async fn flush_quietly(file: &Value) {
    call_method(file, name!("flush"), &[]).settled().await.map_or_else(Raised::discard, drop);
}

struct Console;

#[functions]
impl Console {
    /// Writes the objects as text, with sep between them and end after them.
    #[signature("*args, sep=' ', end='\\n', file=None, flush=False")]
    fn print(
        separator: Option<&Value>,
        end: Option<&Value>,
        file: Option<Value>,
        flush: Option<bool>,
        objects: &[Value],
    ) -> Outcome {
        let Some(file) = file.or_else(|| sys::namespace().get_str(name!("stdout"))) else {
            bail!(RuntimeError, "lost sys.stdout");
        };
        if file.is_none() {
            return ready(());
        }
        let (space, newline) = (name!(" ").as_value(), name!("\n").as_value());
        let (separator, end) = (text_option(separator, "sep")?.unwrap_or(&space), text_option(end, "end")?);
        Printing { file: &file, separator, end: end.unwrap_or(&newline), objects, flush: flush == Some(true) }
            .write_from(0)
    }

    /// Shows the prompt, reads a line, and returns it without its newline.
    async fn input(prompt: Option<&Value>) -> PyResult<Ref<Str>> {
        let stream = |name| {
            sys::get_if_set(name).and_then(Value::unless_none).ok_or_else(|| error!(RuntimeError, "lost sys.{name}"))
        };
        let (stdin, stdout) = (stream("stdin")?, stream("stdout")?);
        if let Some(prompt) = prompt {
            let prompt = ops::str(prompt)?.await?.into_str();
            io::write_text(&stdout, &prompt)?.await?;
            vfs::set_prompt(prompt.to_string());
        }
        // The host flushes the real stream when it has to wait.
        if !io::is_console(&stdout) {
            flush_quietly(&stdout).await;
        }
        let line = call_method(&stdin, name!("readline"), &[]).settled().await;
        vfs::set_prompt(String::new());
        let Ok(line) = line?.into_ref::<Str>() else { bail!(TypeError, "object.readline() returned non-string") };
        match line.len().checked_sub(1).map(|last| line.at(last)) {
            None => bail!(EOFError, "EOF when reading a line"),
            Some(0x0A) => Ok(line.substring(0..line.len() - 1)),
            Some(_) => Ok(line),
        }
    }

    /// Calls sys.breakpointhook.
    fn breakpoint(args: Args) -> Outcome {
        call_with(&sys::require("breakpointhook")?, args)
    }
}

/// `exit` or `quit`.
#[derive(Trace)]
struct Quitter(&'static str);

class! { Quitter { name: "Quitter", module: "_sitebuiltins", methods: &[QUITTER_METHODS] } }

#[methods(QUITTER_METHODS)]
impl Obj<Quitter> {
    fn __repr__(&self) -> String {
        format!("Use {}() or Ctrl-D (i.e. EOF) to exit", self.0)
    }

    #[signature("code=None")]
    fn __call__(&self, code: Option<Value>) -> PyResult<()> {
        Err(raise_new(exc::SystemExit(), &[code.into()]))
    }
}

/// `help`, `copyright`, `credits` or `license`.
#[derive(Trace)]
struct Notice(&'static str);

class! { Notice { name: "_Printer", module: "_sitebuiltins", methods: &[NOTICE_METHODS] } }

#[methods(NOTICE_METHODS)]
impl Obj<Notice> {
    fn __repr__(&self) -> Outcome {
        let name = self.0;
        import::attribute("_interactive", "describe").then(move |describe| call(&describe, &[name.into()]))
    }

    fn __call__(&self, arguments: &[Value]) -> Outcome {
        let arguments = [&[self.0.into()], arguments].concat();
        import::attribute("_interactive", "invoke").then(move |invoke| call(&invoke, &arguments))
    }
}

pub fn populate(globals: &Obj<Dict>) {
    ["quit", "exit"].into_iter().for_each(|name| globals.define(name, Quitter(name).into_value()));
    for name in ["copyright", "credits", "license", "help"] {
        globals.define(name, Notice(name).into_value());
    }
}
