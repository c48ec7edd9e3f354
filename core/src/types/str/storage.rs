//! How text is stored: code points follow the header, in the narrowest of 1, 2 or 4 bytes that holds them all.
//! So indexing is O(1), lone surrogates are ordinary, and equal strings have equal bytes.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::Range;

use crate::heap::flags;
use crate::object::Shape;
use crate::prelude::*;

/// In the header's spare byte: the width in bytes is `1 << (spare >> 1)`.
const ASCII: u8 = 0;
const LATIN1: u8 = 1;
const TWO_BYTES: u8 = 2;
const FOUR_BYTES: u8 = 4;

pub struct Str {
    length: Cell<u32>,
}

impl Trace for Str {
    const HOLDS_VALUES: bool = false;
    const HAS_ITEMS: bool = true;

    fn item_bytes(text: &Obj<Str>) -> usize {
        text.bytes().len()
    }
}

/// One stored code point.
pub trait Unit: Copy + Ord + Into<u32> + 'static {
    /// The code point must fit.
    fn narrow(code_point: u32) -> Self;
}

macro_rules! units {
    ($($type:ty),*) => {$(
        impl Unit for $type {
            #[inline(always)]
            fn narrow(code_point: u32) -> $type {
                code_point as $type
            }
        }
    )*};
}

units!(u8, u16, u32);

#[derive(Clone, Copy)]
pub enum Units<'a> {
    One(&'a [u8]),
    Two(&'a [u16]),
    Four(&'a [u32]),
}

impl<'a> Units<'a> {
    /// In the machine's byte order.
    #[inline]
    pub fn as_bytes(self) -> &'a [u8] {
        // SAFETY: integers have no padding.
        crate::with_units!(self, |units| unsafe {
            std::slice::from_raw_parts(units.as_ptr().cast(), size_of_val(units))
        })
    }
}

/// Runs the same code on whichever width a `Units` has: `with_units!(text.units(), |units| units.len())`.
#[macro_export]
macro_rules! with_units {
    ($source:expr, |$units:ident| $body:expr) => {
        match $source {
            $crate::types::str::Units::One($units) => $body,
            $crate::types::str::Units::Two($units) => $body,
            $crate::types::str::Units::Four($units) => $body,
        }
    };
}

#[inline]
fn encoding_of<U: Unit>(units: &[U]) -> u8 {
    if size_of::<U>() == 1 && units.len() >= 4 {
        // SAFETY: the units are bytes.
        let bytes = unsafe { std::slice::from_raw_parts(units.as_ptr().cast::<u8>(), units.len()) };
        let is_ascii = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&first), Some(&last)) if bytes.len() <= 8 => {
                (u32::from_ne_bytes(first) | u32::from_ne_bytes(last)) & 0x8080_8080 == 0
            }
            _ => bytes.is_ascii(),
        };
        return if is_ascii { ASCII } else { LATIN1 };
    }
    match units.iter().fold(0, |bits, &unit| bits | unit.into()) {
        0..0x80 => ASCII,
        0x80..0x100 => LATIN1,
        0x100..0x10000 => TWO_BYTES,
        _ => FOUR_BYTES,
    }
}

#[inline(always)]
fn bytes_for(length: usize, encoding: u8) -> usize {
    length << (encoding >> 1)
}

