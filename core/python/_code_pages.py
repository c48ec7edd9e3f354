"""The double-byte Windows code pages, made from the web's tables for them."""

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Buffer
    from typing import Any

_imp: Any = __import__("_imp")

# A table has a character, or a space, for each pair of these.
_LEADS, _TRAILS = range(0x81, 0xFF), range(0x40, 0xFF)
_ILLEGAL = "illegal multibyte sequence"

# How each code page differs from the web's: the codes that it lacks, its own codes,
# and the characters that it writes in a way that its table does not tell.
_LACKED = {
    "cp932": "",
    "cp949": "",
    "cp950": "8140-A0FE A3C0-A3E0 C6A1-C8FE FA40-FEFE",
    "gbk": "A2E3 A3A0 A6D9-A6DF A6EC-A6ED A6F3 A8BC A8BF A989-A995 FE50-FEA0",
}
_ADDED = {
    "cp932": {0x80: "\x80", 0xA0: "\uf8f0", 0xFD: "\uf8f1", 0xFE: "\uf8f2", 0xFF: "\uf8f3"}
    | {byte: chr(byte - 0xA1 + 0xFF61) for byte in range(0xA1, 0xE0)},
    "cp950": {0xF9FE: "\u2593"},
}
_WRITTEN = {
    "cp932": "¢8191 £8192 ¬81CA ‖8161 −817C 〜8160",
    "cp950": "十A451 卅A4CA ¢A246 £A247 ¥A244 •A145 ‾A1C2 ∼A1E3 ☉A1F3 ♁A1F2 ､A14E",
}


def _characters(name: str) -> dict[int, str]:
    codes = (lead << 8 | trail for lead in _LEADS for trail in _TRAILS)
    table: dict[int, str] = {
        code: it
        for code, it in zip(codes, _imp._table(name), strict=True)
        # Only cp932 has private-use characters.
        if it != " " and (name == "cp932" or not "\ue000" <= it <= "\uf8ff")
    }
    for span in _LACKED[name].split():
        for code in range(int(span[:4], 16), int(span[-4:], 16) + 1):
            table.pop(code, None)
    return {byte: chr(byte) for byte in range(0x80)} | table | _ADDED.get(name, {})


def _recover(error: UnicodeEncodeError | UnicodeDecodeError, errors: str | None) -> tuple[Any, int]:
    replacement, position = codecs.lookup_error(errors or "strict")(error)
    position += len(error.object) if position < 0 else 0
    if not 0 <= position <= len(error.object):
        raise IndexError(f"position {position} from error handler out of bounds")
    return replacement, position


class CodePage:
    def __init__(self, name: str) -> None:
        self._name = name
        self._characters = _characters(name)
        # A character with several codes is written with its first.
        self._codes = {it: code for code, it in sorted(self._characters.items(), reverse=True)}
        self._codes |= {it[0]: int(it[1:], 16) for it in _WRITTEN.get(name, "").split()}

    def encode(self, input: str, errors: str | None = None) -> tuple[bytes, int]:
        output, at = bytearray(), 0
        while at < len(input):
            if (code := self._codes.get(input[at])) is not None:
                output += code.to_bytes(1 + (code > 0xFF))
                at += 1
                continue
            part, at = _recover(UnicodeEncodeError(self._name, input, at, at + 1, _ILLEGAL), errors)
            output += self.encode(part)[0] if isinstance(part, str) else part
        return bytes(output), at

    def decode(self, input: Buffer, errors: str | None = None, final: bool = True) -> tuple[str, int]:
        data, at, find = bytes(memoryview(input)), 0, self._characters.get
        parts: list[str] = []
        while at < len(data):
            is_last = at + 1 == len(data)
            if part := find(data[at]):
                at += 1
            elif is_last and not final:
                break
            elif not is_last and (part := find(data[at] << 8 | data[at + 1])):
                at += 2
            else:
                reason = "incomplete multibyte sequence" if is_last else _ILLEGAL
                part, at = _recover(UnicodeDecodeError(self._name, data, at, at + 1, reason), errors)
            parts.append(part)
        return "".join(parts), at


def getcodec(name: str) -> CodePage:
    if name not in _LACKED:
        # `encodings` then says that the encoding is unknown.
        raise ImportError(f"the codec {name} is not available in Vivarium")
    return CodePage(name)
