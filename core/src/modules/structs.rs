//! `_struct`: packs values into bytes. Native sizes are those of 64-bit little-endian Linux.

use super::ModuleDef;
use crate::object::raise_message;
use crate::prelude::*;
use crate::types::buffer::{Buffer, Memory, WritableBuffer};
use crate::types::bytes::Bytes;
use crate::types::complex::Complex;
use crate::types::exception::Exception;
use crate::types::iterators::SELF_ITERABLE;
use crate::types::memoryview::item;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_struct",
    doc: "Converts between Python values and C structs.",
    functions: &[FUNCTIONS],
    classes: &[Struct::class, struct_error],
    ..ModuleDef::DEFAULT
};

class! {
    fn struct_error for Exception { name: "error", module: "struct", base: Some(exc::Exception), flags: class_flags::SUBCLASSABLE }
}

macro_rules! refuse {
    ($($message:tt)+) => { return Err(raise_message(struct_error, format_args!($($message)+))) };
}

/// `count` values of `size` bytes each.
struct Run {
    code: u8,
    offset: i64,
    size: i64,
    count: i64,
}

#[derive(Default)]
struct Format {
    text: String,
    runs: Vec<Run>,
    size: i64,
    values: i64,
    is_big_endian: bool,
}

impl Format {
    fn parse(format: &Value) -> PyResult<Format> {
        let text = match (format.downcast::<Str>(), format.downcast::<Bytes>()) {
            (Some(text), _) if text.as_ascii().is_none() => {
                return Format::parse(&call_method(format, name!("encode"), &["ascii".into()]).wait()?);
            }
            (Some(text), _) => text.to_str().into_owned(),
            (_, Some(bytes)) if !bytes.data.is_ascii() => {
                let text = call_method(format, name!("decode"), &["ascii".into(), "surrogateescape".into()]).wait()?;
                return Format::parse(&text);
            }
            (_, Some(bytes)) => String::from_utf8_lossy(&bytes.data).into_owned(),
            _ => bail!(TypeError, "Struct() argument 1 must be a str or bytes object, not {}", format.class()),
        };
        if text.contains('\0') {
            refuse!("embedded null character");
        }
        let is_native = !text.starts_with(['<', '>', '!', '=']);
        let mut format = Format { is_big_endian: text.starts_with(['>', '!']), ..Format::default() };
        let mut repeat = None::<i128>;
        for code in text.strip_prefix(['<', '>', '!', '=', '@']).unwrap_or(&text).bytes() {
            let size = match code {
                b'0'..=b'9' => {
                    repeat = Some(repeat.unwrap_or(0) * 10 + i128::from(code - b'0'));
                    if repeat > Some(i64::MAX.into()) {
                        refuse!("total struct size too long");
                    }
                    continue;
                }
                b' ' | 9..=13 if repeat.is_none() => continue,
                b'x' | b's' | b'p' => Some(1),
                b'F' => Some(8),
                b'D' => Some(16),
                b'l' | b'L' if !is_native => Some(4),
                b'n' | b'N' | b'P' if !is_native => None,
                _ => item::item_size(code),
            };
            let Some(size) = size.map(|size| size as i64) else { refuse!("bad char in struct format") };
            let alignment = if !is_native {
                1
            } else if matches!(code, b'F' | b'D') {
                size / 2
            } else {
                size
            };
            let (offset, count) = ((format.size as u64).next_multiple_of(alignment as u64), repeat.take().unwrap_or(1));
            let Ok(end) = i64::try_from(i128::from(offset) + count * i128::from(size)) else {
                refuse!("total struct size too long")
            };
            let (size, count) = match code {
                b'x' => (0, 0),
                b's' | b'p' => (count as i64, 1),
                _ => (size, count as i64),
            };
            format.runs.push(Run { code, offset: offset as i64, size, count });
            (format.size, format.values) = (end, format.values.saturating_add(count));
        }
        if repeat.is_some() {
            refuse!("repeat count given without format specifier");
        }
        Ok(Format { text, ..format })
    }

