//! `StringIO`.

use super::base::{next_line, text_base};
use super::newlines::{LineEnds, Newline};
use super::{CLASS_FLAGS, limit_of};
use crate::prelude::*;
use crate::types::str::Units;

#[derive(Default, Trace)]
pub struct StringIo {
    text: RefCell<Vec<u32>>,
    /// It may be past the end.
    position: Cell<u64>,
    newline: Cell<Newline>,
    ends: LineEnds,
    is_closed: Cell<bool>,
}

class! {
    StringIo {
        name: "StringIO", module: "_io", base: Some(text_base), flags: CLASS_FLAGS, methods: &[METHODS],
        doc: "A text stream in memory.",
        needs_finalizer: Some(|_| false),
    }
}

impl StringIo {
    fn check_open(&self) -> PyResult<bool> {
        if self.is_closed.get() { bail!(ValueError, "I/O operation on closed file") } else { Ok(true) }
    }

    /// `write`, without its result.
    pub(super) fn put(&self, text: &Obj<Str>) -> PyResult<()> {
        self.check_open()?;
        let newline = self.newline.get();
        let changed = match newline.is_universal() {
            true => Some(self.ends.pass(text.to_ref(), newline == Newline::Translated, true)),
            false => newline.expand(text),
        };
        let (text, mut stored) = (changed.as_deref().unwrap_or(text), self.text.borrow_mut());
        let (start, end) = (self.position.get(), self.position.get().saturating_add(text.len() as u64));
        if text.is_empty() {
            return Ok(());
        } else if end > stored.capacity() as u64 {
            heap::reserve_items::<u32>(end)?;
        }
        if let (Units::One(bytes), true) = (text.units(), start == stored.len() as u64) {
            stored.extend(bytes.iter().map(|&byte| u32::from(byte)));
            self.position.set(end);
            return Ok(());
        } else if end > stored.len() as u64 {
            stored.resize(end as usize, 0);
        }
        let place = &mut stored[start as usize..];
        crate::with_units!(text.units(), |units| place.iter_mut().zip(units).for_each(|(to, &unit)| *to = widen(unit)));
        self.position.set(end);
        Ok(())
    }

    fn get(&self, limit: usize, by_line: bool) -> PyResult<Ref<Str>> {
        self.check_open()?;
        let text = self.text.borrow();
        let rest = &text[self.position.get().min(text.len() as u64) as usize..];
        let rest = &rest[..limit.min(rest.len())];
        let count = by_line.then(|| self.newline.get().line_length(Units::Four(rest))).flatten().unwrap_or(rest.len());
        self.position.set(self.position.get() + count as u64);
        Ok(Str::from_units(&rest[..count]))
    }
}

fn widen(unit: impl Into<u32>) -> u32 {
    unit.into()
}

#[methods]
impl Obj<StringIo> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<StringIo>> {
        StringIo::default().into_instance_of(class)
    }

    #[signature("initial_value='', newline='\\n'")]
    fn __init__(&self, initial: Option<&Value>, newline: Option<&Value>) -> PyResult<()> {
        self.newline.set(if newline.is_some() { Newline::parse(newline)? } else { Newline::Lf });
        self.text.take();
        self.position.set(0);
        self.is_closed.set(false);
        if let Some(initial) = initial.filter(|initial| !initial.is_none()) {
            let wrong = || error!(TypeError, "initial_value must be str or None, not {}", initial.class());
            self.put(initial.downcast().ok_or_else(wrong)?)?;
        }
        self.position.set(0);
        Ok(())
    }

    /// Returns all the text.
    fn getvalue(&self) -> PyResult<Ref<Str>> {
        self.check_open().map(|_| Str::from_units(&self.text.borrow()))
    }

    /// Writes a string, and returns its length.
    fn write(&self, text: &Value) -> PyResult<usize> {
        let Some(text) = text.downcast() else { bail!(TypeError, "string argument expected, got '{}'", text.class()) };
        self.put(text).map(|()| text.len())
    }

    /// Reads up to size characters, or everything.
    fn read(&self, size: Option<&Value>) -> PyResult<Ref<Str>> {
        self.get(limit_of(size)?, false)
    }

    /// Reads up to the end of a line, or up to size characters.
    fn readline(&self, size: Option<&Value>) -> PyResult<Ref<Str>> {
        self.get(limit_of(size)?, true)
    }

    fn __next__(&self) -> Outcome {
        if !self.is_exact() {
            return next_line(&self.as_value());
        }
        let line = self.get(usize::MAX, true)?;
        ready(if line.is_empty() { Value::EXHAUSTED } else { line.into() })
    }

    /// Returns the current position.
    fn tell(&self) -> PyResult<u64> {
        self.check_open().map(|_| self.position.get())
    }

    /// Moves to a position, and returns it.
    fn seek(&self, position: i64, whence: Option<i64>) -> PyResult<u64> {
        self.check_open()?;
        match (whence.unwrap_or(0), position) {
            (0, 0..) => self.position.set(position as u64),
            (0, _) => bail!(ValueError, "Negative seek position {position}"),
            (1, 0) => {}
            (2, 0) => self.position.set(self.text.borrow().len() as u64),
            (1 | 2, _) => bail!(OSError, "Can't do nonzero cur-relative seeks"),
            (whence, _) => bail!(ValueError, "Invalid whence ({whence}, should be 0, 1 or 2)"),
        }
        Ok(self.position.get())
    }

    /// Cuts the text to a size, or at the current position.
    #[signature("pos=None, /")]
    fn truncate(&self, size: Option<i64>) -> PyResult<i64> {
        let size = size.unwrap_or(self.tell()? as i64);
        if size < 0 {
            bail!(ValueError, "Negative size value {size}");
        }
        self.text.borrow_mut().truncate(size.try_into().unwrap_or(usize::MAX));
        Ok(size)
    }

    /// Closes the stream, and drops its text.
    fn close(&self) {
        self.is_closed.set(true);
        self.text.take();
    }

    /// Returns True.
    fn readable(&self) -> PyResult<bool> {
        self.check_open()
    }

    /// Returns True.
    fn writable(&self) -> PyResult<bool> {
        self.check_open()
    }

    /// Returns True.
    fn seekable(&self) -> PyResult<bool> {
        self.check_open()
    }

    #[getter]
    fn closed(&self) -> bool {
        self.is_closed.get()
    }

    #[getter]
    fn line_buffering(&self) -> PyResult<bool> {
        self.check_open().map(|_| false)
    }

    #[getter]
    fn newlines(&self) -> PyResult {
        self.check_open().map(|_| self.ends.describe())
    }

    fn __getstate__(&self) -> PyResult<Ref<Tuple>> {
        let attributes = super::copy_attributes(self.header());
        Ok(Tuple::new(&[self.getvalue()?.into(), self.newline.get().text().into(), self.tell()?.into(), attributes]))
    }

    fn __setstate__(&self, state: &Value) -> PyResult<()> {
        let Some([text, newline, position, attributes, ..]) = state.downcast::<Tuple>().map(Obj::<Tuple>::items) else {
            bail!(TypeError, "{}.__setstate__ argument should be 4-tuple, got {}", self.class(), state.class());
        };
        self.__init__(Some(text), None)?;
        self.newline.set(Newline::parse(Some(newline))?);
        self.seek(ops::to_i64(position)?, None)?;
        super::restore_attributes(self.header(), attributes)
    }
}
