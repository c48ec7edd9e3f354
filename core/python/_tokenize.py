"""The compiler's tokens in the form that `tokenize` gives them, with comments and blank lines."""

import token
from collections.abc import Callable, Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    type Place = tuple[int, int]
    type Token = tuple[int, str, Place, Place, str]

_compiler: Any = __import__("_compiler")

# In the compiler's order. It has one kind of middle and end for f-strings and t-strings.
_KINDS = (
    *(token.NAME, token.NUMBER, token.STRING, token.STRING),
    *(token.FSTRING_START, token.TSTRING_START, token.FSTRING_MIDDLE, token.FSTRING_END),
    *(token.OP, token.NEWLINE, token.INDENT, token.DEDENT, token.ENDMARKER),
)
_CLOSING = (token.DEDENT, token.ENDMARKER)
_IN_TEMPLATE = {token.FSTRING_MIDDLE: token.TSTRING_MIDDLE, token.FSTRING_END: token.TSTRING_END}


def _read_lines(readline: Callable[[], Any], encoding: str | None) -> list[str]:
    lines: list[str] = []
    for line in iter(readline, "" if encoding is None else b""):
        if not isinstance(line, str if encoding is None else bytes):
            wanted = "string" if encoding is None else "bytes"
            raise TypeError(f"readline() returned a non-{wanted} object")
        lines.append(line if isinstance(line, str) else line.decode(encoding or "", "replace"))
    # A call may give several lines, or one without its end.
    parts = [part for line in lines for part in _split_lines(line)]
    return [line if line[-1] == "\n" else line + "\n" for line in parts[:-1]] + parts[-1:]


def _split_lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + [rest] * bool(rest)


class _Layout:
    """Turns the compiler's positions into text, and finds what lies between its tokens."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = ["", *lines, ""]
        self.reached: Place = (1, 0)

    def place(self, row: int, byte: int) -> Place:
        line = self.lines[row]
        return row, byte if line.isascii() else len(line.encode()[:byte].decode(errors="replace"))

    def token(self, kind: int, start: Place, end: Place) -> Token:
        lines = "".join(self.lines[start[0] : end[0] + 1])
        self.reached = end
        return kind, lines[start[1] : len(lines) - len(self.lines[end[0]]) + end[1]], start, end, lines

    def line_end(self, kind: int, row: int) -> Token:
        line = self.lines[row]
        column = len(line.removesuffix("\n").removesuffix("\r"))
        self.reached = row + 1, 0
        return kind, line[column:], (row, column), (row, max(len(line), column + 1)), line

    def gap(self, end: Place) -> Iterator[Token]:
        """The comments and line breaks up to a place."""
        while self.reached < end:
            row, column = self.reached
            line = self.lines[row]
            text = line[column : end[1] if row == end[0] else None].rstrip("\r\n")
            if "#" in text:
                comment = (row, column + text.index("#")), (row, column + len(text))
                yield self.token(token.COMMENT, *comment)
            if row == end[0]:
                return
            if line and ("#" in text or not text.endswith("\\")):
                yield self.line_end(token.NL, row)
            self.reached = row + 1, 0

    def literal_text(self, kind: int, start: Place, end: Place, is_raw: bool) -> Iterator[Token]:
        """A named escape ends a token. So does a doubled brace, of which it holds the first."""
        text = self.token(kind, start, end)[1]
        (row, column), index = start, 0
        while index < len(text):
            size = 1
            if not is_raw and text.startswith("\\N{", index):
                size = max(text.find("}", index) + 1 - index, 1)
                yield self.token(kind, start, (row, column + size))
                start = row, column + size
            elif text.startswith("\\\\", index):
                size = 2
            elif text[index] in "{}":
                yield self.token(kind, start, (row, column + 1))
                start, size = (row, column + 2), 2
            row, column = (row + 1, 0) if text[index] == "\n" else (row, column + size)
            index += size
        if start < end:
            yield self.token(kind, start, end)
        self.reached = end


def _follow(nesting: list[str], operator: str) -> str | None:
    """Notes what an operator in a string opens or closes, and returns what it closed."""
    if operator in ("(", "[", "{"):
        nesting.append("field" if nesting[-1] in ("text", "spec") else "bracket")
    elif operator == ":" and nesting[-1] == "field":
        nesting[-1] = "spec"
    elif operator in (")", "]", "}") and nesting[-1] != "text":
        return nesting.pop()
    return None


def _tokens(readline: Callable[[], Any], encoding: str | None, has_extras: bool) -> Iterator[Token]:
    lines = _read_lines(readline, encoding)
    source = "".join(lines).replace("\r\n", "\n").replace("\r", "\f")
    scanned, error = _compiler.tokenize(source, has_extras)
    layout = _Layout(lines)
    prefixes: list[str] = []
    # What is open inside strings: "text", a "field", its "spec", or a "bracket" in a field.
    nesting: list[str] = []
    previous = token.NEWLINE
    past_end = len(lines) + 1, 0
    closing = len(scanned)
    while error is None and closing and _KINDS[scanned[closing - 1][0]] in _CLOSING:
        closing -= 1
    for index, (code, row, byte, end_row, end_byte) in enumerate(scanned):
        kind = _KINDS[int(code)]
        start, end = layout.place(row, byte), layout.place(end_row, end_byte)
        if index >= closing:
            start = end = past_end
        if has_extras:
            yield from layout.gap(end if kind == token.NEWLINE else start)
        if kind == token.NEWLINE:
            _, text, start, end, line = layout.line_end(kind, row)
            yield (kind, text, start, end, line) if has_extras else (kind, "", start, start, line)
        elif kind == token.INDENT:
            yield layout.token(kind, (row, 0), end)
        elif kind in _IN_TEMPLATE:
            prefix = prefixes[-1]
            if kind == token.FSTRING_END:
                del prefixes[-1], nesting[-1]
            kind = _IN_TEMPLATE[kind] if "t" in prefix else kind
            yield from layout.literal_text(kind, start, end, "r" in prefix)
        else:
            found = layout.token(kind, start, end)
            if kind in (token.FSTRING_START, token.TSTRING_START):
                prefixes.append(found[1].lower())
                nesting.append("text")
            elif kind == token.OP and nesting:
                if _follow(nesting, found[1]) == "spec" and previous == token.OP:
                    middle = token.TSTRING_MIDDLE if "t" in prefixes[-1] else token.FSTRING_MIDDLE
                    yield middle, "", start, start, found[4]
            if kind == token.OP and not has_extras:
                found = (token.EXACT_TOKEN_TYPES.get(found[1], kind), *found[1:])
            yield found
        previous = kind
    if error is not None:
        if error.msg.endswith("was never closed") or error.msg.startswith("unexpected EOF"):
            yield from layout.gap(past_end) if has_extras else ()
            error.msg = "unexpected EOF in multi-line statement"
        raise error


def TokenizerIter(
    readline: Callable[[], Any], /, *, extra_tokens: bool, encoding: str | None = None
) -> Iterator[Token]:
    return _tokens(readline, encoding, extra_tokens)