    /// The code and the place of each value. The size must be known to fit in memory.
    fn fields(&self) -> impl Iterator<Item = (u8, std::ops::Range<usize>)> {
        self.runs.iter().flat_map(|run| {
            let start = move |index| (run.offset + index * run.size) as usize;
            (0..run.count).map(move |index| (run.code, start(index)..start(index + 1)))
        })
    }

    fn read(&self, code: u8, bytes: &[u8]) -> Value {
        match code {
            b's' => Bytes::from_slice(bytes).into(),
            b'p' => Bytes::from_slice(
                bytes.split_first().map_or(bytes, |(&length, rest)| &rest[..rest.len().min(length.into())]),
            )
            .into(),
            b'F' | b'D' => {
                let part = |part| self.read(code.to_ascii_lowercase(), part).as_float().unwrap_or_default();
                let (real, imaginary) = bytes.split_at(bytes.len() / 2);
                Complex::new(part(real), part(imaginary)).into_value()
            }
            _ if self.is_big_endian => {
                let mut reversed = [0; 8];
                reversed.iter_mut().zip(bytes.iter().rev()).for_each(|(place, &byte)| *place = byte);
                item::unpack(code, &reversed[..bytes.len()])
            }
            _ => item::unpack(code, bytes),
        }
    }

    fn unpack(&self, bytes: &[u8]) -> Ref<Tuple> {
        Tuple::from_vec(self.fields().map(|(code, place)| self.read(code, &bytes[place])).collect())
    }

    fn write(&self, code: u8, value: &Value, out: &mut [u8]) -> PyResult<()> {
        let letter = char::from(code);
        let bits = match code {
            b's' | b'p' => {
                let Some(memory) = Memory::of(value) else { refuse!("argument for '{letter}' must be a bytes object") };
                let (bytes, start) = (memory.read(), usize::from(code == b'p').min(out.len()));
                let length = bytes.len().min(out.len() - start);
                out[..start].fill(length.min(255) as u8);
                out[start..start + length].copy_from_slice(&bytes[..length]);
                return Ok(());
            }
            b'F' | b'D' => {
                let Ok(number) = Complex::from_object(value) else { refuse!("required argument is not a complex") };
                let (real, imaginary) = out.split_at_mut(out.len() / 2);
                // In the machine's own order, a part that is too large becomes infinite.
                let part = |part: f64| {
                    Value::from(if code == b'F' && !self.is_big_endian { f64::from(part as f32) } else { part })
                };
                self.write(code.to_ascii_lowercase(), &part(number.real), real)?;
                return self.write(code.to_ascii_lowercase(), &part(number.imaginary), imaginary);
            }
            b'c' => match value.downcast::<Bytes>().map(|bytes| &*bytes.data) {
                Some(&[byte]) => byte.into(),
                _ => refuse!("char format requires a bytes object of length 1"),
            },
            b'?' => ops::is_true(value)?.into(),
            b'e' | b'f' | b'd' => {
                let Ok(number) = ops::to_f64(value) else { refuse!("required argument is not a float") };
                let bits = match code {
                    b'e' => item::to_half(number).map(u64::from),
                    b'f' => {
                        ((number as f32).is_finite() == number.is_finite()).then(|| (number as f32).to_bits().into())
                    }
                    _ => Some(number.to_bits()),
                };
                if bits.is_none() && crate::types::int::is_int(value) {
                    refuse!("int too large to convert");
                }
                bits.ok_or_else(|| error!(OverflowError, "float too large to pack with {letter} format"))?
            }
            _ if !ops::has_index(value) => refuse!("required argument is not an integer"),
            _ => {
                let most = u64::MAX >> (64 - 8 * out.len() + usize::from(code >= b'a'));
                let least = if code == b'P' {
                    i64::MIN
                } else if code >= b'a' {
                    !(most as i64)
                } else {
                    0
                };
                let number = match value.as_small_int() {
                    Some(number) => number.into(),
                    None => i128::try_from(ops::to_big_int(value)?).unwrap_or(i128::MAX),
                };
                if number < least.into() || number > most.into() {
                    if code == b'P' {
                        refuse!("int too large to convert");
                    }
                    refuse!("'{letter}' format requires {least} <= number <= {most}");
                }
                number as u64
            }
        };
        out.copy_from_slice(&bits.to_le_bytes()[..out.len()]);
        if self.is_big_endian {
            out.reverse();
        }
        Ok(())
    }

