"""Shows Vivarium's stack bytecode. Each instruction takes up two units of offset."""

import sys
from collections import namedtuple
from opcode import (
    cmp_op,
    hasarg,
    hascompare,
    hasconst,
    hasexc,
    hasfree,
    hasjabs,
    hasjrel,
    hasjump,
    haslocal,
    hasname,
    opmap,
    opname,
    stack_effect,
)
from types import CodeType, FunctionType, MethodType, TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Self, TextIO

__all__ = [
    "code_info", "dis", "disassemble", "distb", "disco", "findlinestarts", "findlabels",
    "show_code", "get_instructions", "Instruction", "Bytecode",
    "cmp_op", "stack_effect", "opname", "opmap", "hasarg", "hasconst", "hasname", "hasjump",
    "hasjrel", "hasjabs", "hasfree", "haslocal", "hasexc", "hascompare",
]

COMPILER_FLAG_NAMES = {
    0x1: "OPTIMIZED",
    0x2: "NEWLOCALS",
    0x4: "VARARGS",
    0x8: "VARKEYWORDS",
    0x10: "NESTED",
    0x20: "GENERATOR",
    0x40: "NOFREE",
    0x80: "COROUTINE",
    0x100: "ITERABLE_COROUTINE",
    0x200: "ASYNC_GENERATOR",
    0x4000000: "HAS_DOCSTRING",
    0x8000000: "METHOD",
}

_compiler: Any = __import__("_compiler")
_record: Any = namedtuple
_WITH_CODE = (MethodType, FunctionType, CodeType, classmethod, staticmethod, type)

Positions = _record("Positions", "lineno end_lineno col_offset end_col_offset", defaults=[None] * 4)
_Fields = _record(
    "_Instruction",
    "opname opcode arg argval argrepr offset start_offset starts_line line_number "
    "label positions cache_info",
    defaults=[None] * 3,
)


class Instruction(_Fields):
    """One instruction, with what its argument stands for and where it came from."""

    @property
    def oparg(self) -> int | None:
        return self.arg

    @property
    def baseopcode(self) -> int:
        return self.opcode

    @property
    def baseopname(self) -> str:
        return self.opname

    @property
    def end_offset(self) -> int:
        return self.offset + 2

    cache_offset = end_offset

    @property
    def jump_target(self) -> int | None:
        return self.argval if self.opcode in hasjump else None

    @property
    def is_jump_target(self) -> bool:
        return self.label is not None

    def __str__(self) -> str:
        label = "" if self.label is None else f"L{self.label}:"
        return f"{label:>4}     {_operation(self)}\n"


def _operation(instruction: Instruction) -> str:
    if instruction.arg is None:
        return instruction.opname
    meaning = f" ({instruction.argrepr})" if instruction.argrepr else ""
    return f"{instruction.opname:<20} {instruction.arg:>5}{meaning}"


def _code_of(thing: Any) -> CodeType:
    thing = getattr(thing, "__func__", thing)
    for attribute in ("__code__", "gi_code", "ag_code", "cr_code"):
        thing = getattr(thing, attribute, thing)
    if isinstance(thing, str):
        try:
            return compile(thing, "<dis>", "eval")
        except SyntaxError:
            pass
        return compile(thing, "<dis>", "exec")
    if not isinstance(thing, CodeType):
        raise TypeError(f"don't know how to disassemble {type(thing).__name__} objects")
    return thing


def _meaning(code: Any, opcode: int, arg: int, labels: dict[int, int]) -> tuple[object, str]:
    if opcode in hasconst:
        return code.co_consts[arg], repr(code.co_consts[arg])
    if opcode in hasjump:
        return 2 * arg, f"to L{labels[2 * arg]}"
    if opcode in hasname:
        return code.co_names[arg], code.co_names[arg]
    if opcode in haslocal or opcode in hasfree:
        return code._varname_from_oparg(arg), code._varname_from_oparg(arg)
    return arg if opcode in hasarg else None, ""


def get_instructions(
    x: object, *, first_line: int | None = None, show_caches: bool = False, adaptive: bool = False
) -> Iterator[Instruction]:
    """Iterates over the instructions of a function, a generator, code or source."""
    code = _code_of(x)
    shift = 0 if first_line is None else first_line - code.co_firstlineno
    rows = list(zip(code.co_code[::2], _compiler.arguments(code), code.co_positions(), strict=True))
    targets = sorted({2 * arg for opcode, (arg, _), _ in rows if opcode in hasjump})
    labels = {offset: number for number, offset in enumerate(targets, 1)}
    starts = dict(findlinestarts(code))
    found: list[Instruction] = []
    for index, (opcode, (arg, symbol), position) in enumerate(rows):
        offset, line = 2 * index, position[0] and position[0] + shift
        value, text = _meaning(code, opcode, arg, labels)
        argument = arg if opcode in hasarg else None
        meaning = symbol if opcode in hascompare else value, symbol or text
        place = offset, offset, offset in starts, line, labels.get(offset), Positions(*position)
        found.append(Instruction(opname[opcode], opcode, argument, *meaning, *place))
    return iter(found)


def findlinestarts(code: CodeType) -> Iterator[tuple[int, int | None]]:
    """Iterates over the offset and number of each start of a line."""
    return ((start, line) for start, _, line in code.co_lines())


