//! Pickling. What is left to do is kept in a list, so a deep structure needs no native stack.

use super::opcode::*;
use super::output::Output;
use super::{Memo, helper, in_python, refuse};
use crate::import;
use crate::object::reraise;
use crate::prelude::*;
use crate::types::bytes::{ByteArray, Bytes};
use crate::types::set::{Set, frozenset};
use crate::types::{codecs, int};
use crate::vm::Function;

const BATCH: usize = 1000;
const MOST_TASKS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Tuple,
    FrozenSet,
    Set,
    List,
    Dict,
}

/// The items of a container. For a dictionary, keys and values take turns.
struct Run {
    container: Container,
    owner: Value,
    items: Ref<Tuple>,
    at: usize,
    batch_end: usize,
    /// The instruction that ends the batch.
    closer: Option<u8>,
    /// They came from `__reduce__`.
    is_reduced: bool,
}

enum Task {
    /// An object, its owner, and what it is to the owner.
    Save(Value, Value, &'static str),
    /// What is being saved, for the notes on an error.
    Within(Value, &'static str),
    Run(Run),
    Op(u8),
    Raw(Ref<Bytes>),
    /// The object has been made. If making it led back to it, the first copy is used.
    Remember(Value),
}

/// The attributes of a `Pickler` that change what it does.
#[derive(Default)]
struct Hooks {
    persistent_id: Option<Value>,
    reducer_override: Option<Value>,
    dispatch_table: Option<Value>,
    buffer_callback: Option<Value>,
}

struct Writer {
    out: Output,
    protocol: u8,
    fix_imports: bool,
    /// None in fast mode.
    memo: Option<Ref<Memo>>,
    hooks: Hooks,
    tasks: Vec<Task>,
}

impl Writer {
    fn memo_op(&mut self, number: u32, [text, short, long]: [u8; 3]) {
        match number {
            _ if self.protocol == 0 => self.out.bytes.extend(format!("{}{number}\n", char::from(text)).bytes()),
            ..256 => self.out.with_number::<1>(short, number.into()),
            _ => self.out.with_number::<4>(long, number.into()),
        }
    }

    fn remember(&mut self, object: &Value) {
        let Some(memo) = &self.memo else { return };
        let number = memo.objects.borrow().len() as u32;
        memo.objects.borrow_mut().push(object.clone());
        memo.numbers.borrow_mut().insert(object.bits(), number);
        if self.protocol >= 4 { self.out.bytes.push(MEMOIZE) } else { self.memo_op(number, [PUT, BINPUT, LONG_BINPUT]) }
    }

    /// If the object has been written, writes `count` times `pop` and then a reference to it.
    #[inline]
    fn recall(&mut self, object: &Value, pop: u8, count: usize) -> bool {
        let number = self.memo.as_ref().and_then(|memo| memo.numbers.borrow().get(&object.bits()).copied());
        if let Some(number) = number {
            self.out.bytes.extend(std::iter::repeat_n(pop, count));
            self.memo_op(number, [GET, BINGET, LONG_BINGET]);
        }
        number.is_some()
    }

    fn as_text(&mut self, object: &Value) -> PyResult<()> {
        let line = helper("_as_text", &[object.clone(), self.protocol.into()])?;
        self.out.bytes.extend(line.downcast::<Bytes>().iter().flat_map(|line| &line.data));
        Ok(())
    }

    /// Follows steps from `_pickle.py`: bytes to write, an object in a tuple to save, or `None` to remember.
    fn follow(&mut self, planner: &str, object: &Value, detail: Value) -> PyResult<()> {
        let plan = helper(planner, &[object.clone(), detail, self.protocol.into(), self.fix_imports.into()])?;
        self.tasks.extend(ops::collect_now(&plan)?.into_iter().rev().map(|step| match step.into_ref() {
            Ok(bytes) => Task::Raw(bytes),
            Err(step) => match step.downcast::<Tuple>().and_then(|tuple| tuple.items().first()) {
                Some(part) => Task::Save(part.clone(), Value::NONE, ""),
                None => Task::Remember(object.clone()),
            },
        }));
        Ok(())
    }

    fn number(&mut self, object: &Value) -> PyResult<()> {
        match (object.as_small_int(), self.protocol) {
            (_, 0) => return self.as_text(object),
            (Some(number @ 0..0x100), _) => self.out.with_number::<1>(BININT1, number as u64),
            (Some(number @ 0..0x1_0000), _) => self.out.with_number::<2>(BININT2, number as u64),
            (Some(number @ -0x8000_0000..0x8000_0000), _) => self.out.with_number::<4>(BININT, number as u64),
            _ if let Some(number) = object.as_float() => {
                self.out.with_number::<8>(BINFLOAT, number.to_bits().swap_bytes())
            }
            (_, 1) => return self.as_text(object),
            _ if let Some(truth) = object.as_bool() => self.out.bytes.push(if truth { NEWTRUE } else { NEWFALSE }),
            _ => {
                let number = int::as_big_int(object).unwrap_or_default().into_owned();
                let flip = if int::is_negative(&number) { 0xff } else { 0 };
                let bits = if flip == 0 { number } else { -number - IBig::ONE };
                let mut bytes = int::magnitude(&bits).to_le_bytes().into_vec();
                bytes.resize(int::bit_length(&bits) / 8 + 1, 0);
                bytes.iter_mut().for_each(|byte| *byte ^= flip);
                match bytes.len() as u64 {
                    length @ ..256 => self.out.with_number::<1>(LONG1, length),
                    length => self.out.with_number::<4>(LONG4, length),
                }
                self.out.bytes.extend(bytes);
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &Obj<Str>) -> PyResult<()> {
        let encoded;
        let bytes = match text.as_ascii() {
            _ if self.protocol == 0 => return self.as_text(&text.as_value()),
            Some(ascii) => ascii.as_bytes(),
            None => {
                encoded = codecs::encode(text, "utf-8", "surrogatepass")?;
                &encoded
            }
        };
        let (op, size) = if bytes.len() < 256 && self.protocol >= 4 { (SHORT_BINUNICODE, 1) } else { (BINUNICODE, 4) };
        self.out.with_content(op, size, bytes)
    }

    /// Writes the object, or starts on it and leaves tasks.
    #[inline]
    fn save(&mut self, object: &Value) -> PyResult<()> {
        self.out.between_objects()?;
        if let Some(hook) = &self.hooks.persistent_id
            && let Some(id) = call(hook, &lend([object])).wait()?.unless_none()
        {
            if self.protocol == 0 {
                return self.follow("_plan_persistent", &id, Value::NONE);
            }
            self.tasks.push(Task::Op(BINPERSID));
            return self.save_itself(&id);
        }
        self.save_itself(object)
    }

    fn save_itself(&mut self, object: &Value) -> PyResult<()> {
        if object.is_none() {
            self.out.bytes.push(NONE);
            return Ok(());
        } else if !object.is_heap() && !object.is_not_implemented() && !object.is(&Value::ELLIPSIS)
            || object.exact::<BigInt>().is_some()
        {
            return self.number(object);
        } else if self.recall(object, POP, 0) {
            return Ok(());
        } else if let Some(text) = object.exact::<Str>() {
            self.text(text)?;
        } else if let Some(bytes) = object.exact::<Bytes>().filter(|_| self.protocol >= 3) {
            let (op, size) = if bytes.data.len() < 256 { (SHORT_BINBYTES, 1) } else { (BINBYTES, 4) };
            self.out.with_content(op, size, &bytes.data)?;
        } else if let Some(array) = object.exact::<ByteArray>().filter(|_| self.protocol >= 5) {
            let content = array.read().to_vec();
            self.out.with_content(BYTEARRAY8, 8, &content)?;
        } else {
            return self.compound(object);
        }
        self.remember(object);
        Ok(())
    }

    fn compound(&mut self, object: &Value) -> PyResult<()> {
        if self.tasks.len() > MOST_TASKS {
            return Err(runtime::too_deep(" while pickling an object"));
        }
        runtime::poll()?;
        let is_binary = self.protocol > 0;
        let (container, items, opener): (_, _, &[u8]) = if let Some(tuple) = object.exact::<Tuple>() {
            if tuple.is_empty() {
                self.out.bytes.extend_from_slice(if is_binary { &[EMPTY_TUPLE] } else { &[MARK, TUPLE] });
                return Ok(());
            }
            (Container::Tuple, tuple.to_ref(), if tuple.len() <= 3 && self.protocol >= 2 { &[] } else { &[MARK] })
        } else if let Some(list) = object.exact::<List>() {
            (Container::List, Tuple::new(&list.items.borrow()), if is_binary { &[EMPTY_LIST] } else { &[MARK, LIST] })
        } else if let Some(dict) = object.exact::<Dict>() {
            let mut items = dict.iter().flat_map(|(key, value)| [key, value]);
            let items = Tuple::from_fn(dict.len() * 2, |_| items.next().unwrap_or_default());
            (Container::Dict, items, if is_binary { &[EMPTY_DICT] } else { &[MARK, DICT] })
        } else if let Some(set) = object.downcast::<Set>().filter(|set| set.is_exact() || set.class().is(frozenset())) {
            let items = set.iter().collect();
            match (self.protocol, set.is_exact()) {
                (..4, _) => {
                    let reduced = Tuple::pair(set.class(), Tuple::new(&[List::new(items).into()]));
                    return self.reduced(object, reduced.value());
                }
                (_, true) => (Container::Set, Tuple::from_vec(items), &[EMPTY_SET]),
                (_, false) => (Container::FrozenSet, Tuple::from_vec(items), &[MARK]),
            }
        } else {
            return self.other(object);
        };
        self.out.bytes.extend_from_slice(opener);
        if !matches!(container, Container::Tuple | Container::FrozenSet) {
            self.remember(object);
        }
        self.start_run(container, object, items, false);
        Ok(())
    }

    fn start_run(&mut self, container: Container, owner: &Value, items: Ref<Tuple>, is_reduced: bool) {
        let batch_end = if matches!(container, Container::Tuple | Container::FrozenSet) { items.len() } else { 0 };
        let run = Run { container, owner: owner.clone(), items, at: 0, batch_end, closer: None, is_reduced };
        self.tasks.push(Task::Run(run));
    }

    /// Ends a batch and starts the next. False if there is none.
    fn next_batch(&mut self, run: &mut Run) -> PyResult<bool> {
        self.out.bytes.extend(run.closer.take());
        let (length, left) = (run.items.len(), run.items.len() - run.at);
        let (width, one, many) = match run.container {
            Container::List => (1, APPEND, APPENDS),
            Container::Dict => (2, SETITEM, SETITEMS),
            Container::Set => (1, ADDITEMS, ADDITEMS),
            Container::Tuple | Container::FrozenSet => {
                let is_short = run.container == Container::Tuple && length <= 3 && self.protocol >= 2;
                let (pop, count, op) = match run.container {
                    _ if is_short => (POP, length, TUPLE1 + length as u8 - 1),
                    _ if self.protocol == 0 => (POP, length + 1, TUPLE),
                    Container::Tuple => (POP_MARK, 1, TUPLE),
                    _ => (POP_MARK, 1, FROZENSET),
                };
                if !self.recall(&run.owner, pop, count) {
                    self.out.bytes.push(op);
                    self.remember(&run.owner);
                }
                return Ok(false);
            }
        };
        if left == 0 {
            if !run.is_reduced && run.owner.downcast::<Dict>().is_some_and(|dict| dict.len() * 2 != length) {
                bail!(RuntimeError, "dictionary changed size during iteration");
            } else if self.protocol > 0
                && !run.is_reduced
                && many != APPENDS
                && length > 0
                && length % (BATCH * width) == 0
            {
                // CPython only finds that a full batch was the last by starting another.
                self.out.bytes.extend([MARK, many]);
            }
            return Ok(false);
        }
        let is_alone = self.protocol == 0 || left == width && one != many && (run.at == 0 || run.is_reduced);
        self.out.bytes.extend((!is_alone).then_some(MARK));
        run.closer = Some(if is_alone { one } else { many });
        run.batch_end = run.at + left.min(if is_alone { width } else { BATCH * width });
        Ok(true)
    }

    /// Saves items until one leaves tasks, which then come before the rest of the run.
    fn advance(&mut self, mut run: Run) -> PyResult<()> {
        let height = self.tasks.len();
        while run.at < run.batch_end || self.next_batch(&mut run)? {
            run.at += 1;
            let saved = self.save(&run.items.items()[run.at - 1]);
            if saved.is_err() || self.tasks.len() > height {
                self.tasks.insert(height, Task::Run(run));
                return saved;
            }
        }
        Ok(())
    }

    fn other(&mut self, object: &Value) -> PyResult<()> {
        let class = object.class().to_value();
        let is_buffer = self.protocol >= 5 && &*object.class().name() == "PickleBuffer";
        if is_buffer && class.is(&in_python("PickleBuffer")?) {
            return self.follow("_plan_buffer", object, self.hooks.buffer_callback.clone().into());
        } else if object.exact::<Bytes>().is_some() || object.exact::<ByteArray>().is_some() {
            return self.reduced(object, &helper("_reduce_bytes", &lend([object]))?);
        } else if let Some(hook) = &self.hooks.reducer_override
            && let reduced = call(hook, &lend([object])).wait()?
            && !reduced.is_not_implemented()
        {
            return self.reduced(object, &reduced);
        } else if object.exact::<Type>().is_some() || object.is_a::<Function>() {
            let singletons = [Value::NONE, Value::ELLIPSIS, Value::NOT_IMPLEMENTED];
            return match singletons.into_iter().find(|only| only.class().as_value().is(object)) {
                Some(only) => self.reduced(object, Tuple::pair(class, Tuple::new(&[only])).value()),
                None => self.global(object, None),
            };
        }
        let table = self.hooks.dispatch_table.clone().unwrap_or_default();
        let reducer = match table.exact::<Dict>() {
            Some(table) => table.get(&class)?,
            None => {
                ops::get_item(&table, &class).wait().map(Some).or_else(|it| it.catch(exc::KeyError()).map(|_| None))?
            }
        };
        let reduced = match reducer {
            Some(reducer) => call(&reducer, &lend([object])),
            None if object.is_a::<Type>() => return self.global(object, None),
            None => match ops::find_attr(object, name!("__reduce_ex__"))? {
                Some(method) => call(&method, &[self.protocol.into()]),
                None => ready(helper("_reduce_plainly", &lend([object]))?),
            },
        };
        self.reduced(object, &reduced.wait()?)
    }

    fn global(&mut self, object: &Value, name: Option<&Value>) -> PyResult<()> {
        let attribute =
            |object: &Value, name| Ok(ops::find_attr(object, name)?.and_then(|it| it.into_ref::<Str>().ok()));
        if self.protocol >= 4
            && name.is_none()
            && let Some((module_name, name)) =
                attribute(object, name!("__module__"))?.zip(attribute(object, name!("__qualname__"))?)
            && let Some(module) = import::modules().get_str(&module_name)
            && ops::find_attr(&module, &name)?.is_some_and(|found| found.is(object))
            && !ops::is_true(&import::attribute_named(name!("copyreg"), name!("_extension_registry")).wait()?)?
        {
            let part = |text: Ref<Str>| Task::Save(text.into(), Value::NONE, "");
            self.tasks.extend([Task::Remember(object.clone()), Task::Op(STACK_GLOBAL), part(name), part(module_name)]);
            return Ok(());
        }
        self.follow("_plan_global", object, name.into())
    }

    /// Saves an object by what `__reduce__` gave.
    fn reduced(&mut self, object: &Value, reduced: &Value) -> PyResult<()> {
        if reduced.is_a::<Str>() {
            return self.global(object, Some(reduced));
        }
        self.tasks.push(Task::Within(object.clone(), "object"));
        let parts = reduced.downcast::<Tuple>().map_or(&[][..], |tuple| tuple.items());
        let part = |index: usize| parts.get(index).filter(|part| !part.is_none());
        let is_iterator = |index| part(index).is_none_or(|part| part.class().has_slot(Slot::Next));
        let (maker, arguments) = match parts {
            [maker, arguments, rest @ ..]
                if let Some(arguments) = arguments.downcast::<Tuple>()
                    && ops::is_callable(maker)
                    && rest.len() <= 4
                    && is_iterator(3)
                    && is_iterator(4)
                    && part(5).is_none_or(ops::is_callable) =>
            {
                (maker, arguments)
            }
            _ => return helper("_refuse_reduction", &lend([reduced])).map(drop),
        };
        let save = |part: &Value, role| Task::Save(part.clone(), object.clone(), role);
        // Tasks are done from the end of the list.
        match (part(2), part(5)) {
            (Some(state), None) => self.tasks.extend([Task::Op(BUILD), save(state, "state")]),
            (Some(state), Some(setter)) => {
                self.tasks.extend([POP, REDUCE, TUPLE2].map(Task::Op));
                self.tasks.extend([save(state, "state"), save(object, ""), save(setter, "state setter")]);
            }
            _ => {}
        }
        if let Some(pairs) = part(4) {
            let mut items = Vec::new();
            for pair in ops::collect_now(pairs)? {
                let pair = pair.downcast::<Tuple>().filter(|pair| pair.len() == 2);
                items.extend_from_slice(
                    pair.ok_or_else(|| error!(TypeError, "dict items iterator must return 2-tuples"))?.items(),
                );
            }
            self.start_run(Container::Dict, object, Tuple::from_vec(items), true);
        }
        if let Some(items) = part(3) {
            self.start_run(Container::List, object, Tuple::from_vec(ops::collect_now(items)?), true);
        }
        self.tasks.push(Task::Remember(object.clone()));
        let name = if self.protocol >= 2 { ops::find_attr(maker, name!("__name__"))? } else { None };
        let is_named =
            |wanted| name.as_ref().and_then(Value::downcast::<Str>).is_some_and(|name| name.equals_ascii(wanted));
        if is_named("__newobj_ex__") {
            return self.follow("_plan_new_with_keywords", object, arguments.into());
        } else if !is_named("__newobj__") {
            let arguments = save(&arguments.as_value(), "reconstructor arguments");
            self.tasks.extend([Task::Op(REDUCE), arguments, save(maker, "reconstructor")]);
            return Ok(());
        }
        let Some((class, rest)) = arguments.items().split_first() else {
            return Err(refuse("PicklingError", format_args!("__newobj__ expected at least 1 argument, got 0")));
        };
        if !class.is(&object.class().as_value()) {
            helper("_check_class", &["__newobj__".into(), object.clone(), class.clone()])?;
        }
        self.tasks.extend([
            Task::Op(NEWOBJ),
            save(Tuple::new(rest).value(), "__new__ arguments"),
            save(class, "class"),
        ]);
        Ok(())
    }

    fn finish(&mut self) -> PyResult<()> {
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Save(object, owner, role) => {
                    self.tasks.extend((!role.is_empty()).then(|| Task::Within(owner, role)));
                    self.save(&object)?;
                }
                Task::Within(..) => {}
                Task::Run(run) => self.advance(run)?,
                Task::Op(op) => self.out.bytes.push(op),
                Task::Raw(bytes) => self.out.bytes.extend_from_slice(&bytes.data),
                Task::Remember(object) if self.recall(&object, POP, 1) => {}
                Task::Remember(object) => self.remember(&object),
            }
        }
        Ok(())
    }

    /// Notes on the exception the way to where it happened.
    #[cold]
    fn explain(&mut self, raised: Raised) -> Raised {
        let exception = raised.take();
        for task in self.tasks.drain(..).rev().take(BATCH) {
            let (owner, role, detail) = match task {
                Task::Within(owner, role) => (owner, role, None),
                Task::Run(Run { at: 0, .. }) => continue,
                Task::Run(run) => match run.container {
                    Container::Tuple | Container::List => (run.owner, "item", Some((run.at - 1).into())),
                    Container::Dict if run.at % 2 == 0 => {
                        (run.owner, "item", Some(run.items.items()[run.at - 2].clone()))
                    }
                    Container::Dict => continue,
                    Container::Set | Container::FrozenSet => (run.owner, "element", None),
                },
                _ => continue,
            };
            let arguments: Vec<Value> = [exception.to_value(), owner, role.into()].into_iter().chain(detail).collect();
            helper("_add_note", &arguments).map_or_else(Raised::discard, drop);
        }
        reraise(exception)
    }
}

struct Functions;

#[functions]
impl Functions {
    /// Pickles an object. Gives the bytes, unless there is a function to write them with.
    #[signature(
        "object, protocol, fix_imports, memo, dispatch_table, buffer_callback=None, write=None, persistent_id=None, \
         reducer_override=None, /"
    )]
    fn write(
        object: &Value,
        protocol: i64,
        fix_imports: bool,
        memo: Value,
        dispatch_table: Value,
        buffer_callback: Option<Value>,
        write: Option<Value>,
        persistent_id: Option<Value>,
        reducer_override: Option<Value>,
    ) -> PyResult<Ref<Bytes>> {
        let hooks = Hooks { persistent_id, reducer_override, dispatch_table: Some(dispatch_table), buffer_callback };
        let (out, memo, protocol) = (Output::new(write), memo.into_ref().ok(), protocol as u8);
        let mut writer = Writer { out, protocol, fix_imports, memo, hooks, tasks: Vec::with_capacity(16) };
        writer.memo.iter().for_each(|memo| memo.numbers.borrow_mut().reserve(56));
        if protocol >= 2 {
            writer.out.with_number::<1>(PROTO, protocol.into());
        }
        if protocol >= 4 {
            writer.out.open_frame();
        }
        writer.tasks.push(Task::Op(STOP));
        writer.save(object).and_then(|()| writer.finish()).map_err(|raised| writer.explain(raised))?;
        writer.out.flush().map(|()| Bytes::new(writer.out.bytes))
    }
}
