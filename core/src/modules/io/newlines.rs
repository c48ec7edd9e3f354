//! Line ends in text streams, and `IncrementalNewlineDecoder`.

use crate::prelude::*;
use crate::types::bytes::Bytes;
use crate::types::str::Units;

const CR: u32 = 0x0D;
const LF: u32 = 0x0A;

/// A stream's `newline` argument.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Newline {
    /// `None`: any line end is read as `\n`.
    Translated,
    /// `""`: any line end is recognised, and left as it is.
    Universal,
    #[default]
    Lf,
    Cr,
    CrLf,
}

pub fn find(units: Units, code_point: u32) -> Option<usize> {
    match units {
        Units::One(bytes) => memchr::memchr(code_point as u8, bytes),
        _ => units.iter().position(|unit| unit == code_point),
    }
}

impl Newline {
    pub fn parse(argument: Option<&Value>) -> PyResult<Newline> {
        let Some(value) = argument.filter(|value| !value.is_none()) else { return Ok(Newline::Translated) };
        let Some(text) = value.downcast::<Str>() else {
            bail!(TypeError, "newline must be str or None, not {}", value.class());
        };
        let mut kinds = [Newline::Universal, Newline::Lf, Newline::Cr, Newline::CrLf].into_iter();
        kinds
            .find(|kind| kind.text() == text.as_ascii())
            .ok_or_else(|| error!(ValueError, "illegal newline value: {text}"))
    }

    pub fn text(self) -> Option<&'static str> {
        [None, Some(""), Some("\n"), Some("\r"), Some("\r\n")][self as usize]
    }

    pub fn is_universal(self) -> bool {
        matches!(self, Newline::Translated | Newline::Universal)
    }

    /// The length of the first line, if it ends.
    pub fn line_length(self, units: Units) -> Option<usize> {
        let is_pair = |at: usize| units.get(at) == Some(CR) && units.get(at + 1) == Some(LF);
        let at = match self {
            Newline::Translated | Newline::Lf => return find(units, LF).map(|at| at + 1),
            Newline::Cr => return find(units, CR).map(|at| at + 1),
            Newline::CrLf => (0..units.len()).find(|&at| is_pair(at))?,
            Newline::Universal => units.iter().position(|unit| unit == CR || unit == LF)?,
        };
        Some(at + 1 + usize::from(is_pair(at)))
    }

    /// The text as it is to be written, if that differs.
    #[inline]
    pub fn expand(self, text: &Obj<Str>) -> Option<Ref<Str>> {
        if !matches!(self, Newline::Cr | Newline::CrLf) {
            return None;
        }
        let mut out = StrBuilder::new();
        for unit in text.code_points() {
            if unit == LF { out.push_str(self.text()?) } else { out.push(unit) }
        }
        Some(out.finish())
    }
}

/// Notes the line ends in text that arrives piece by piece, and keeps `\r\n` within one piece.
#[derive(Default, Trace)]
pub struct LineEnds {
    pub holds_cr: Cell<bool>,
    /// A bit for each of [`KINDS`].
    pub seen: Cell<u8>,
}

const KINDS: [&str; 3] = ["\r", "\n", "\r\n"];

impl LineEnds {
    fn note(&self, kind: u8) {
        self.seen.set(self.seen.get() | 1 << kind);
    }

    pub fn pass(&self, text: Ref<Str>, translates: bool, is_final: bool) -> Ref<Str> {
        if !self.holds_cr.get() && find(text.units(), CR).is_none() {
            if find(text.units(), LF).is_some() {
                self.note(1);
            }
            return text;
        }
        let mut out = StrBuilder::new();
        let end_line = |kind: u8, out: &mut StrBuilder| {
            self.note(kind);
            out.push_str(if translates { "\n" } else { KINDS[usize::from(kind)] });
        };
        for unit in text.code_points() {
            match (self.holds_cr.replace(unit == CR), unit) {
                (held, LF) => end_line(1 + u8::from(held), &mut out),
                (true, _) => end_line(0, &mut out),
                _ => {}
            }
            if unit != CR && unit != LF {
                out.push(unit);
            }
        }
        if is_final && self.holds_cr.take() {
            end_line(0, &mut out);
        }
        out.finish()
    }

    /// A stream's `newlines` attribute.
    pub fn describe(&self) -> Value {
        let seen = (0..3).filter(|kind| self.seen.get() >> kind & 1 == 1);
        let mut kinds: Vec<Value> = seen.map(|kind| KINDS[kind].into()).collect();
        if kinds.len() > 1 { Tuple::from_vec(kinds).into() } else { kinds.pop().into() }
    }
}

#[derive(Default, Trace)]
pub struct NewlineDecoder {
    /// `None` if the input is text already.
    decoder: Var,
    translates: Cell<bool>,
    ends: LineEnds,
}

class! {
    NewlineDecoder {
        name: "IncrementalNewlineDecoder", module: "_io", flags: class_flags::SUBCLASSABLE, methods: &[METHODS],
        doc: "Wraps an incremental decoder, to recognise and translate line ends.",
    }
}

fn state_parts(state: &Value) -> PyResult<(Value, i64)> {
    match state.downcast::<Tuple>().map(Obj::<Tuple>::items) {
        Some([pending, flags]) => Ok((pending.clone(), ops::to_i64(flags)?)),
        _ => bail!(TypeError, "state argument must be a tuple"),
    }
}

#[methods]
impl Obj<NewlineDecoder> {
    #[helper]
    fn ask(&self, method: &Obj<Str>, args: &[Value]) -> PyResult<Option<Value>> {
        self.decoder.get().unless_none().map(|decoder| call_method(&decoder, method, args).wait()).transpose()
    }

    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<NewlineDecoder>> {
        NewlineDecoder::default().into_instance_of(class)
    }

    #[signature("decoder, translate, errors='strict'")]
    fn __init__(&self, decoder: Value, translate: bool, _errors: Option<&Value>) {
        self.decoder.set(decoder);
        self.translates.set(translate);
    }

    /// Decodes the next piece.
    #[signature("input, final=False")]
    fn decode(&self, input: Value, is_final: Option<bool>) -> PyResult<Ref<Str>> {
        let is_final = is_final == Some(true);
        match self.ask(name!("decode"), &[input.clone(), is_final.into()])?.unwrap_or(input).into_ref() {
            Ok(text) => Ok(self.ends.pass(text, self.translates.get(), is_final)),
            Err(other) => bail!(TypeError, "decoder should return a string result, not '{}'", other.class()),
        }
    }

    /// Returns the bytes that wait and a number, for setstate.
    fn getstate(&self) -> PyResult<Ref<Tuple>> {
        let state = self.ask(name!("getstate"), &[])?;
        let (pending, flags) = state.map_or(Ok((Bytes::from_slice(&[]).into(), 0)), |state| state_parts(&state))?;
        Ok(Tuple::pair(pending, flags << 1 | i64::from(self.ends.holds_cr.get())))
    }

    /// Goes back to what getstate returned.
    fn setstate(&self, state: &Value) -> PyResult<()> {
        let (pending, flags) = state_parts(state)?;
        self.ends.holds_cr.set(flags & 1 == 1);
        self.ask(name!("setstate"), &[Tuple::pair(pending, flags >> 1).into()]).map(drop)
    }

    /// Goes back to the start.
    fn reset(&self) -> PyResult<()> {
        self.ends.holds_cr.set(false);
        self.ends.seen.set(0);
        self.ask(name!("reset"), &[]).map(drop)
    }

    #[getter]
    fn newlines(&self) -> Value {
        self.ends.describe()
    }
}