    fn check_count(&self, function: &str, values: &[Value]) -> PyResult<()> {
        if values.len() as i64 != self.values {
            refuse!("{function} expected {} items for packing (got {})", self.values, values.len());
        }
        Ok(())
    }

    fn pack(&self, values: &[Value]) -> PyResult<Vec<u8>> {
        self.check_count("pack", values)?;
        let mut bytes = vec![0; heap::reserve(self.size as u64)?];
        self.fields().zip(values).try_for_each(|((code, place), value)| self.write(code, value, &mut bytes[place]))?;
        Ok(bytes)
    }

    /// Where the struct starts in a buffer. `verb` is "pack" or "unpack".
    fn place(&self, offset: i64, length: usize, verb: &str) -> PyResult<usize> {
        let (size, start) = (self.size, if offset < 0 { offset + length as i64 } else { offset });
        let (function, lack) =
            if verb == "pack" { ("pack_into", "no space") } else { ("unpack_from", "not enough data") };
        if offset < 0 && offset + size > 0 {
            refuse!("{lack} to {verb} {size} bytes at offset {offset}");
        } else if start < 0 {
            refuse!("offset {offset} out of range for {length}-byte buffer");
        } else if length as i64 - start < size {
            let needed = size as u64 + start as u64;
            refuse!(
                "{function} requires a buffer of at least {needed} bytes for {verb}ing {size} bytes at offset {start} \
                (actual buffer size is {length})"
            );
        }
        Ok(start as usize)
    }
}

#[derive(Default, Trace)]
struct Struct {
    #[untraced]
    format: Var<std::rc::Rc<Format>>,
}

class! {
    Struct {
        name: "Struct",
        module: "_struct",
        doc: "A compiled format.",
        flags: class_flags::SUBCLASSABLE | class_flags::WEAK_REFERABLE,
        methods: &[METHODS],
    }
}

#[methods]
impl Obj<Struct> {
    fn __new__(class: &Class, _args: Args) -> PyResult<Ref<Struct>> {
        Struct::default().into_instance_of(class)
    }

    #[signature("format")]
    fn __init__(&self, format: &Value) -> PyResult<()> {
        self.format.set(Format::parse(format)?.into());
        Ok(())
    }

    #[getter]
    fn format(&self) -> String {
        self.format.get().text.clone()
    }

    #[getter]
    fn size(&self) -> i64 {
        self.format.get().size
    }

    /// Returns the values as bytes.
    fn pack(&self, values: &[Value]) -> PyResult<Ref<Bytes>> {
        self.format.get().pack(values).map(Bytes::new)
    }

    /// Writes the values into the buffer, from the offset on.
    fn pack_into(&self, arguments: &[Value]) -> PyResult<()> {
        let [buffer, offset, values @ ..] = arguments else {
            refuse!("pack_into expected {} argument", if arguments.is_empty() { "buffer" } else { "offset" });
        };
        self.format.get().check_count("pack_into", values)?;
        let Some(buffer) = WritableBuffer::try_of(buffer)? else {
            bail!(TypeError, "argument must be read-write bytes-like object, not {}", buffer.class());
        };
        let (format, offset) = (self.format.get(), crate::types::sequence::index_sized(offset, exc::IndexError)?);
        let (start, bytes) = (format.place(offset, buffer.len(), "pack")?, format.pack(values)?);
        buffer.bytes_mut()[start..start + bytes.len()].copy_from_slice(&bytes);
        Ok(())
    }

    /// Returns the values in a buffer of exactly the format's size.
    fn unpack(&self, buffer: Buffer) -> PyResult<Ref<Tuple>> {
        if buffer.len() as i64 != self.size() {
            refuse!("unpack requires a buffer of {} bytes", self.size());
        }
        Ok(self.format.get().unpack(&buffer.bytes()))
    }

