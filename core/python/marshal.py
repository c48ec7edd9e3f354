"""Writes and reads plain values in CPython's marshal format. Code objects have no such form here."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer, Callable
    from typing import Any, BinaryIO

version = 5

_SINGLETONS = {b"N": None, b"T": True, b"F": False, b".": ..., b"S": StopIteration}
_COLLECTIONS: dict[bytes, Any] = {b"(": tuple, b"[": list, b"<": set, b">": frozenset}
_CODES = {kind: code for code, kind in _COLLECTIONS.items()}
_REMEMBERED = 0x80
_DIGIT_BITS = 15
_END_OF_DICT = object()


def _int32(number: int) -> bytes:
    return number.to_bytes(4, "little", signed=True)


def _doubles(*numbers: float) -> bytes:
    from _struct import pack

    return pack(f"<{len(numbers)}d", *numbers)


def _atom(value: Any) -> bytes:
    for code, singleton in _SINGLETONS.items():
        if value is singleton:
            return code
    if type(value) is int:
        if -(2**31) <= value < 2**31:
            return b"i" + _int32(value)
        shifts = range(0, value.bit_length(), _DIGIT_BITS)
        digits = [(abs(value) >> shift & 0x7FFF).to_bytes(2, "little") for shift in shifts]
        return b"l" + _int32(len(digits) if value > 0 else -len(digits)) + b"".join(digits)
    if type(value) is float:
        return b"g" + _doubles(value)
    if type(value) is complex:
        return b"y" + _doubles(value.real, value.imag)
    if type(value) is str:
        data = value.encode("utf-8", "surrogatepass")
        return b"u" + _int32(len(data)) + data
    try:
        data = bytes(memoryview(value))
    except TypeError:
        raise ValueError("unmarshallable object") from None
    return b"s" + _int32(len(data)) + data


def _write(value: Any, output: bytearray, seen: dict[int, int]) -> None:
    kind: Any = value.__class__
    if kind not in _CODES and kind not in (dict, slice):
        output += _atom(value)
        return
    if id(value) in seen:
        output += b"r" + _int32(seen[id(value)])
        return
    seen[id(value)] = len(seen)
    if kind is dict:
        head, items = b"{", [part for pair in value.items() for part in pair]
    elif kind is slice:
        head, items = b":", [value.start, value.stop, value.step]
    else:
        head, items = _CODES[kind] + _int32(len(value)), value
    output += bytes([head[0] | _REMEMBERED]) + head[1:]
    for item in items:
        _write(item, output, seen)
    if kind is dict:
        output += b"0"


class _Reader:
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self.read = read
        self.remembered: list[object] = []

    def take(self, size: int) -> bytes:
        if size < 0:
            raise ValueError("bad marshal data (size out of range)")
        data = self.read(size)
        if len(data) < size:
            raise EOFError("marshal data too short")
        return data

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little", signed=size == 4)

    def double(self) -> float:
        from _struct import unpack

        return unpack("<d", self.take(8))[0]

    def value(self) -> Any:
        first = self.read(1)
        if not first:
            raise EOFError("EOF read where object expected")
        code, index = bytes([first[0] & ~_REMEMBERED]), len(self.remembered)
        # A list or a dictionary exists before its items, which may refer to it.
        made: Any = [] if code == b"[" else {} if code == b"{" else None
        if first[0] & _REMEMBERED:
            self.remembered.append(made)
        made = self.content(code, made)
        if first[0] & _REMEMBERED:
            self.remembered[index] = made
        return made

    def content(self, code: bytes, made: Any) -> Any:
        match code:
            case b"0":
                return _END_OF_DICT
            case b"i":
                return self.number()
            case b"l":
                size = self.number()
                digits = (self.number(2) << _DIGIT_BITS * place for place in range(abs(size)))
                return sum(digits) * (-1 if size < 0 else 1)
            case b"g":
                return self.double()
            case b"y":
                return complex(self.double(), self.double())
            case b"s":
                return self.take(self.number())
            case b"u" | b"t" | b"a" | b"A" | b"z" | b"Z":
                size = self.number(1 if code in b"zZ" else 4)
                return self.take(size).decode("utf-8", "surrogatepass")
            case b"[":
                made += [self.value() for _ in range(self.number())]
                return made
            case b"(" | b")" | b"<" | b">":
                items = [self.value() for _ in range(self.number(1 if code == b")" else 4))]
                return _COLLECTIONS.get(code, tuple)(items)
            case b"{":
                while (key := self.value()) is not _END_OF_DICT:
                    made[key] = self.value()
                return made
            case b":":
                return slice(self.value(), self.value(), self.value())
            case b"r":
                if not 0 <= (index := self.number()) < len(self.remembered):
                    raise ValueError("bad marshal data (invalid reference)")
                return self.remembered[index]
            case _ if code in _SINGLETONS:
                return _SINGLETONS[code]
            case _:
                raise ValueError("bad marshal data (unknown type code)")


def dumps(value: object, version: int = version, /, *, allow_code: bool = True) -> bytes:
    """Returns the bytes that stand for a value."""
    output = bytearray()
    _write(value, output, {})
    return bytes(output)


def dump(value: object, file: BinaryIO, version: int = version, /, *, allow_code: bool = True) -> int:
    """Writes a value to a binary file."""
    return file.write(dumps(value))


def load(file: BinaryIO, /, *, allow_code: bool = True) -> Any:
    """Reads one value from a binary file."""
    value = _Reader(file.read).value()
    if value is _END_OF_DICT:
        raise TypeError("NULL object in marshal data for object")
    return value


def loads(data: Buffer, /, *, allow_code: bool = True) -> Any:
    """Returns the first value in some bytes."""
    from _io import BytesIO

    return load(BytesIO(data))
