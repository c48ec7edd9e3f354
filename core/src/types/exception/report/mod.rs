//! Shows an exception as CPython does. Nothing here needs the standard library, and nothing fails.

mod anchors;
mod excerpt;
pub(super) mod hints;
mod keywords;
mod syntax_error;
mod width;

use rustc_hash::FxHashSet;
use vivarium_compiler::Location;

use super::{Exception, group};
use crate::modules::sys;
use crate::prelude::*;
use crate::sources;
use crate::types::traceback::{self, Traceback};

const MOST_REPEATS: usize = 3;
const WIDEST_GROUP: usize = 15;
const DEEPEST_GROUP: usize = 10;
const CAUSE: &str = "\nThe above exception was the direct cause of the following exception:\n\n";
const CONTEXT: &str = "\nDuring handling of the above exception, another exception occurred:\n\n";

pub struct Summary {
    pub type_name: String,
    /// What follows the colon on the traceback's last line, hints included.
    pub message: String,
    /// Empty if there is no location.
    pub filename: String,
    /// In the innermost steppable frame, or where a `SyntaxError` points. Columns count UTF-8 bytes in both.
    pub location: Option<Location>,
}

pub fn summarize(exception: &Obj<Exception>) -> Summary {
    let type_name = exception.class().name().to_string();
    let innermost = traceback::links(exception.traceback.get()).filter(|link| link.frame.code().unit.steppable).last();
    let in_frame = innermost.map(|link| (link.frame.code().unit.filename.to_string(), link.location()));
    let (message, place) = match syntax_error::Details::of(exception) {
        // An error in a string given to `eval` is best shown at the call.
        Some(details) => {
            let own = details.place().filter(|(filename, _)| in_frame.is_none() || !filename.starts_with('<'));
            (details.message, own.or(in_frame))
        }
        None => (message_of(exception), in_frame),
    };
    let (filename, location) = place.unzip();
    Summary { type_name, message, filename: filename.unwrap_or_default(), location }
}

/// The text that CPython prints for an uncaught exception, with its chain, notes, carets and hints.
pub fn format_traceback(exception: &Obj<Exception>) -> String {
    let mut report = Report::default();
    report.chain(exception.to_ref());
    report.text
}

/// Reports an exception that has nowhere to go, through `sys.unraisablehook`. The heading is as CPython's
/// "Exception ignored while calling deallocator", and is followed by the object's repr.
pub fn report_unraisable(exception: Ref<Exception>, heading: &str, object: Option<&Value>) {
    let heading = match object {
        Some(object) => format!("{heading} {}", text_or(ops::repr(object), "<object repr() failed>")),
        None => heading.into(),
    };
    let hook = sys::get_if_set("unraisablehook").filter(|hook| !hook.is_none());
    let Some(hook) = hook.filter(|hook| !sys::get_if_set("__unraisablehook__").is_some_and(|it| it.is(hook))) else {
        return write_unraisable(&exception, &(heading + ":\n"));
    };
    let arguments = Unraisable.into_object();
    let traceback = traceback::links(exception.traceback.get()).next();
    let members = [exception.class().into(), exception.into(), traceback.into(), heading.into()];
    for (index, value) in members.into_iter().enumerate() {
        arguments.header().set_slot(index, Some(value));
    }
    if let Err(raised) = call(&hook, &[arguments.into()]).wait() {
        let failure = raised.take();
        let hook = text_or(ops::repr(&hook), "<object repr() failed>");
        write_unraisable(&failure, &format!("Exception ignored in sys.unraisablehook: {hook}\n"));
    }
}

#[derive(Trace)]
struct Unraisable;

class! {
    Unraisable {
        name: "UnraisableHookArgs",
        doc: "What sys.unraisablehook is told.",
        members: &["exc_type", "exc_value", "exc_traceback", "err_msg", "object"],
    }
}