    /// Returns the values that start at the offset.
    #[signature("buffer, offset=0")]
    fn unpack_from(&self, buffer: Buffer, offset: Option<i64>) -> PyResult<Ref<Tuple>> {
        let start = self.format.get().place(offset.unwrap_or(0), buffer.len(), "unpack")?;
        Ok(self.format.get().unpack(&buffer.bytes()[start..]))
    }

    /// Returns an iterator over the structs that fill the buffer.
    fn iter_unpack(&self, buffer: Buffer) -> PyResult {
        match self.size() {
            0 => refuse!("cannot iteratively unpack with a struct of length 0"),
            size if buffer.len() as i64 % size != 0 => {
                refuse!("iterative unpacking requires a buffer of a multiple of {size} bytes")
            }
            _ => Ok(Unpacker { format: self.format.get(), left: Cell::new(buffer.len()), buffer: Some(buffer).into() }
                .into_value()),
        }
    }

    fn __repr__(&self) -> String {
        format!("{}({})", self.class().name(), Str::new(&self.format()).quoted())
    }
}

#[derive(Trace)]
struct Unpacker {
    #[untraced]
    format: std::rc::Rc<Format>,
    /// `None` once exhausted.
    #[untraced]
    buffer: RefCell<Option<Buffer>>,
    left: Cell<usize>,
}

class! { Unpacker { name: "unpack_iterator", module: "_struct", methods: &[UNPACKER, SELF_ITERABLE] } }

#[methods(UNPACKER)]
impl Obj<Unpacker> {
    fn __next__(&self) -> Option<Ref<Tuple>> {
        let buffer = self.buffer.take().filter(|_| self.left.get() > 0)?;
        let start = buffer.len() - self.left.replace(self.left.get() - self.format.size as usize);
        let values = self.format.unpack(&buffer.bytes()[start..]);
        self.buffer.replace(Some(buffer));
        Some(values)
    }

    fn __length_hint__(&self) -> i64 {
        self.left.get() as i64 / self.format.size
    }
}

fn compiled(format: &Value) -> PyResult<Ref<Struct>> {
    state!(fn recent() -> RefCell<Vec<(Value, Ref<Struct>)>> = RefCell::default());
    let mut recent = recent().borrow_mut();
    if let Some((_, known)) =
        recent.iter().find(|(text, _)| text.is(format) || ops::quick::equal_keys(text, format) == Some(true))
    {
        return Ok(known.clone());
    }
    let made = Struct { format: Var::new(Format::parse(format)?.into()) }.into_object();
    if format.exact::<Str>().is_some_and(|text| text.len() < 64) {
        recent.truncate(7);
        recent.insert(0, (format.clone(), made.clone()));
    }
    Ok(made)
}

struct Functions;

#[functions]
impl Functions {
    /// Returns how many bytes the format takes.
    fn calcsize(format: &Value) -> PyResult<i64> {
        Ok(Format::parse(format)?.size)
    }

    /// Returns the values as bytes.
    fn pack(format: &Value, values: &[Value]) -> PyResult<Ref<Bytes>> {
        compiled(format)?.pack(values)
    }

    /// Writes the values into the buffer, from the offset on.
    fn pack_into(format: &Value, arguments: &[Value]) -> PyResult<()> {
        compiled(format)?.pack_into(arguments)
    }

    /// Returns the values in a buffer of exactly the format's size.
    fn unpack(format: &Value, buffer: Buffer) -> PyResult<Ref<Tuple>> {
        compiled(format)?.unpack(buffer)
    }

    /// Returns the values that start at the offset.
    #[signature("format, /, buffer, offset=0")]
    fn unpack_from(format: &Value, buffer: Buffer, offset: Option<&Value>) -> PyResult<Ref<Tuple>> {
        compiled(format)?.unpack_from(buffer, offset.map(ops::to_i64).transpose()?)
    }

    /// Returns an iterator over the structs that fill the buffer.
    fn iter_unpack(format: &Value, buffer: Buffer) -> PyResult {
        compiled(format)?.iter_unpack(buffer)
    }

    /// The cache is too small to need clearing, but the struct module imports this.
    fn _clearcache() {}
}
