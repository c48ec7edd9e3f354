"""The opcodes of Vivarium's stack bytecode, which are not CPython's."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "cmp_op", "stack_effect", "opname", "opmap", "hasarg", "hasconst", "hasname", "hasjump",
    "hasjrel", "hasjabs", "hasfree", "haslocal", "hasexc", "hascompare",
]

_compiler: Any = __import__("_compiler")
_table: list[tuple[str, int]] = _compiler.opcodes()

# The kinds of argument, in the compiler's order.
_UNUSED, _NUMBER, _CONSTANT, _NAME, _VARIABLE, _TARGET, _UNARY, _BINARY, _COMPARISON = range(9)


def _shout(name: str) -> str:
    return "".join(f"_{letter}" if letter.isupper() else letter for letter in name)[1:].upper()


def _taking(kind: int) -> list[int]:
    return [number for number, (_, taken) in enumerate(_table) if taken == kind]


opmap = {_shout(name): number for number, (name, _) in enumerate(_table)}
opname = [*opmap, *(f"<{number}>" for number in range(len(opmap), 256))]
cmp_op = ("<", "<=", "==", "!=", ">", ">=")

hasarg = [number for number, (_, kind) in enumerate(_table) if kind != _UNUSED]
hasconst = _taking(_CONSTANT)
hasname = _taking(_NAME)
hasjump = hasjabs = _taking(_TARGET)
hasjrel: list[int] = []
hasexc = [opmap["SETUP_HANDLER"], opmap["SETUP_WITH"]]
haslocal = [number for number in _taking(_VARIABLE) if opname[number].endswith("_LOCAL")]
hasfree = [number for number in _taking(_VARIABLE) if number not in haslocal]
hascompare = _taking(_COMPARISON)


def stack_effect(opcode: int, oparg: int | None = None, /, *, jump: bool | None = None) -> int:
    """Returns the change in the stack's depth, or the larger one if it may or may not jump."""
    onward, jumping = _compiler.stack_effects(opcode, oparg or 0)
    if opcode not in hasjump or jump is False:
        return onward
    return jumping if jump else max(onward, jumping)
