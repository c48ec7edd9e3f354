//! `re.Pattern`, and the scanner that steps through its matches.

use std::ops::Range;

use super::found::{Match, expand};
use super::matcher::{Marks, Matcher, Mode};
use super::program::Program;
use super::subject::Subject;
use crate::prelude::*;
use crate::types::generic_alias::CLASS_GETITEM;
use crate::types::instance::equality;
use crate::types::iterators::CallableIterator;
use crate::types::mapping_proxy::MappingProxy;

#[derive(Trace)]
pub struct Pattern {
    /// `None` for the patterns of `re.Scanner`.
    pub source: Value,
    pub flags: i64,
    #[untraced]
    pub program: Program,
    pub groups: usize,
    /// The number of each named group.
    pub numbers: Ref<Dict>,
    /// The name of each group, or `None`.
    pub names: Ref<Tuple>,
}

class! {
    Pattern {
        name: "Pattern",
        module: "re",
        doc: "A compiled regular expression.",
        flags: class_flags::WEAK_REFERABLE,
        methods: &[METHODS, COPIES, CLASS_GETITEM],
    }
}

struct Immutable;

#[methods(COPIES)]
impl Immutable {
    fn __copy__(this: Value) -> Value {
        this
    }

    fn __deepcopy__(this: Value, _memo: &Value) -> Value {
        this
    }
}

#[derive(Trace)]
pub struct Scanner {
    pattern: Ref<Pattern>,
    string: Value,
    #[untraced]
    subject: Subject,
    #[untraced]
    bounds: Range<usize>,
    /// Where to go on from, and whether the last match was empty. `None` at the end.
    next: Cell<Option<(usize, bool)>>,
}

class! { Scanner { name: "SRE_Scanner", module: "_sre", methods: &[SCANNER] } }

impl Scanner {
    fn advance(&self, mode: Mode) -> PyResult<Option<Marks>> {
        let (Some((start, was_empty)), pattern) = (self.next.take(), &self.pattern) else { return Ok(None) };
        let marks = self.subject.with_units(|text| {
            Matcher::new(&pattern.program, pattern.groups, text, self.bounds.end, mode).find(start, was_empty)
        })?;
        self.next.set(marks.as_ref().map(|marks| (marks.whole().end, marks.whole().is_empty())));
        Ok(marks)
    }

    fn describe(&self, marks: Marks) -> Value {
        Match { pattern: self.pattern.clone(), string: self.string.clone(), bounds: self.bounds.clone(), marks }
            .into_value()
    }

    fn find(&self, mode: Mode) -> PyResult<Option<Value>> {
        Ok(self.advance(mode)?.map(|marks| self.describe(marks)))
    }
}

#[methods(SCANNER)]
impl Obj<Scanner> {
    fn r#match(&self) -> PyResult<Option<Value>> {
        self.find(Mode::Match)
    }

    fn search(&self) -> PyResult<Option<Value>> {
        self.find(Mode::Search)
    }

    #[getter]
    #[name("pattern")]
    fn owner(&self) -> Ref<Pattern> {
        self.pattern.clone()
    }
}

impl Obj<Pattern> {
    fn scan(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> PyResult<Scanner> {
        let subject = Subject::of(string)?;
        match (self.source.is_a::<Str>(), subject.is_text()) {
            (true, false) => bail!(TypeError, "cannot use a string pattern on a bytes-like object"),
            (false, true) if !self.source.is_none() => {
                bail!(TypeError, "cannot use a bytes pattern on a string-like object")
            }
            _ => {}
        }
        let clamp = |position: i64| position.clamp(0, subject.length() as i64) as usize;
        let bounds = clamp(start.unwrap_or(0))..clamp(end.unwrap_or(i64::MAX));
        Ok(Scanner {
            pattern: self.to_ref(),
            string: string.clone(),
            subject,
            next: Cell::new(Some((bounds.start, false))),
            bounds,
        })
    }

    /// A replacement as literals that alternate with group numbers.
    pub fn template(&self, replacement: &Value) -> PyResult<Ref<Tuple>> {
        let text = Subject::of(replacement).map_err(Raised::discard).ok();
        let is_literal = |text: &Subject| text.with_units(|units| !units.as_bytes().contains(&b'\\'));
        let plain = text.as_ref().map_or_else(|| replacement.clone(), |text| text.part(0..text.length()));
        if text.as_ref().is_some_and(is_literal) {
            return Ok(Tuple::new(&[plain]));
        }
        let compile = crate::import::attribute("re", "_compile_template").wait()?;
        call(&compile, &[self.into(), plain]).wait()?.into_ref().map_err(|_| error!(RuntimeError, "invalid template"))
    }

    async fn substitute(&self, replacement: &Value, string: &Value, limit: Option<i64>) -> PyResult<(Value, i64)> {
        let template = if ops::is_callable(replacement) { None } else { Some(self.template(replacement)?) };
        let scanner = self.scan(string, None, None)?;
        let (subject, limit) = (&scanner.subject, limit.filter(|&limit| limit != 0).unwrap_or(i64::MAX));
        let (mut out, mut copied, mut count, mut pieces) = (StrBuilder::new(), 0, 0, 0);
        while count < limit
            && let Some(marks) = scanner.advance(Mode::Search)?
        {
            runtime::poll()?;
            subject.push_part(copied..marks.whole().start, &mut out);
            pieces += usize::from(copied < marks.whole().start);
            (copied, count) = (marks.whole().end, count + 1);
            if let Some(template) = &template {
                expand(template, subject, &marks, pieces, &mut out)?;
            } else if let Some(piece) = call(replacement, &[scanner.describe(marks)])?.await?.unless_none() {
                subject.push_piece(&piece, pieces, &mut out)?;
            }
            pieces += 1;
        }
        if count == 0 {
            return Ok((subject.part(0..subject.length()), 0));
        }
        subject.push_part(copied..subject.length(), &mut out);
        Ok((subject.finish(out), count))
    }
}

#[methods]
impl Obj<Pattern> {
    /// Returns a Match if the start of the string fits the pattern, or else None.
    #[signature("string, pos=0, endpos=sys.maxsize")]
    fn r#match(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> PyResult<Option<Value>> {
        self.scan(string, start, end)?.find(Mode::Match)
    }