thread_local! {
    /// The strings of one Latin-1 character, and last the empty one.
    static SHORTEST: [Cell<Option<&'static Obj<Str>>>; 257] = const { [const { Cell::new(None) }; 257] };
}

state!(fn interned() -> Ref<Dict> = heap::uncounted(Dict::new));

impl Str {
    /// # Safety
    /// The caller writes `length` code points, for which `encoding` is the narrowest.
    #[inline]
    unsafe fn allocate(shape: &Shape, length: usize, encoding: u8, spare_bytes: usize) -> Ref<Str> {
        let payload = Str { length: Cell::new(length as u32) };
        // SAFETY: the caller fills in the items.
        let text = unsafe { Ref::allocate(payload, shape, bytes_for(length, encoding) + spare_bytes) };
        text.header().spare.set(encoding);
        text
    }

    #[inline]
    fn with_encoding<U: Unit>(units: &[U], encoding: u8) -> Ref<Str> {
        // SAFETY: all the code points are written.
        unsafe {
            let text = Str::allocate(Str::root_shape(), units.len(), encoding, 0);
            text.write(0, units);
            text
        }
    }

    /// From code points of any width. Bytes are taken as Latin-1.
    pub fn from_units<U: Unit>(units: &[U]) -> Ref<Str> {
        match units {
            [] => Str::shortest(256, &[]),
            &[only] => Str::from_code_point(only.into()),
            _ => Str::with_encoding(units, encoding_of(units)),
        }
    }

    #[inline]
    pub fn from_code_point(code_point: u32) -> Ref<Str> {
        match u8::try_from(code_point) {
            Ok(byte) => Str::shortest(byte.into(), &[byte]),
            Err(_) => Str::wide_character(code_point),
        }
    }

    /// The latest few are kept, because a loop over text makes the same ones again and again.
    fn wide_character(code_point: u32) -> Ref<Str> {
        fixed_state!(fn latest() -> [Var<Option<Ref<Str>>>; 512] = [const { Var::new(None) }; 512]);
        let place = &latest()[code_point as usize % 512];
        place.get().filter(|known| known.at(0) == code_point).unwrap_or_else(|| {
            let character = Str::with_encoding(&[code_point], encoding_of(&[code_point]));
            place.set(Some(character.clone()));
            character
        })
    }

    #[inline]
    fn shortest(index: usize, units: &[u8]) -> Ref<Str> {
        #[cold]
        fn create(index: usize, units: &[u8]) -> &'static Obj<Str> {
            let text = Str::with_encoding(units, encoding_of(units)).interned().leak();
            SHORTEST.with(|table| table[index].set(Some(text)));
            text
        }
        SHORTEST.with(|table| table[index].get()).unwrap_or_else(|| create(index, units)).to_ref()
    }

    #[allow(clippy::new_ret_no_self)] // A payload never stands alone.
    pub fn new(text: &str) -> Ref<Str> {
        if text.len() > 1 && text.is_ascii() {
            Str::with_encoding(text.as_bytes(), ASCII)
        } else {
            Str::from_units(&text.chars().map(u32::from).collect::<Vec<_>>())
        }
    }

    /// The one string with this text that attribute and variable names use. It lives for good.
    pub fn intern(text: &str) -> &'static Obj<Str> {
        Str::new(text).interned().leak()
    }

    #[inline(never)]
    pub fn intern_once(cell: &Cell<Option<&'static Obj<Str>>>, text: &str) -> &'static Obj<Str> {
        cell.get().unwrap_or_else(|| {
            let name = Str::intern(text);
            cell.set(Some(name));
            name
        })
    }

    /// The parts one after another. Every part must be a `Str`.
    pub fn concat<'a>(parts: impl Iterator<Item = &'a Obj<Str>> + Clone) -> PyResult<Ref<Str>> {
        Str::concat_with_room(parts, false)
    }

    /// `separator.join(items)`. Fails with the index of an item that is not a string.
    pub fn join(separator: &Obj<Str>, items: &[Value]) -> PyResult<Result<Ref<Str>, usize>> {
        let gaps = items.len().saturating_sub(1) as u64;
        let (mut length, mut encoding) =
            (gaps * separator.len() as u64, if gaps > 0 { separator.encoding() } else { ASCII });
        for (index, item) in items.iter().enumerate() {
            let Some(part) = item.downcast::<Str>() else { return Ok(Err(index)) };
            (length, encoding) = (length + part.len() as u64, encoding.max(part.encoding()));
        }
        let parts = items.iter().filter_map(Value::downcast::<Str>);
        if length <= 1 {
            return Str::concat(parts.chain((gaps > 0).then_some(separator))).map(Ok);
        }
        heap::reserve(length << (encoding >> 1))?;
        // SAFETY: all the code points are written, and the widest part needs this encoding.
        unsafe {
            let (text, mut at) = (Str::allocate(Str::root_shape(), length as usize, encoding, 0), 0);
            for (index, part) in parts.enumerate() {
                if index > 0 && !separator.is_empty() {
                    text.write_text(at, separator);
                    at += separator.len();
                }
                text.write_text(at, part);
                at += part.len();
            }
            Ok(Ok(text))
        }
    }

    fn concat_with_room<'a>(parts: impl Iterator<Item = &'a Obj<Str>> + Clone, to_grow: bool) -> PyResult<Ref<Str>> {
        let (length, encoding) = parts
            .clone()
            .fold((0, ASCII), |(length, widest), part| (length + part.len() as u64, widest.max(part.encoding())));
        if length <= 1 {
            return Ok(parts
                .clone()
                .find(|part| !part.is_empty())
                .map_or_else(|| Str::new(""), |part| part.char_at(0)));
        }
        let bytes = heap::reserve(length << (encoding >> 1))?;
        // SAFETY: all the code points are written, and the widest part needs this encoding.
        unsafe {
            let text =
                Str::allocate(Str::root_shape(), length as usize, encoding, if to_grow { bytes / 4 + 16 } else { 0 });
            parts.fold(0, |start, part| {
                text.write_text(start, part);
                start + part.len()
            });
            Ok(text)
        }
    }
}

