//! Unpickling: a stack machine.

use dashu_int::UBig;

use super::input::{Input, truncated};
use super::opcode::*;
use super::{Memo, helper, refuse};
use crate::prelude::*;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::codecs;
use crate::types::set::{self, Set};

macro_rules! fault {
    ($($message:tt)+) => { refuse("UnpicklingError", format_args!($($message)+)) };
}

struct Reader<'a> {
    input: Input,
    unpickler: &'a Value,
    memo: &'a Memo,
    stack: Vec<Value>,
    marks: Vec<usize>,
}

fn text(bytes: &[u8]) -> PyResult {
    Ok(if bytes.is_ascii() { Str::from_units(bytes) } else { codecs::decode(bytes, "utf-8", "surrogatepass")? }.into())
}

fn long(bytes: &[u8]) -> Value {
    let number = IBig::from(UBig::from_le_bytes(bytes));
    let is_negative = bytes.last().is_some_and(|&top| top >= 0x80);
    if is_negative { &number - &(&IBig::ONE << (bytes.len() * 8)) } else { number }.into()
}

fn set_items(target: &Value, items: &[Value], instruction: &str) -> PyResult<()> {
    let (pairs, []) = items.as_chunks() else { return Err(fault!("odd number of items for {instruction}")) };
    pairs.iter().try_for_each(|[key, value]| match target.exact::<Dict>() {
        Some(dict) => dict.set(key, value.clone()),
        None => ops::set_item(target, key, value).wait().map(drop),
    })
}

fn build(object: &Value, state: &Value) -> PyResult<()> {
    if let Some(method) = ops::find_attr(object, name!("__setstate__"))? {
        return call(&method, &lend([state])).wait().map(drop);
    }
    let is_plain = |it: &&heap::Header| it.kind() == Kind::Instance && it.takes_attributes();
    match (object.header().filter(is_plain), state.exact::<Dict>()) {
        (Some(header), Some(state)) if state.iter().all(|(name, _)| name.exact::<Str>().is_some()) => {
            state.iter().for_each(|(name, value)| _ = header.set_own_attribute(&name.into_str().interned(), value));
            Ok(())
        }
        _ => helper("_build", &lend([object, state])).map(drop),
    }
}