    /// Returns a Match if the whole string fits the pattern, or else None.
    #[signature("string, pos=0, endpos=sys.maxsize")]
    fn fullmatch(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> PyResult<Option<Value>> {
        self.scan(string, start, end)?.find(Mode::FullMatch)
    }

    /// Returns the first Match anywhere in the string, or None.
    #[signature("string, pos=0, endpos=sys.maxsize")]
    fn search(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> PyResult<Option<Value>> {
        self.scan(string, start, end)?.find(Mode::Search)
    }

    /// Returns a list with the text of each match, or its groups if the pattern has any.
    #[signature("string, pos=0, endpos=sys.maxsize")]
    fn findall(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> PyResult<Ref<List>> {
        let (scanner, mut found) = (self.scan(string, start, end)?, Vec::new());
        while let Some(marks) = scanner.advance(Mode::Search)? {
            runtime::poll()?;
            let text = |group| scanner.subject.part(marks.span(group).unwrap_or_default());
            found.push(match self.groups {
                groups @ (0 | 1) => text(groups),
                groups => Tuple::from_vec((1..=groups).map(text).collect()).into(),
            });
        }
        Ok(List::new(found))
    }

    /// Returns an iterator over the matches.
    #[signature("string, pos=0, endpos=sys.maxsize")]
    fn finditer(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> Outcome {
        ops::get_attr(&self.scanner(string, start, end)?, name!("search"))
            .then(|search| CallableIterator::over(search, Value::NONE))
    }

    #[signature("string, pos=0, endpos=sys.maxsize")]
    fn scanner(&self, string: &Value, start: Option<i64>, end: Option<i64>) -> PyResult {
        Ok(self.scan(string, start, end)?.into_value())
    }

    /// Returns the pieces between the matches, with any groups in between.
    #[signature("string, maxsplit=0")]
    fn split(&self, string: &Value, limit: Option<i64>) -> PyResult<Ref<List>> {
        let (scanner, mut pieces, mut copied) = (self.scan(string, None, None)?, Vec::new(), 0);
        let subject = &scanner.subject;
        for _ in 0..limit.filter(|&limit| limit != 0).unwrap_or(i64::MAX) {
            runtime::poll()?;
            let Some(marks) = scanner.advance(Mode::Search)? else { break };
            pieces.push(subject.part(copied..marks.whole().start));
            pieces.extend((1..=self.groups).map(|group| marks.span(group).map(|span| subject.part(span)).into()));
            copied = marks.whole().end;
        }
        pieces.push(subject.part(copied..subject.length()));
        Ok(List::new(pieces))
    }

    /// Returns the string with each match replaced by repl, or by what repl returns for it.
    #[signature("repl, string, count=0")]
    async fn sub(&self, replacement: &Value, string: &Value, limit: Option<i64>) -> PyResult {
        Ok(self.substitute(replacement, string, limit).await?.0)
    }

    /// As sub, but also returns how many matches were replaced.
    #[signature("repl, string, count=0")]
    async fn subn(&self, replacement: &Value, string: &Value, limit: Option<i64>) -> PyResult<Ref<Tuple>> {
        self.substitute(replacement, string, limit).await.map(|(text, count)| Tuple::pair(text, count))
    }

    #[getter]
    fn pattern(&self) -> Value {
        self.source.clone()
    }

    #[getter]
    fn flags(&self) -> i64 {
        self.flags
    }

    #[getter]
    fn groups(&self) -> usize {
        self.groups
    }

    /// The number of each named group.
    #[getter]
    fn groupindex(&self) -> Outcome {
        if self.numbers.is_empty() {
            ready(Dict::new())
        } else {
            call(&MappingProxy::class().as_value(), &lend([self.numbers.value()]))
        }
    }

    fn __eq__(&self, value: &Value) -> PyResult {
        equality::<Pattern>(value, |other| {
            let is_alike = self.flags == other.flags && self.source.is_a::<Str>() == other.source.is_a::<Str>();
            Ok(is_alike && self.program.code == other.program.code && ops::equal(&self.source, &other.source)?)
        })
    }

    fn __hash__(&self) -> PyResult<i64> {
        Ok(ops::hash(&self.source)? ^ self.flags)
    }

    fn __repr__(&self) -> PyResult<StrBuilder> {
        const NAMES: [&str; 8] =
            ["IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE", "DEBUG", "ASCII"];
        const UNICODE: i64 = 32;
        let mut flags = if self.source.is_a::<Str>() { self.flags & !UNICODE } else { self.flags };
        let (mut out, source, mut separator) = (StrBuilder::new(), ops::repr_now(&self.source)?, ", ");
        write!(out, "re.compile({source:.200}");
        for (bit, name) in (1..).zip(NAMES) {
            if flags & 1 << bit != 0 {
                write!(out, "{separator}re.{name}");
                (flags, separator) = (flags ^ 1 << bit, "|");
            }
        }
        if flags != 0 {
            write!(out, "{separator}{flags:#x}");
        }
        out.push(')');
        Ok(out)
    }
}