impl Obj<Str> {
    #[inline(always)]
    fn encoding(&self) -> u8 {
        self.header().spare.get()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.get() as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        // SAFETY: the code points follow the payload.
        unsafe { std::slice::from_raw_parts(self.items_start(), bytes_for(self.len(), self.encoding())) }
    }

    #[inline(always)]
    pub fn units(&self) -> Units<'_> {
        use std::slice::from_raw_parts;
        // SAFETY: the code points follow the payload, which leaves them aligned.
        unsafe {
            match self.encoding() {
                ASCII | LATIN1 => Units::One(from_raw_parts(self.items_start(), self.len())),
                TWO_BYTES => Units::Two(from_raw_parts(self.items_start(), self.len())),
                _ => Units::Four(from_raw_parts(self.items_start(), self.len())),
            }
        }
    }

    /// The text is not empty, the count is at least two, and the caller has checked that there is memory.
    pub fn repeated(&self, count: usize) -> Ref<Str> {
        let (mut done, total) = (self.bytes().len(), self.bytes().len() * count);
        // SAFETY: each round doubles what is written, up to the total.
        unsafe {
            let text = Str::allocate(Str::root_shape(), self.len() * count, self.encoding(), 0);
            let start = text.items_start::<u8>();
            start.copy_from_nonoverlapping(self.items_start(), done);
            while done < total {
                let more = done.min(total - done);
                start.add(done).copy_from_nonoverlapping(start, more);
                done += more;
            }
            text
        }
    }

    /// # Safety
    /// There is room for the code points, they fit the encoding, and no one else is reading.
    #[inline]
    unsafe fn write<U: Unit>(&self, start: usize, units: &[U]) {
        /// Copies from one to two words' worth of bytes, as two words that may overlap.
        #[inline(always)]
        unsafe fn both_ends<Word>(source: *const u8, target: *mut u8, length: usize) {
            // SAFETY: both words lie within the length.
            let copy = |at| unsafe {
                target.add(at).cast::<Word>().write_unaligned(source.add(at).cast::<Word>().read_unaligned())
            };
            copy(0);
            copy(length - size_of::<Word>());
        }
        unsafe fn convert<U: Unit, Target: Unit>(units: &[U], target: *mut Target) {
            // SAFETY: as for `write`.
            unsafe {
                if size_of::<U>() == size_of::<Target>() && units.len() > 16 {
                    return target.copy_from_nonoverlapping(units.as_ptr().cast(), units.len());
                }
                if size_of::<U>() == 1 && size_of::<Target>() == 1 && units.len() >= 4 {
                    let (source, target, length) = (units.as_ptr().cast(), target.cast(), units.len());
                    return if length >= 8 {
                        both_ends::<u64>(source, target, length)
                    } else {
                        both_ends::<u32>(source, target, length)
                    };
                }
                // Volatile, or this becomes a call to `memcpy`, which costs more than it saves here.
                units
                    .iter()
                    .enumerate()
                    .for_each(|(at, &unit)| target.add(at).write_volatile(Target::narrow(unit.into())));
            }
        }
        // SAFETY: the caller's promise.
        unsafe {
            match self.encoding() {
                ASCII | LATIN1 => convert(units, self.items_start::<u8>().add(start)),
                TWO_BYTES => convert(units, self.items_start::<u16>().add(start)),
                _ => convert(units, self.items_start::<u32>().add(start)),
            }
        }
    }

    unsafe fn write_text(&self, start: usize, text: &Obj<Str>) {
        // SAFETY: as for `write`.
        with_units!(text.units(), |units| unsafe { self.write(start, units) });
    }

    /// The text without copying, if it is all ASCII.
    #[inline]
    pub fn as_ascii(&self) -> Option<&str> {
        // SAFETY: ASCII is UTF-8.
        (self.encoding() == ASCII).then(|| unsafe { std::str::from_utf8_unchecked(self.bytes()) })
    }

    /// A lone surrogate becomes U+FFFD.
    pub fn to_str(&self) -> Cow<'_, str> {
        let to_char = |code_point| char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER);
        self.as_ascii().map_or_else(|| self.code_points().map(to_char).collect(), Cow::Borrowed)
    }

    #[inline]
    #[allow(clippy::useless_conversion)] // One of the widths is `u32` already.
    pub fn at(&self, index: usize) -> u32 {
        with_units!(self.units(), |units| units[index].into())
    }

    /// [`Self::char_at`], if that needs no new string.
    #[inline(always)]
    pub(crate) fn known_char_at(&self, index: usize) -> Option<&'static Obj<Str>> {
        let Units::One(units) = self.units() else { return None };
        let byte = usize::from(*units.get(index)?);
        SHORTEST.with(|table| table[byte].get())
    }

    #[inline]
    pub fn char_at(&self, index: usize) -> Ref<Str> {
        Str::from_code_point(self.at(index))
    }

    pub fn code_points(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The result is exactly a `str`.
    pub fn substring(&self, range: Range<usize>) -> Ref<Str> {
        match self.as_ascii() {
            _ if range.len() == self.len() && self.is_exact() => self.to_ref(),
            Some(text) if range.len() > 1 => Str::with_encoding(&text.as_bytes()[range], ASCII),
            _ => with_units!(self.units(), |units| Str::from_units(&units[range])),
        }
    }

    /// The same text as exactly a `str`.
    pub fn to_exact(&self) -> Ref<Str> {
        self.substring(0..self.len())
    }

    /// The same text as an instance of a subclass of `str`.
    pub fn copy_as(&self, class: &Class) -> PyResult<Ref<Str>> {
        // SAFETY: the code points are copied whole.
        unsafe {
            let text = Str::allocate(class.shape_for(Str::layout(), Str::class)?, self.len(), self.encoding(), 0);
            text.write_text(0, self);
            Ok(text)
        }
    }

    /// `self + tail` for an augmented assignment, leaving room for more.
    pub fn extended(&self, tail: &Obj<Str>) -> PyResult<Ref<Str>> {
        Str::concat_with_room([self, tail].into_iter(), self.len() > 8)
    }

    /// Appends in place if there is room. That keeps `text += more` in a loop linear.
    ///
    /// # Safety
    /// Every reference to the string is about to be replaced by the result.
    #[inline]
    pub(crate) unsafe fn try_append(&self, tail: &Obj<Str>) -> bool {
        let length = self.len() + tail.len();
        let fits = tail.encoding() <= self.encoding()
            && self.is_exact()
            && !self.header().has_flag(flags::INTERNED | flags::HAS_IDENTITY)
            && size_of::<Obj<Str>>() + bytes_for(length, self.encoding()) <= heap::capacity(self.header());
        if fits {
            // SAFETY: just checked.
            unsafe { self.write_text(self.len(), tail) };
            self.length.set(length as u32);
            self.header().word.set(0);
        }
        fits
    }

    /// The same on every platform and in every run.
    #[inline(always)]
    pub fn hash(&self) -> i64 {
        match self.known_hash() {
            Some(hash) => hash,
            None => self.compute_hash(),
        }
    }

    #[inline(always)]
    pub fn known_hash(&self) -> Option<i64> {
        let hash = self.header().word.get();
        (hash != 0).then_some(hash.into())
    }

    #[inline(never)]
    fn compute_hash(&self) -> i64 {
        self.header().word.set(hash_bytes(self.bytes()));
        self.header().word.get().into()
    }

    #[inline]
    pub fn equals(&self, other: &Obj<Str>) -> bool {
        self.is(other) || self.len() == other.len() && self.has_same_content(other)
    }

    #[inline]
    fn has_same_content(&self, other: &Obj<Str>) -> bool {
        !(self.is_interned() && other.is_interned())
            && self.encoding() == other.encoding()
            && first_difference(self.bytes(), other.bytes()).is_none()
    }

    pub fn equals_ascii(&self, text: &str) -> bool {
        self.as_ascii() == Some(text)
    }

    pub fn compare(&self, other: &Obj<Str>) -> Ordering {
        match (self.units(), other.units()) {
            (Units::One(left), Units::One(right)) => {
                first_difference(left, right).map_or(left.len().cmp(&right.len()), |at| left[at].cmp(&right[at]))
            }
            _ => self.code_points().cmp(other.code_points()),
        }
    }

    #[inline(always)]
    pub fn is_interned(&self) -> bool {
        self.header().has_flag(flags::INTERNED)
    }

    #[inline]
    pub fn interned(&self) -> Ref<Str> {
        if self.is_interned() { self.to_ref() } else { self.find_or_intern() }
    }

    fn find_or_intern(&self) -> Ref<Str> {
        interned().get_str(self).and_then(|known| known.into_ref().ok()).unwrap_or_else(|| {
            let text = if self.is_exact() { self.to_ref() } else { self.to_exact() };
            interned().set_str(&text, text.to_value());
            text.header().set_flag(flags::INTERNED, true);
            text
        })
    }

    pub fn is_dunder(&self) -> bool {
        self.bytes().starts_with(b"__") && self.bytes().ends_with(b"__")
    }
}

/// Compares eight bytes at a time: wasm has no `memcmp`.
#[inline]
fn first_difference(left: &[u8], right: &[u8]) -> Option<usize> {
    let words = left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0);
    let start = 8 * words.take_while(|&(&left, &right)| u64::from_ne_bytes(left) == u64::from_ne_bytes(right)).count();
    left[start..].iter().zip(&right[start..]).position(|(left, right)| left != right).map(|at| start + at)
}

/// Zero only for no bytes, as in CPython. ASCII text and its bytes hash alike.
pub fn hash_bytes(bytes: &[u8]) -> u32 {
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |state: u64, word: u64| (state.rotate_left(29) ^ word).wrapping_mul(MULTIPLIER);
    let (words, rest) = bytes.as_chunks::<8>();
    let state = words.iter().fold(bytes.len() as u64, |state, &word| mix(state, u64::from_le_bytes(word)));
    let state = mix(state, rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    ((mix(0, state ^ state >> 32) >> 32) as u32).max(u32::from(!bytes.is_empty()))
}

/// A lone surrogate becomes U+FFFD.
impl std::fmt::Display for Obj<Str> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(&self.to_str())
    }
}