impl Reader<'_> {
    /// Where the last `count` values start.
    #[inline]
    fn last(&self, count: usize) -> PyResult<usize> {
        let start =
            self.stack.len().checked_sub(count).filter(|&start| start >= self.marks.last().copied().unwrap_or(0));
        start.ok_or_else(|| self.underflow())
    }

    #[cold]
    fn underflow(&self) -> Raised {
        if self.marks.is_empty() { fault!("unpickling stack underflow") } else { fault!("unexpected MARK found") }
    }

    fn top(&self) -> PyResult {
        Ok(self.stack[self.last(1)?].clone())
    }

    fn pop(&mut self) -> PyResult {
        self.last(1).map(|start| self.stack.swap_remove(start))
    }

    fn mark(&mut self) -> PyResult<usize> {
        self.marks.pop().ok_or_else(|| fault!("could not find MARK"))
    }

    fn tuple(&mut self, start: usize) -> Value {
        let mut items = self.stack.drain(start..);
        Tuple::from_fn(items.len(), |_| items.next().unwrap_or_default()).into()
    }

    /// Calls a method of the `Unpickler`.
    fn ask(&self, method: &str, arguments: &[Value]) -> PyResult {
        call_method(self.unpickler, Str::intern(method), arguments).wait()
    }

    /// The bytes that follow a length of one, four or eight bytes.
    #[inline]
    fn counted<const SIZE: usize>(&mut self) -> PyResult<&[u8]> {
        let length = self.input.number::<SIZE>()?;
        if length > i64::MAX as u64 {
            bail!(OverflowError, "BINBYTES exceeds system's maximum size of {} bytes", i64::MAX);
        }
        self.input.take(length)
    }

    fn signed_counted(&mut self, instruction: &str) -> PyResult<&[u8]> {
        match self.input.number::<4>()? {
            0x8000_0000.. => Err(fault!("{instruction} pickle has negative byte count")),
            length => self.input.take(length),
        }
    }

    fn memo_number(&mut self, op: u8) -> PyResult<i64> {
        match op {
            BINGET | BINPUT => Ok(self.input.number::<1>()? as i64),
            LONG_BINGET | LONG_BINPUT => Ok(self.input.number::<4>()? as i64),
            _ => ops::to_i64(&crate::types::int::convert(&self.input.line()?).wait()?),
        }
    }

    /// Moves the values from `start` into the container below them.
    fn fill(&mut self, op: u8, start: usize) -> PyResult<()> {
        self.last(self.stack.len() - start + 1)?;
        let (target, items) = (self.stack[start - 1].clone(), &self.stack[start..]);
        match (op, target.exact::<List>(), target.downcast::<Set>()) {
            (SETITEM | SETITEMS, ..) => set_items(&target, items, "SETITEMS")?,
            (APPEND | APPENDS, Some(list), _) => list.items.borrow_mut().extend(self.stack.drain(start..)),
            (ADDITEMS, _, Some(set)) if set.is_exact() => items.iter().try_for_each(|item| set.add(item))?,
            _ if items.is_empty() => {}
            _ => drop(helper("_fill", &[target.clone(), List::new(items.to_vec()).into(), (op == ADDITEMS).into()])?),
        }
        self.stack.truncate(start);
        Ok(())
    }

    fn new_object(&mut self, op: u8) -> PyResult {
        let (instruction, keywords) = if op == NEWOBJ { ("NEWOBJ", None) } else { ("NEWOBJ_EX", Some(self.pop()?)) };
        let (arguments, class) = (self.pop()?, self.pop()?);
        let refuse = |role, wanted, found: &Value| {
            fault!("{instruction} {role} argument must be a {wanted}, not {}", found.class())
        };
        if !class.is_a::<Type>() {
            return Err(refuse("class", "type", &class));
        }
        let arguments = arguments.downcast::<Tuple>().ok_or_else(|| refuse("args", "tuple", &arguments))?;
        let keywords = keywords.as_ref().map(|it| it.downcast::<Dict>().ok_or_else(|| refuse("kwargs", "dict", it)));
        let arguments = crate::object::OwnedArgs::unpack(arguments.items(), keywords.transpose()?)?;
        let new = ops::get_attr(&class, name!("__new__")).wait()?;
        arguments.as_args().with_first(&class, |args| call_with(&new, args)).wait()
    }

    /// Gives what the instruction pushes, or `Value::EMPTY`.
    #[inline]
    fn obey(&mut self, op: u8) -> PyResult {
        let nothing = |()| Value::EMPTY;
        Ok(match op {
            NONE => Value::NONE,
            NEWTRUE | NEWFALSE => (op == NEWTRUE).into(),
            BININT1 => Value::int32(self.input.number::<1>()? as i32),
            BININT2 => Value::int32(self.input.number::<2>()? as i32),
            BININT => Value::int32(self.input.number::<4>()? as i32),
            LONG1 => long(self.counted::<1>()?),
            LONG4 => long(self.signed_counted("LONG")?),
            BINFLOAT => f64::from_bits(self.input.number::<8>()?.swap_bytes()).into(),
            SHORT_BINUNICODE => text(self.counted::<1>()?)?,
            BINUNICODE => text(self.counted::<4>()?)?,
            BINUNICODE8 => text(self.counted::<8>()?)?,
            SHORT_BINBYTES => Bytes::from_slice(self.counted::<1>()?).into(),
            BINBYTES => Bytes::from_slice(self.counted::<4>()?).into(),
            BINBYTES8 => Bytes::from_slice(self.counted::<8>()?).into(),
            BYTEARRAY8 => ByteArray::new(self.counted::<8>()?.to_vec()).into(),
            EMPTY_TUPLE => Tuple::empty().into(),
            TUPLE1..=TUPLE3 => self.tuple(self.last(usize::from(op - TUPLE1) + 1)?),
            TUPLE => self.mark().map(|start| self.tuple(start))?,
            EMPTY_LIST => List::new(Vec::new()).into(),
            EMPTY_DICT => Dict::new().into(),
            EMPTY_SET => Set::new().into(),
            MARK => {
                self.marks.push(self.stack.len());
                Value::EMPTY
            }
            APPEND | SETITEM => self.fill(op, self.last(1 + usize::from(op == SETITEM))?).map(nothing)?,
            APPENDS | SETITEMS | ADDITEMS => self.mark().and_then(|start| self.fill(op, start)).map(nothing)?,
            MEMOIZE => self.top().map(|top| self.memo.objects.borrow_mut().push(top)).map(nothing)?,
            PUT | BINPUT | LONG_BINPUT => match u64::try_from(self.memo_number(op)?) {
                Ok(number) => self.memo.put(number, self.top()?).map(nothing)?,
                Err(_) => bail!(ValueError, "negative PUT argument"),
            },
            GET | BINGET | LONG_BINGET => {
                let number = self.memo_number(op)?;
                let found =
                    usize::try_from(number).ok().and_then(|at| self.memo.objects.borrow().get(at)?.present().cloned());
                found.ok_or_else(|| fault!("Memo value not found at index {number}"))?
            }
            _ => self.obey_seldom(op)?,
        })
    }

    #[inline(never)]
    fn obey_seldom(&mut self, op: u8) -> PyResult {
        let argument = match op {
            REDUCE => {
                let (arguments, maker) = (self.pop()?, self.pop()?);
                let Some(arguments) = arguments.downcast::<Tuple>() else {
                    bail!(TypeError, "argument list must be a tuple")
                };
                return call(&maker, arguments.items()).wait();
            }
            NEWOBJ | NEWOBJ_EX => return self.new_object(op),
            BUILD => return self.pop().and_then(|state| build(&self.top()?, &state)).map(|()| Value::EMPTY),
            STACK_GLOBAL => match [self.pop()?, self.pop()?] {
                [name, module] if name.exact::<Str>().and(module.exact::<Str>()).is_some() => {
                    return self.ask("find_class", &[module, name]);
                }
                _ => return Err(fault!("STACK_GLOBAL requires str")),
            },
            FRAME => match self.input.number::<8>()? {
                size if size > i64::MAX as u64 => {
                    bail!(OverflowError, "FRAME length exceeds system's maximum of {} bytes", i64::MAX)
                }
                size => return if self.input.has(size)? { Ok(Value::EMPTY) } else { Err(truncated()) },
            },
            PROTO => match self.input.number::<1>()? {
                protocol @ 6.. => bail!(ValueError, "unsupported pickle protocol: {protocol}"),
                protocol => {
                    let stored = ops::set_attr(self.unpickler, name!("_protocol"), Some(&protocol.into()));
                    return stored.wait().map(|_| Value::EMPTY);
                }
            },
            DUP => return self.top(),
            POP if self.marks.last() != Some(&self.stack.len()) => return self.pop().map(|_| Value::EMPTY),
            POP | POP_MARK | LIST | DICT | FROZENSET => {
                let items = self.mark().map(|start| self.stack.split_off(start))?;
                return match op {
                    LIST => Ok(List::new(items).into()),
                    DICT => {
                        Ok(Value::from(Dict::new())).and_then(|dict| set_items(&dict, &items, "DICT").map(|()| dict))
                    }
                    FROZENSET => set::frozen(&items),
                    _ => Ok(Value::EMPTY),
                };
            }
            INT | LONG | FLOAT | STRING | UNICODE | PERSID => self.input.line()?,
            SHORT_BINSTRING => Bytes::from_slice(self.counted::<1>()?).into(),
            BINSTRING => Bytes::from_slice(self.signed_counted("BINSTRING")?).into(),
            GLOBAL => Tuple::pair(self.input.line()?, self.input.line()?).into(),
            INST => {
                let arguments = self.mark().map(|start| self.tuple(start))?;
                Tuple::new(&[self.input.line()?, self.input.line()?, arguments]).into()
            }
            OBJ => self.mark().map(|start| self.tuple(start))?,
            EXT1 => self.input.number::<1>()?.into(),
            EXT2 => self.input.number::<2>()?.into(),
            EXT4 => (self.input.number::<4>()? as i32).into(),
            BINPERSID | READONLY_BUFFER => self.pop()?,
            NEXT_BUFFER => Value::NONE,
            b' '..=b'~' if !b"'\\".contains(&op) => return Err(fault!("invalid load key, '{}'.", char::from(op))),
            _ => return Err(fault!("invalid load key, '\\x{op:02x}'.")),
        };
        self.ask("_obey", &[Str::from_code_point(op.into()).into(), argument])
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Unpickles an object from bytes, or else with a file's read and readline.
    fn read(unpickler: &Value, memo: &Obj<Memo>, source: &Value, readline: Option<Value>) -> PyResult {
        let input = Input::new(source, readline)?;
        let mut reader = Reader { input, unpickler, memo, stack: Vec::with_capacity(64), marks: Vec::new() };
        while reader.input.has(1)? {
            runtime::poll()?;
            match reader.input.number::<1>()? as u8 {
                STOP => return reader.pop(),
                op => match reader.obey(op)? {
                    nothing if nothing.is_empty_marker() => nothing.release(),
                    value => reader.stack.push(value),
                },
            }
        }
        bail!(EOFError, "Ran out of input")
    }
}
