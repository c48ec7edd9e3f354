//! The stack bytecode, declared once. The table yields the enum, the stack effects and the help text.
//!
//! Each description starts with the top of the stack before and after, topmost last.

/// What an instruction's argument means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgKind {
    Unused,
    Number,
    /// An index into `constants`.
    Constant,
    /// An index into `names`.
    Name,
    /// An index into `variables`.
    Variable,
    /// An index into `instructions`.
    Target,
    Unary,
    Binary,
    Comparison,
}

/// How an instruction uses the stack when it goes on to the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// Values that it reads and leaves, just below the popped ones.
    pub peeks: u32,
    pub pops: u32,
    pub pushes: u32,
}

macro_rules! opcodes {
    ($arg:ident; $($name:ident($kind:ident) [$peeks:expr, $pops:expr, $pushes:expr] $help:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Opcode { $(#[doc = concat!("```text\n", $help, "\n```")] $name),* }

        impl Opcode {
            pub const ALL: &[Opcode] = &[$(Opcode::$name),*];

            pub fn name(self) -> &'static str {
                const TABLE: &[&str] = &[$(stringify!($name)),*];
                TABLE[self as usize]
            }

            pub fn help(self) -> &'static str {
                const TABLE: &[&str] = &[$($help),*];
                TABLE[self as usize]
            }

            pub fn arg_kind(self) -> ArgKind {
                const TABLE: &[ArgKind] = &[$(ArgKind::$kind),*];
                TABLE[self as usize]
            }

            pub fn effect(self, $arg: u32) -> Effect {
                match self { $(Opcode::$name => Effect { peeks: $peeks, pops: $pops, pushes: $pushes }),* }
            }
        }
    };
}

opcodes! { n;
    Nop(Unused) [0, 0, 0] "-> : Does nothing. It gives a line such as `pass` an instruction."
    Start(Unused) [0, 0, 0] "-> : The body begins. Only instructions that prepare the frame come before."
    Evaluated(Unused) [1, 0, 0] "value -> value: The expression at this location gave the value."
    Pop(Unused) [0, 1, 0] "value -> : Drops the value."
    Copy(Number) [n, 0, 1] "-> value: Pushes the nth value from the top again."
    Swap(Number) [n, 0, 0] "-> : Exchanges the top value and the nth from the top."

    LoadConst(Constant) [0, 0, 1] "-> value: Pushes a constant."
    LoadLocal(Variable) [0, 0, 1] "-> value: Reads a local variable."
    StoreLocal(Variable) [0, 1, 0] "value -> : Binds a local variable."
    DeleteLocal(Variable) [0, 0, 0] "-> : Unbinds a local variable, which must be bound."
    ClearLocal(Variable) [0, 0, 0] "-> : Empties a slot, bound or not."
    MakeCell(Variable) [0, 0, 0] "-> : Replaces the slot's content, if any, with a new cell that holds it."
    LoadClosure(Variable) [0, 0, 1] "-> cell: Pushes the cell itself, for an inner function to share."
    LoadCell(Variable) [0, 0, 1] "-> value: Reads a variable that is shared through a cell."
    StoreCell(Variable) [0, 1, 0] "value -> : Binds a variable that is shared through a cell."
    DeleteCell(Variable) [0, 0, 0] "-> : Unbinds a variable that is shared through a cell."
    LoadGlobal(Name) [0, 0, 1] "-> value: Looks a name up in the globals, then in the built-ins."
    StoreGlobal(Name) [0, 1, 0] "value -> : Binds a global."
    DeleteGlobal(Name) [0, 0, 0] "-> : Unbinds a global."
    LoadName(Name) [0, 0, 1] "-> value: Looks a name up in the frame's namespace, the globals and the built-ins."
    StoreName(Name) [0, 1, 0] "value -> : Binds a name in the namespace of a module or class body."
    DeleteName(Name) [0, 0, 0] "-> : Unbinds a name in the namespace of a module or class body."
    LoadNamespace(Unused) [0, 0, 1] "-> mapping: Pushes the namespace of a module or class body."
    LoadFromMappingOrCell(Variable) [0, 1, 1] "mapping -> value: Looks in a class namespace, then in a cell."
    LoadFromMappingOrGlobal(Name) [0, 1, 1] "mapping -> value: Looks in a class namespace, then as LoadGlobal."
    LoadBuildClass(Unused) [0, 0, 1] "-> function: Pushes the built-in __build_class__."
    LoadCommon(Number) [0, 0, 1] "-> class: Pushes AssertionError (0) or NotImplementedError (1)."
    SetupAnnotations(Unused) [0, 0, 0] "-> : Creates __annotations__ in the namespace if it is missing."

    LoadAttr(Name) [0, 1, 1] "object -> value: Reads an attribute."
    StoreAttr(Name) [0, 2, 0] "value object -> : Sets an attribute."
    DeleteAttr(Name) [0, 1, 0] "object -> : Deletes an attribute."
    LoadMethod(Name) [0, 1, 2] "object -> callable self: Finds a method without binding it. Self may be empty."
    LoadSuperAttr(Name) [0, 3, 1] "super class self -> value: Reads super().name."
    LoadSuperMethod(Name) [0, 3, 2] "super class self -> callable self: Finds super().name as LoadMethod does."
    LoadSpecial(Number) [0, 1, 1] "manager -> method: Binds __enter__ (0), __exit__ (1), __aenter__ (2) or __aexit__ (3)."
    LoadItem(Unused) [0, 2, 1] "container key -> value: Reads container[key]."
    StoreItem(Unused) [0, 3, 0] "value container key -> : Sets container[key]."
    DeleteItem(Unused) [0, 2, 0] "container key -> : Deletes container[key]."
    LoadSlice(Unused) [0, 3, 1] "container start stop -> value: Reads container[start:stop]."

    Unary(Unary) [0, 1, 1] "value -> result: Applies a sign or ~."
    Not(Unused) [0, 1, 1] "value -> bool: Applies not."
    Binary(Binary) [0, 2, 1] "left right -> result: Applies an operator."
    Inplace(Binary) [0, 2, 1] "left right -> result: Applies an operator for an augmented assignment."
    Compare(Comparison) [0, 2, 1] "left right -> result: Compares two values."
    Is(Number) [0, 2, 1] "left right -> bool: Tests `is` (0) or `is not` (1)."
    Contains(Number) [0, 2, 1] "item container -> bool: Tests `in` (0) or `not in` (1)."

    BuildTuple(Number) [0, n, 1] "items... -> tuple: Makes a tuple."
    BuildList(Number) [0, n, 1] "items... -> list: Makes a list."
    BuildSet(Number) [0, n, 1] "items... -> set: Makes a set."
    BuildDict(Number) [0, 2 * n, 1] "key value ... -> dict: Makes a dictionary of n pairs."
    BuildSlice(Number) [0, n, 1] "start stop [step] -> slice: Makes a slice."
    BuildString(Number) [0, n, 1] "strings... -> string: Joins the parts of an f-string."
    ListAppend(Number) [n, 1, 0] "item -> : Appends to the list that is then nth from the top."
    SetAdd(Number) [n, 1, 0] "item -> : Adds to the set that is then nth from the top."
    DictAdd(Number) [n, 2, 0] "key value -> : Adds to the dictionary that is then nth from the top."
    ListExtend(Unused) [1, 1, 0] "list iterable -> list: Adds the items of *iterable."
    SetUpdate(Unused) [1, 1, 0] "set iterable -> set: Adds the items of *iterable."
    DictUpdate(Unused) [1, 1, 0] "dict mapping -> dict: Adds the items of **mapping."
    DictMerge(Unused) [3, 1, 0] "callable args dict mapping -> callable args dict: Adds **mapping to a call, refusing repeats."
    ListToTuple(Unused) [0, 1, 1] "list -> tuple: Finishes a tuple that was built piece by piece."
    Unpack(Number) [0, 1, n] "iterable -> last ... first: Splits into exactly n values."
    UnpackStar(Number) [0, 1, (n & 0xff) + 1 + (n >> 8)] "iterable -> last ... first: Splits into n % 256 values, a list, and n / 256 values."
    Convert(Number) [0, 1, 1] "value -> string: Applies !s (1), !r (2) or !a (3)."
    Format(Number) [0, 1 + n, 1] "value [spec] -> string: Formats a field of an f-string, with a spec if n is 1."
    BuildInterpolation(Number) [0, 3, 1] "value source spec -> interpolation: Makes a field of a template, with conversion n as for Convert, or 0."
    BuildTemplate(Unused) [0, 2, 1] "strings interpolations -> template: Makes a template from two tuples."

    Jump(Target) [0, 0, 0] "-> : Goes to the target."
    JumpIfFalse(Target) [0, 1, 0] "value -> : Goes to the target if the value is false."
    JumpIfTrue(Target) [0, 1, 0] "value -> : Goes to the target if the value is true."
    GetIter(Unused) [0, 1, 1] "iterable -> iterator: Calls iter()."
    IsBuiltin(Name) [2, 0, 1] "function argument -> function argument bool: Whether this is the built-in of that name with a generator, which a loop can stand in for."
    ForIter(Target) [1, 0, 1] "iterator -> iterator item: Takes the next item. At the end, drops the iterator and goes to the target."

    MakeFunction(Number) [0, 1 + n.count_ones(), 1] "[defaults] [keyword_defaults] [annotate] [closure] code -> function: Bits 1, 2, 4 and 8 say which parts are there."
    Call(Number) [0, 1 + n, 1] "callable args... -> result: Calls with n arguments."
    CallKw(Number) [0, 2 + n, 1] "callable args... names -> result: Calls with n arguments, the last of which have names."
    CallMethod(Number) [0, 2 + n, 1] "callable self args... -> result: Calls what LoadMethod found."
    CallMethodKw(Number) [0, 3 + n, 1] "callable self args... names -> result: Calls what LoadMethod found, with named arguments."
    CallUnpacked(Number) [0, 2 + n, 1] "callable iterable [dict] -> result: Calls with *iterable, and with **dict if n is 1."
    Return(Unused) [0, 1, 0] "value -> : Ends the frame and gives the value to the caller."

    ReturnGenerator(Unused) [0, 0, 0] "-> : Pauses the new frame, and gives the caller a generator or coroutine that owns it."
    Yield(Unused) [0, 1, 1] "value -> sent: Pauses the frame and gives the value to whoever resumed it."
    YieldFrom(Unused) [0, 1, 1] "iterator -> result: Passes on all that the iterator yields, until it returns."
    GetYieldFromIter(Unused) [0, 1, 1] "iterable -> iterator: Prepares for yield from."
    GetAwaitable(Number) [0, 1, 1] "value -> iterator: Prepares to await a value (0), or the result of __aenter__ (1) or __aexit__ (2)."
    GetAsyncIter(Unused) [0, 1, 1] "iterable -> iterator: Calls aiter()."
    GetAsyncNext(Unused) [1, 0, 1] "iterator -> iterator awaitable: Calls anext() and prepares to await the result."
    EndAsyncFor(Unused) [0, 2, 0] "iterator exception -> : Ends the loop on StopAsyncIteration, and raises anything else again."
    WrapAsyncYield(Unused) [0, 1, 1] "value -> wrapped: Marks a value as yielded by an async generator, not by an await in it."

    SetupHandler(Target) [0, 0, 0] "-> : Until PopHandler, an exception cuts the stack to its present depth, is pushed, and goes to the target, with this handler closed."
    SetupWith(Target) [0, 0, 0] "-> : As SetupHandler, but the top value is cut too."
    PopHandler(Unused) [0, 0, 0] "-> : Closes the innermost open handler."
    EnterExcept(Unused) [0, 1, 2] "exception -> previous exception: Makes this the exception being handled."
    LeaveExcept(Unused) [0, 1, 0] "previous -> : Goes back to the exception that was being handled before."
    MatchException(Unused) [1, 1, 1] "exception classes -> exception bool: Tests an except clause."
    SplitGroup(Unused) [0, 2, 1] "exception classes -> pair: Gives (matched, rest) for except*, each maybe None, and handles the matched part."
    MergeGroup(Unused) [0, 2, 1] "original list -> exception: Combines what the except* clauses raised and left. Gives None for nothing."
    ExitWithException(Unused) [3, 0, 1] "exit previous exception -> exit previous exception result: Calls __exit__ with the exception."
    Raise(Number) [0, n, 0] "[exception [cause]] -> : Runs a raise statement."
    Reraise(Number) [0, 1, 0] "exception -> : Lets an exception travel on, with its traceback as it is. With 1, the frame is back on the line that raised it."

    Length(Unused) [1, 0, 1] "subject -> subject length: Calls len() for a pattern."
    MatchSequence(Unused) [1, 0, 1] "subject -> subject bool: Tests whether a sequence pattern can match."
    MatchMapping(Unused) [1, 0, 1] "subject -> subject bool: Tests whether a mapping pattern can match."
    MatchKeys(Unused) [2, 0, 1] "subject keys -> subject keys values: Gives a tuple of the keys' values, or None."
    MatchClass(Number) [0, 3, 1] "subject class names -> values: Gives a tuple of n positional attributes and the named ones, or None."

    ImportName(Name) [0, 2, 1] "level names -> module: Calls __import__."
    ImportFrom(Name) [1, 0, 1] "module -> module value: Reads a name from a module."
    ImportStar(Unused) [0, 1, 0] "module -> : Binds the module's public names."
    Display(Unused) [0, 1, 0] "value -> : Calls sys.displayhook."

    MakeTypeVar(Number) [0, 1 + (n != 0) as u32, 1] "name [function] -> parameter: Makes a TypeVar. The function gives its bound (1) or constraints (2)."
    MakeParamSpec(Unused) [0, 1, 1] "name -> parameter: Makes a ParamSpec."
    MakeTypeVarTuple(Unused) [0, 1, 1] "name -> parameter: Makes a TypeVarTuple."
    SetTypeDefault(Unused) [1, 1, 0] "parameter function -> parameter: The function gives the parameter's default."
    SetTypeParams(Unused) [1, 1, 0] "function parameters -> function: Sets __type_params__."
    SubscriptGeneric(Unused) [0, 1, 1] "parameters -> base: Makes the Generic[...] base of a generic class."
    MakeTypeAlias(Unused) [0, 3, 1] "name parameters function -> alias: Runs a type statement. Parameters may be None."

    LabUnary(Unary) [0, 1, 1] "value -> result: Applies a sign or ~ under the changed rules."
    LabBinary(Binary) [0, 2, 1] "left right -> result: Applies an operator under the changed rules."
    LabInplace(Binary) [0, 2, 1] "left right -> result: As LabBinary, for an augmented assignment."
    LabCompare(Comparison) [0, 2, 1] "left right -> result: Converts two values and compares them."
    LabTruth(Unused) [0, 1, 1] "value -> bool: Gives False for False and None, and else True."
    LabCopy(Unused) [0, 1, 1] "value -> copy: Copies a container, and those inside it."
    LabLoadDynamic(Name) [0, 0, 1] "-> value: Looks a name up in the callers, then in the globals and the built-ins."
    LabReplaceCaller(Unused) [0, 0, 0] "-> : Takes the place of the caller's frame, if this is a tail call."
}

impl Opcode {
    /// Whether execution can go on to the next instruction.
    pub fn falls_through(self) -> bool {
        !matches!(self, Opcode::Jump | Opcode::Return | Opcode::Raise | Opcode::Reraise)
    }

    /// The change in stack depth on arriving at the target, for an instruction that has one.
    pub fn jump_effect(self) -> i32 {
        match self {
            Opcode::JumpIfFalse | Opcode::JumpIfTrue | Opcode::ForIter => -1,
            Opcode::SetupHandler => 1,
            _ => 0,
        }
    }
}

macro_rules! operators {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $symbol:literal)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant),*];

            pub fn symbol(self) -> &'static str {
                [$($symbol),*][self as usize]
            }
        }
    };
}

operators! {
    /// The argument of `Unary`.
    UnaryOp { Negative "-" Positive "+" Invert "~" }
}

operators! {
    /// The argument of `Binary` and `Inplace`.
    BinaryOp {
        Add "+" Subtract "-" Multiply "*" TrueDivide "/" FloorDivide "//" Remainder "%" Power "**"
        LeftShift "<<" RightShift ">>" And "&" Or "|" Xor "^" MatrixMultiply "@"
    }
}

operators! {
    /// The argument of `Compare`.
    CompareOp { Less "<" LessEqual "<=" Equal "==" NotEqual "!=" Greater ">" GreaterEqual ">=" }
}