/// What the default `sys.unraisablehook` prints, after a heading of whole lines.
pub fn write_unraisable(exception: &Obj<Exception>, heading: &str) {
    let frames = format_frames(exception.traceback.get(), excerpt::first_line);
    let title = if frames.is_empty() { "" } else { "Traceback (most recent call last):\n" };
    let message = text_or(ops::str(&exception.as_value()), "<exception str() failed>");
    sys::write_stderr(&format!("{heading}{title}{frames}{}: {message}\n", class_name(exception.class())));
}

/// The lines as the compiler counts them, without their endings.
pub(super) fn lines_of(source: &str) -> impl Iterator<Item = &str> {
    source.strip_prefix('\u{feff}').unwrap_or(source).lines().flat_map(|line| line.split('\r'))
}

pub fn source_line(filename: &str, line: u32) -> Option<String> {
    lines_of(&sources::get(filename)?).nth(line.checked_sub(1)? as usize).map(String::from)
}

fn attempt<T>(result: PyResult<T>) -> Option<T> {
    result.map_err(Raised::discard).ok()
}

/// Lone surrogates are escaped, as `sys.stderr` would do.
fn text_or(outcome: Outcome, fallback: &str) -> String {
    let Some(text) = attempt(outcome.wait()) else { return fallback.into() };
    let mut printable = String::new();
    for point in text.into_str().code_points() {
        match char::from_u32(point) {
            Some(character) => printable.push(character),
            None => printable += &format!("\\u{point:04x}"),
        }
    }
    printable
}

/// The qualified name, after that of the module unless it is `builtins` or `__main__`.
pub fn class_name(class: &Class) -> String {
    let name = class.qualified_name.borrow().clone();
    let module = match class.builtin_module() {
        Some(module) => Some(module.into()),
        None => attempt(ops::get_attr(&class.as_value(), name!("__module__")).wait())
            .and_then(|module| module.downcast::<Str>().map(Obj::to_string)),
    };
    match module.as_deref() {
        Some("builtins" | "__main__") => name.to_string(),
        module => format!("{}.{name}", module.unwrap_or("<unknown>")),
    }
}

fn message_of(exception: &Obj<Exception>) -> String {
    text_or(ops::str(&exception.as_value()), "<exception str() failed>") + &hints::for_exception(exception)
}

fn format_frames(traceback: Option<Ref<Traceback>>, quote: fn(&str, Location) -> String) -> String {
    let limit = sys::get_if_set("tracebacklimit").and_then(|limit| limit.as_small_int()).unwrap_or(1000);
    let links: Vec<_> = traceback::links(traceback).collect();
    let links = &links[(links.len() as i64 - limit.max(0)).max(0) as usize..];
    let same_line = |first: &Ref<Traceback>, second: &Ref<Traceback>| {
        let (one, other) = (&first.frame.code().unit, &second.frame.code().unit);
        (first.line(), &one.name, &one.filename) == (second.line(), &other.name, &other.filename)
    };
    let mut text = String::new();
    for run in links.chunk_by(same_line) {
        for link in run.iter().take(MOST_REPEATS) {
            let unit = &link.frame.code().unit;
            let filename = if unit.filename.starts_with("<stdin-") { "<stdin>" } else { &unit.filename };
            text += &format!("  File \"{filename}\", line {}, in {}\n", link.line(), unit.name);
            if let Some(source) = sources::get(&unit.filename) {
                text += &quote(&source, link.location());
            }
        }
        if let count @ 1.. = run.len().saturating_sub(MOST_REPEATS) {
            text += &format!("  [Previous line repeated {count} more time{}]\n", if count > 1 { "s" } else { "" });
        }
    }
    text
}

