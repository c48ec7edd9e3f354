//! Compiled code as text, which is how the library's common modules are shipped. Static hosts compress only text.
//!
//! A number is digits of five bits, lowest first: `@` to `_` if more follow, and a space to `?` for the last.
//! A list or a string comes after its length. A location is given by how it differs from the one before.
//! Only code that is not steppable and follows Python's rules can be packed, and only the same build can read it.

use std::rc::Rc;

use dashu_int::IBig;

use crate::code::{Storage, Variable};
use crate::{CodeUnit, Constant, Instruction, Location, Opcode};

const LAST_DIGIT: u8 = b' ';
const INNER_DIGIT: u8 = b'@';
const STORAGES: [Storage; 3] = [Storage::Plain, Storage::Cell, Storage::Free];

pub fn pack(unit: &CodeUnit) -> String {
    let mut writer = Writer(String::new());
    writer.unit(unit);
    writer.0
}

/// `None` if the text is damaged.
#[inline(never)]
pub fn unpack(text: &str, filename: &str) -> Option<Rc<CodeUnit>> {
    Reader { text, at: 0, filename: filename.into() }.unit().map(Rc::new)
}

struct Writer(String);

impl Writer {
    fn number(&mut self, number: impl Into<u64>) {
        let mut rest = number.into();
        while rest >= 32 {
            self.0.push((INNER_DIGIT + (rest % 32) as u8).into());
            rest /= 32;
        }
        self.0.push((LAST_DIGIT + rest as u8).into());
    }

    /// Small changes either way are small numbers.
    fn change(&mut self, from: u32, to: u32) {
        let change = to.wrapping_sub(from).cast_signed();
        self.number(((change << 1) ^ (change >> 31)).cast_unsigned());
    }

    fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.0.push_str(text);
    }

    fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Self, &T)) {
        self.number(items.len() as u64);
        items.iter().for_each(|item| write(self, item));
    }

    fn tag(&mut self, tag: u8) -> &mut Self {
        self.0.push(tag.into());
        self
    }

    fn constant(&mut self, constant: &Constant) {
        match constant {
            Constant::None => self.0.push('N'),
            Constant::Ellipsis => self.0.push('E'),
            Constant::Bool(truth) => self.tag(b'B').number(*truth),
            Constant::Int(number) => self.tag(b'I').text(&number.to_string()),
            Constant::Float(number) => self.tag(b'F').number(number.to_bits()),
            Constant::Complex(real, imaginary) => {
                self.tag(b'J').number(real.to_bits());
                self.number(imaginary.to_bits());
            }
            Constant::Str(text) => self.tag(b'S').text(text),
            Constant::CodePoints(units) => self.tag(b'U').list(units, |writer, &unit| writer.number(unit)),
            Constant::Bytes(bytes) => self.tag(b'Y').list(bytes, |writer, &byte| writer.number(byte)),
            Constant::Tuple(items) => self.tag(b'T').list(items, Self::constant),
            Constant::FrozenSet(items) => self.tag(b'Z').list(items, Self::constant),
            Constant::Code(unit) => self.tag(b'C').unit(unit),
        }
    }

    fn unit(&mut self, unit: &CodeUnit) {
        self.text(&unit.name);
        self.text(&unit.qualified_name);
        for number in [unit.first_line, unit.flags, unit.arg_count, unit.positional_only_count, unit.keyword_only_count]
        {
            self.number(number);
        }
        self.list(&unit.variables, |writer, Variable { name, storage, in_comprehension, owner }| {
            writer.text(name);
            writer.number(*storage as u8);
            writer.number(*in_comprehension);
            writer.list(owner.as_slice(), |writer, owner| writer.text(owner));
        });
        self.list(&unit.names, |writer, name| writer.text(name));
        self.list(&unit.constants, Self::constant);
        // Like follows like, which compresses better.
        self.list(&unit.instructions, |writer, instruction| {
            writer.number(instruction.opcode as u8);
            writer.number(instruction.arg);
        });
        let mut last = Location { line: unit.first_line, ..Location::default() };
        for &Instruction { location, .. } in &unit.instructions {
            self.change(last.line, location.line);
            self.change(location.line, location.end_line);
            self.change(last.column, location.column);
            self.change(location.column, location.end_column);
            last = location;
        }
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    filename: Rc<str>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        self.at += 1;
        self.text.as_bytes().get(self.at - 1).copied()
    }

    fn long(&mut self) -> Option<u64> {
        let (mut number, mut shift) = (0, 0);
        loop {
            let digit = self.byte()?;
            number |= u64::from(digit % 32).checked_shl(shift)?;
            if digit < INNER_DIGIT {
                return Some(number);
            }
            shift += 5;
        }
    }

    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        self.long().map(|number| number as u32)
    }

    #[inline(always)]
    fn changed(&mut self, from: u32) -> Option<u32> {
        self.number().map(|change| from.wrapping_add((change >> 1) ^ (change & 1).wrapping_neg()))
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.number()? as usize;
        let text = self.text.get(self.at..)?.get(..length)?;
        self.at += length;
        Some(text)
    }

    fn string(&mut self) -> Option<String> {
        self.text().map(String::from)
    }

    fn list<T>(&mut self, read: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let length = self.number()? as usize;
        let mut items = Vec::with_capacity(length.min(self.text.len()));
        for _ in 0..length {
            items.push(read(self)?);
        }
        Some(items)
    }

    fn constant(&mut self) -> Option<Constant> {
        Some(match self.byte()? {
            b'N' => Constant::None,
            b'E' => Constant::Ellipsis,
            b'B' => Constant::Bool(self.number()? != 0),
            b'I' => Constant::Int(IBig::from_str_radix(self.text()?, 10).ok()?),
            b'F' => Constant::Float(f64::from_bits(self.long()?)),
            b'J' => Constant::Complex(f64::from_bits(self.long()?), f64::from_bits(self.long()?)),
            b'S' => Constant::Str(self.string()?),
            b'U' => Constant::CodePoints(self.list(Self::number)?),
            b'Y' => Constant::Bytes(self.list(|reader| reader.number()?.try_into().ok())?),
            b'T' => Constant::Tuple(self.list(Self::constant)?),
            b'Z' => Constant::FrozenSet(self.list(Self::constant)?),
            b'C' => Constant::Code(Rc::new(self.unit()?)),
            _ => return None,
        })
    }

    fn variable(&mut self) -> Option<Variable> {
        Some(Variable {
            name: self.string()?,
            storage: *STORAGES.get(self.number()? as usize)?,
            in_comprehension: self.number()? != 0,
            owner: self.list(Self::string)?.pop(),
        })
    }

    fn instruction(&mut self) -> Option<Instruction> {
        let opcode = *Opcode::ALL.get(self.number()? as usize)?;
        Some(Instruction { opcode, arg: self.number()?, location: Location::default() })
    }

    fn unit(&mut self) -> Option<CodeUnit> {
        let mut unit = CodeUnit {
            filename: self.filename.clone(),
            name: self.string()?,
            qualified_name: self.string()?,
            first_line: self.number()?,
            flags: self.number()?,
            arg_count: self.number()?,
            positional_only_count: self.number()?,
            keyword_only_count: self.number()?,
            variables: self.list(Self::variable)?,
            names: self.list(Self::string)?,
            constants: self.list(Self::constant)?,
            instructions: self.list(Self::instruction)?,
            steppable: false,
            short_circuits: Vec::new(),
            rules: Default::default(),
        };
        let (mut line, mut column) = (unit.first_line, 0);
        for instruction in &mut unit.instructions {
            line = self.changed(line)?;
            let end_line = self.changed(line)?;
            column = self.changed(column)?;
            instruction.location = Location { line, end_line, column, end_column: self.changed(column)? };
        }
        Some(unit)
    }
}