def findlabels(code: bytes | CodeType) -> list[int]:
    """Lists the offsets that are jumped to. `co_code` is enough for up to 256 instructions."""
    if isinstance(code, CodeType):
        return [it.offset for it in get_instructions(code) if it.is_jump_target]
    if len(code) > 2 * 256:
        raise ValueError("co_code cannot hold the targets of code this long: pass the code object")
    pairs = zip(code[::2], code[1::2], strict=True)
    return list(dict.fromkeys(2 * arg for opcode, arg in pairs if opcode in hasjump))


class Bytecode:
    """The instructions of a piece of code, to iterate over or to show."""

    def __init__(
        self,
        x: object,
        *,
        first_line: int | None = None,
        current_offset: int | None = None,
        show_caches: bool = False,
        adaptive: bool = False,
        show_offsets: bool = False,
        show_positions: bool = False,
    ) -> None:
        self.codeobj = _code_of(x)
        self.first_line = self.codeobj.co_firstlineno if first_line is None else first_line
        self.current_offset = current_offset
        self.show_offsets, self.show_positions = show_offsets, show_positions
        self.exception_entries: list[object] = []
        self._original_object = x

    def __iter__(self) -> Iterator[Instruction]:
        return get_instructions(self.codeobj, first_line=self.first_line)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._original_object!r})"

    @classmethod
    def from_traceback(cls, tb: TracebackType, **options: Any) -> Self:
        """The code in which a traceback ends, with the failing instruction marked."""
        while tb.tb_next:
            tb = tb.tb_next
        return cls(tb.tb_frame.f_code, current_offset=tb.tb_lasti, **options)

    def info(self) -> str:
        return code_info(self.codeobj)

    def _source_of(self, instruction: Instruction) -> str:
        if not self.show_positions and not instruction.starts_line:
            return ""
        if instruction.line_number is None:
            return "--"
        if self.show_positions:
            return "{0}:{2}-{1}:{3}".format(*instruction.positions)
        return str(instruction.line_number)

    def dis(self) -> str:
        """Returns a row of text for each instruction."""
        instructions = list(self)
        width = max([3, *(len(self._source_of(it)) for it in instructions)])
        label_width = 4 + len(str(sum(it.is_jump_target for it in instructions)))
        rows: list[str] = []
        for it in instructions:
            label = f"L{it.label}:" if it.is_jump_target else ""
            offset = f" {it.offset:>4}  " if self.show_offsets else ""
            mark = "-->" if it.offset == self.current_offset else "   "
            gap = "\n" if it.starts_line and it.offset else ""
            start = f"{gap}{self._source_of(it):>{width}} {label:>{label_width}}{offset}"
            rows.append(f"{start} {mark} {_operation(it)}\n")
        return "".join(rows)


def disassemble(co: object, lasti: int = -1, *, file: TextIO | None = None, **options: Any) -> None:
    """Prints one piece of code, without the code inside it."""
    print(Bytecode(co, current_offset=lasti, **options).dis(), end="", file=file)


disco = disassemble


def distb(tb: TracebackType | None = None, *, file: TextIO | None = None, **options: Any) -> None:
    """Prints the code in which a traceback ends: by default, that of the last uncaught error."""
    tb = tb or getattr(getattr(sys, "last_exc", None), "__traceback__", None)
    if tb is None:
        raise RuntimeError("no last traceback to disassemble")
    print(Bytecode.from_traceback(tb, **options).dis(), end="", file=file)


def dis(
    x: Any = None, *, file: TextIO | None = None, depth: int | None = None, **options: Any
) -> None:
    """Prints the instructions of a function, a class, a module, a generator, code or source."""
    if x is None:
        return distb(file=file, **options)
    x = getattr(x, "__func__", x)
    if hasattr(x, "__dict__") and not hasattr(x, "__code__"):
        members: dict[str, object] = dict(x.__dict__)
        for name in sorted(members):
            if issubclass(type(members[name]), _WITH_CODE):
                print(f"Disassembly of {name}:", file=file)
                dis(members[name], file=file, depth=depth, **options)
                print(file=file)
        return
    code = _code_of(x)
    disassemble(code, file=file, **options)
    for inner in code.co_consts if depth is None or depth > 0 else ():
        if isinstance(inner, CodeType):
            print(f"\nDisassembly of {inner!r}:", file=file)
            dis(inner, file=file, depth=depth and depth - 1, **options)


def pretty_flags(flags: int) -> str:
    bits = [1 << shift for shift in range(flags.bit_length()) if flags >> shift & 1]
    return ", ".join(COMPILER_FLAG_NAMES.get(bit, hex(bit)) for bit in bits) or "0x0"


def code_info(x: object) -> str:
    """Describes the parameters, constants and names of a piece of code."""
    code = _code_of(x)
    rows = [
        f"Name:              {code.co_name}",
        f"Filename:          {code.co_filename}",
        f"Argument count:    {code.co_argcount}",
        f"Positional-only arguments: {code.co_posonlyargcount}",
        f"Kw-only arguments: {code.co_kwonlyargcount}",
        f"Number of locals:  {code.co_nlocals}",
        f"Stack size:        {code.co_stacksize}",
        f"Flags:             {pretty_flags(code.co_flags)}",
    ]
    tables = {
        "Constants": tuple(map(repr, code.co_consts)),
        "Names": code.co_names,
        "Variable names": code.co_varnames,
        "Free variables": code.co_freevars,
        "Cell variables": code.co_cellvars,
    }
    for title, entries in tables.items():
        if entries:
            rows += [f"{title}:", *(f"{index:4}: {entry}" for index, entry in enumerate(entries))]
    return "\n".join(rows)


def show_code(co: object, *, file: TextIO | None = None) -> None:
    """Prints what `code_info` returns."""
    print(code_info(co), file=file)