fn format_notes(exception: &Obj<Exception>) -> String {
    let notes = match ops::find_attr(&exception.as_value(), name!("__notes__")) {
        Ok(notes) => notes.unwrap_or_default(),
        Err(raised) => {
            let failure = text_or(ops::repr(raised.take().value()), "<__notes__ repr() failed>");
            return format!("Ignored error getting __notes__: {failure}\n");
        }
    };
    if notes.class().has(class_flags::SEQUENCE) {
        let notes = attempt(ops::collect_now(&notes)).unwrap_or_default();
        notes.iter().map(|note| text_or(ops::str(note), "<note str() failed>") + "\n").collect()
    } else if notes.is_none() {
        String::new()
    } else {
        text_or(ops::repr(&notes), "<__notes__ repr() failed>") + "\n"
    }
}

#[derive(Default)]
struct Report {
    text: String,
    seen: FxHashSet<u64>,
    /// How many groups are open.
    depth: usize,
    /// A group's bottom rule is drawn only once when several groups end together.
    needs_rule: bool,
}

impl Report {
    fn write_with_margin(&mut self, text: &str, margin: &str) {
        for line in text.split_inclusive('\n') {
            if self.depth != 0 {
                self.text.extend([&"  ".repeat(self.depth), margin]);
            }
            self.text += line;
        }
    }

    fn write(&mut self, text: &str) {
        self.write_with_margin(text, "| ");
    }

    fn chain(&mut self, newest: Ref<Exception>) {
        let mut chain = Vec::new();
        let mut next = Some((newest, ""));
        while let Some((exception, sequel)) = next {
            self.seen.insert(exception.value().bits());
            let is_new = |other: &Ref<Exception>| !self.seen.contains(&other.value().bits());
            let context = exception.context.get().filter(|_| !exception.suppress_context.get());
            next = (exception.cause.get().filter(is_new).map(|cause| (cause, CAUSE)))
                .or(context.filter(is_new).map(|context| (context, CONTEXT)));
            let children = group::children(&exception);
            self.seen.extend(children.iter().flatten().map(|child| child.value().bits()));
            chain.push((exception, children, sequel));
        }
        for (exception, children, sequel) in chain.into_iter().rev() {
            match children {
                None => self.single(&exception, "Traceback (most recent call last):\n", "| "),
                Some(_) if self.depth > DEEPEST_GROUP => {
                    self.write(&format!("... (max_group_depth is {DEEPEST_GROUP})\n"));
                }
                Some(children) => self.group(&exception, &children),
            }
            self.write(sequel);
        }
    }

    fn single(&mut self, exception: &Obj<Exception>, title: &str, margin: &str) {
        let frames = format_frames(exception.traceback.get(), excerpt::marked);
        if !frames.is_empty() {
            self.write_with_margin(title, margin);
            self.write(&frames);
        }
        let name = class_name(exception.class());
        self.write(&match syntax_error::Details::of(exception) {
            Some(details) => details.format(&name),
            None => match message_of(exception) {
                message if message.is_empty() => name + "\n",
                message => format!("{name}: {message}\n"),
            },
        });
        self.write(&format_notes(exception));
    }

    fn group(&mut self, group: &Obj<Exception>, children: &[Ref<Exception>]) {
        let outer_depth = self.depth;
        let depth = outer_depth.max(1);
        self.depth = depth;
        let margin = if outer_depth == 0 { "+ " } else { "| " };
        self.single(group, "Exception Group Traceback (most recent call last):\n", margin);
        let indent = "  ".repeat(depth);
        self.depth = depth + 1;
        for (index, child) in children.iter().enumerate().take(WIDEST_GROUP + 1) {
            let corner = if index == 0 { "+-" } else { "  " };
            let title = if index < WIDEST_GROUP { (index + 1).to_string() } else { "...".into() };
            self.text += &format!("{indent}{corner}+---------------- {title} ----------------\n");
            self.needs_rule = true;
            if index < WIDEST_GROUP {
                self.chain(child.clone());
            } else {
                let left = children.len() - WIDEST_GROUP;
                self.write(&format!("and {left} more exception{}\n", if left > 1 { "s" } else { "" }));
            }
        }
        if std::mem::take(&mut self.needs_rule) {
            self.text += &format!("{indent}  +------------------------------------\n");
        }
        self.depth = outer_depth;
    }
}
