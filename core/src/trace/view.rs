//! What an embedder is told, as plain data. The TypeScript types are generated from these.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Not;

use serde::Serialize;

macro_rules! views {
    ($($item:item)*) => {$(
        #[derive(Clone, Serialize)]
        #[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(hashmap_as_object, missing_as_null))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

views! {
    #[derive(Copy, PartialEq)]
    pub enum Granularity { Line, Expression, Instruction }

    #[derive(Copy, Default, PartialEq)]
    pub enum Status { #[default] Ok, Error, Incomplete, Stopped }

    /// How a run or a REPL entry ended.
    #[derive(Default)]
    pub struct Ending {
        pub status: Status,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub exit_code: Option<i32>,
        /// The repr of an entry's final expression, unless that is `None`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub value: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub error: Option<PythonError>,
    }

    pub struct PythonError {
        pub r#type: String,
        pub message: String,
        /// As CPython prints it.
        pub traceback: String,
        /// The innermost of the user's files that the error passed through. Empty, with line 0, if there is none.
        pub file: String,
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }

    /// Lines count from 1. Columns count characters from 0.
    #[derive(Copy, Default)]
    pub struct Span {
        pub line: u32,
        pub column: u32,
        pub end_line: u32,
        pub end_column: u32,
    }

    #[derive(Copy, PartialEq)]
    pub enum StepEvent { Line, Call, Return, Exception, Expression, Instruction, End }

    /// The interpreter's part of a snapshot.
    pub struct View {
        pub event: StepEvent,
        pub line: u32,
        /// The user's frames, the module first.
        pub frames: Vec<Frame>,
        /// How many frames are left out after the first.
        #[serde(default, skip_serializing_if = "is_zero")]
        pub omitted_frames: usize,
        pub objects: BTreeMap<String, HeapObject>,
        /// How many times `input()` has been answered.
        pub inputs_read: u32,
        /// What a "return" step returns or yields. Absent if an exception ends the frame.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub returned: Option<Value>,
        /// The "return" step is a yield.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub yields: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub exception: Option<Value>,
        /// What an "expression" step's source gave.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub value: Option<Value>,
        /// The source of an "expression", "instruction" or "exception" step.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub span: Option<Span>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub instruction: Option<Instruction>,
        /// With expression steps, the parts of the innermost frame's statement that are done with.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub reductions: Vec<Reduction>,
        /// Present once the program has started a thread.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub threads: Option<Threads>,
    }

    pub struct Threads {
        /// Those that have not ended, in order of starting.
        pub list: Vec<Thread>,
        pub omitted: usize,
        pub locks: Vec<Lock>,
        /// The latest stretches of steps that one thread took, up to this step.
        pub turns: Vec<Turn>,
    }

    pub struct Thread {
        /// The main thread's is 0.
        pub number: u64,
        pub name: String,
        pub is_running: bool,
        /// Completes "... waits for".
        #[serde(skip_serializing_if = "Option::is_none")]
        pub waits_for: Option<String>,
        /// The user's name for what it waits on.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub waits_on: Option<String>,
        /// Outermost first. A module's frame does not repeat the globals.
        pub frames: Vec<Frame>,
        /// How many frames are left out after the first.
        pub omitted_frames: usize,
        /// If it lost its turn in the middle of a statement, the parts that it had worked out.
        pub reductions: Vec<Reduction>,
    }

    /// A lock, or something else that threads wait on.
    pub struct Lock {
        /// How the user's variables reach it, such as `forks[0]`.
        pub name: String,
        /// "Lock", "Condition", "Semaphore", "Event", "Barrier" or "Queue".
        pub kind: String,
        /// The number of the thread that holds a lock or a condition's lock.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub holder: Option<u64>,
        /// How often a lock is held, a semaphore's value, 1 for a set event, or a barrier's threads or a queue's items.
        pub count: i64,
        pub waiters: Vec<u64>,
    }

    pub struct Turn {
        pub thread: u64,
        pub name: String,
        /// Its first and last steps.
        pub first: u64,
        pub last: u64,
    }

    /// Of a condition that has been tested, only its truth is left.
    #[derive(Copy, PartialEq)]
    pub enum ReductionKind { Value, True, False, Skipped }

    pub struct Reduction {
        pub span: Span,
        pub kind: ReductionKind,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub value: Option<Value>,
    }

    /// The instruction that is about to run.
    pub struct Instruction {
        pub index: u32,
        pub opcode: String,
        pub argument: u32,
        /// The value stack, bottom first. A place may be empty.
        pub stack: Vec<Option<Value>>,
        /// The top of the stack before and after, a colon, and what the opcode does.
        pub help: String,
        /// This instruction and those around it.
        pub listing: Vec<Row>,
    }

    #[derive(Copy, PartialEq)]
    pub enum FrameKind { Module, Class, Function }

    pub struct Frame {
        pub name: String,
        pub kind: FrameKind,
        pub file: String,
        pub line: u32,
        pub variables: Vec<Variable>,
        #[serde(default, skip_serializing_if = "is_zero")]
        pub omitted_variables: usize,
        /// The `ref` of the generator or coroutine that the frame runs for.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub generator: Option<String>,
    }

    /// Where a variable belongs, if not simply to its frame.
    #[derive(Copy, PartialEq)]
    pub enum Scope { Enclosing, Comprehension }

    pub struct Variable {
        pub name: String,
        pub value: Value,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub scope: Option<Scope>,
        /// Variables and closure entries with the same cell are one variable.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub cell: Option<String>,
        /// For a variable of an enclosing function, that function's name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub owner: Option<String>,
    }

    pub struct Value {
        pub r#type: String,
        /// The repr of an atom, or a short summary of anything else.
        pub text: String,
        /// A key of `objects`. It stays the same across steps. Atoms have none.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub r#ref: Option<String>,
        /// The atom is too long to show whole.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub truncated: bool,
        /// Of a string or bytes that is truncated.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub length: Option<usize>,
        /// Within a snapshot, tells apart atoms that are equal but are not one object.
        #[serde(default, skip_serializing_if = "is_zero")]
        pub twin: usize,
    }

    #[derive(Copy, PartialEq)]
    pub enum ObjectKind {
        Sequence, Set, Mapping, Instance, Class, Function, Method, Cell, Generator, Iterator, Module, Exception, Other,
    }

    #[derive(Copy, PartialEq)]
    pub enum GeneratorState { Created, Running, Suspended, Finished }

    pub struct HeapObject {
        pub r#type: String,
        pub kind: ObjectKind,
        /// The `ref` of its class, which is in `objects` only if a value refers to it.
        pub class: String,
        /// Its reference count. The library's modules, classes and functions have none here, nor has `()`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub references: Option<u32>,
        /// Of a class, function, method, generator or module.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub name: Option<String>,
        /// How many items a container has.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub length: Option<usize>,
        pub entries: Vec<Entry>,
        /// How many entries follow those that are given.
        #[serde(default, skip_serializing_if = "is_zero")]
        pub omitted: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub state: Option<GeneratorState>,
        /// Where a function is defined, or a generator is paused.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub line: Option<u32>,
    }

    /// A "part" is anything else that a built-in object holds, such as a method's `__self__`.
    #[derive(Copy, PartialEq)]
    pub enum Role { Item, Attribute, Base, Default, Closure, Variable, Part }

    pub struct Entry {
        /// An index, a name, or the text of a mapping's key.
        pub key: String,
        /// A mapping's key.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub key_value: Option<Value>,
        pub value: Value,
        pub role: Role,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub cell: Option<String>,
        /// For a variable of an enclosing function, that function's name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub owner: Option<String>,
    }

    /// A stretch of an object's entries, and the objects that they refer to.
    pub struct Expansion {
        pub entries: Vec<Entry>,
        /// How many entries follow.
        pub omitted: usize,
        pub objects: BTreeMap<String, HeapObject>,
    }
}

views! {
    /// A token, a node, a scope or a name in one, or a code object or an instruction in one.
    pub struct Row {
        pub depth: u32,
        pub label: String,
        pub detail: String,
        /// Of an instruction.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub index: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub span: Option<Span>,
    }

    pub struct Listing {
        pub rows: Vec<Row>,
        pub omitted: usize,
    }

    /// What each stage of the compiler makes of a source. The stages after an error are empty.
    pub struct Outline {
        pub tokens: Listing,
        pub tree: Listing,
        pub scopes: Listing,
        pub bytecode: Listing,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub error: Option<String>,
    }

    #[derive(Copy, PartialEq)]
    pub enum Place { Local, Enclosing, Global, Builtin, DataDescriptor, Instance, Class, Method }

    #[derive(Copy, PartialEq)]
    pub enum Answer { Found, Missing, NotImplemented }

    /// One place that a look-up tried.
    pub struct Attempt {
        pub place: Place,
        /// Of the function, the class or the method, if the place has one.
        pub name: String,
        pub answer: Answer,
    }

    pub struct Explanation {
        pub ending: Ending,
        pub attempts: Vec<Attempt>,
    }

    pub struct Binding {
        pub name: String,
        /// A short summary of the value.
        pub text: String,
        /// The value is a function, a class or a module.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub is_definition: bool,
    }

    /// A frame's variables at one step.
    pub struct Sample {
        pub step: u64,
        /// The line that is about to run. Absent where the frame ends.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub line: Option<u32>,
        pub variables: Vec<Binding>,
    }

    pub struct Call {
        pub name: String,
        pub arguments: Vec<Binding>,
        /// It carries a generator or a coroutine on.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub resumes: bool,
        /// It runs the body of a class.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub is_class: bool,
        /// The index of the call that it is inside.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub parent: Option<usize>,
        pub step: u64,
        /// Its "return" step, if that has been reached.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub end: Option<u64>,
        /// A short summary of what it gave. Absent if an exception ended it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub result: Option<String>,
        #[serde(default, skip_serializing_if = "Not::not")]
        pub yields: bool,
        #[serde(skip)]
        pub depth: u32,
        #[serde(skip)]
        pub thread: u64,
    }

    /// What a watch found.
    #[derive(Default)]
    pub struct Findings {
        /// The last step that matched.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub step: Option<u64>,
        /// If the steps before the match were not all looked at, the last one that was.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub since: Option<u64>,
        pub calls: Vec<Call>,
        pub omitted_calls: usize,
        pub samples: VecDeque<Sample>,
    }
}
