"""What the Unicode database says of each character."""

from _bisect import bisect_right as _bisect_right

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_tables: Any = __import__("_unicodedata")
_REQUIRED: Any = object()

# The fields of a line in the table, after the code point at which it starts to hold.
_CATEGORY, _DIRECTION, _WIDTH, _MIRRORED, _CLASS, _DECIMAL, _DIGIT, _NUMERIC = range(1, 9)
_DECOMPOSITION = 9

# A Hangul syllable is a lead, a vowel and perhaps a tail, and is numbered by them.
_SYLLABLES, _LEADS, _VOWELS = range(0xAC00, 0xD7A4), range(0x1100, 0x1113), range(0x1161, 0x1176)
_TAILS = range(0x11A7, 0x11C3)


def _check(character: object, function: str, argument: str = "argument") -> None:
    problem = f"{argument} must be a unicode character, not"
    if not isinstance(character, str):
        raise TypeError(f"{function}() {problem} {type(character).__name__}")
    if len(character) != 1:
        raise TypeError(f"{function}(): {problem} a string of length {len(character)}")


def _or_default(found: Any, default: Any, message: str) -> Any:
    if found is None and default is _REQUIRED:
        raise ValueError(message)
    return default if found is None else found


class UCD:
    """One version of the database."""

    def __init__(self, version: str) -> None:
        self.unidata_version = version
        self._lines: list[str] = []
        self._known: dict[str, list[str]] = {}
        self._composites: dict[str, str] = {}

    def _fields(self, character: str) -> list[str]:
        if fields := self._known.get(character):
            return fields
        if not self._lines:
            self._lines = _tables.properties(self.unidata_version != "3.2.0").splitlines()
        if len(self._known) > 4096:
            self._known.clear()
        line = self._lines[_bisect_right(self._lines, f"{ord(character):06X}~") - 1]
        return self._known.setdefault(character, line.split(";"))

    def _field(self, character: str, field: int, function: str) -> str:
        _check(character, function)
        return self._fields(character)[field]

    def _number(self, character: str, field: int, function: str) -> Any:
        _check(character, function, "argument 1")
        text = self._fields(character)[field]
        return (float if field == _NUMERIC else int)(text) if text else None

    def category(self, chr: str, /) -> str:
        """Return the general category, such as 'Lu'."""
        return self._field(chr, _CATEGORY, "category")

    def bidirectional(self, chr: str, /) -> str:
        """Return the bidirectional class, or ''."""
        return self._field(chr, _DIRECTION, "bidirectional")

    def east_asian_width(self, chr: str, /) -> str:
        """Return the width class, such as 'W'."""
        return self._field(chr, _WIDTH, "east_asian_width")

    def mirrored(self, chr: str, /) -> int:
        """Return 1 if the character is mirrored in right-to-left text, or else 0."""
        return int(self._field(chr, _MIRRORED, "mirrored"))

    def combining(self, chr: str, /) -> int:
        """Return the canonical combining class, or 0."""
        return int(self._field(chr, _CLASS, "combining"))

    def decomposition(self, chr: str, /) -> str:
        """Return the code points that the character decomposes to, or ''."""
        mapping = self._field(chr, _DECOMPOSITION, "decomposition")
        if ord(chr) in _SYLLABLES:
            return " ".join(f"{ord(part):04X}" for part in self.normalize("NFD", chr))
        return mapping

    def decimal(self, chr: str, default: Any = _REQUIRED, /) -> Any:
        """Return the value of a decimal digit."""
        return _or_default(self._number(chr, _DECIMAL, "decimal"), default, "not a decimal")

    def digit(self, chr: str, default: Any = _REQUIRED, /) -> Any:
        """Return the value of any digit."""
        return _or_default(self._number(chr, _DIGIT, "digit"), default, "not a digit")

    def numeric(self, chr: str, default: Any = _REQUIRED, /) -> Any:
        """Return the value of any numeric character, as a float."""
        value = self._number(chr, _NUMERIC, "numeric")
        return _or_default(value, default, "not a numeric character")

    def name(self, chr: str, default: Any = _REQUIRED, /) -> Any:
        """Return the character's name."""
        _check(chr, "name", "argument 1")
        return _or_default(_tables.name(ord(chr)), default, "no such name")

    def lookup(self, name: str, /) -> str:
        """Return the character that has this name."""
        if (code_point := _tables.lookup(name)) is None:
            raise KeyError(f"undefined character name '{name}'")
        return chr(code_point)

    def _decompose(self, character: str, is_loose: bool, out: list[tuple[int, str]]) -> None:
        """Add the character's parts, each with its combining class, in canonical order."""
        if ord(character) in _SYLLABLES:
            head, tail = divmod(ord(character) - _SYLLABLES[0], len(_TAILS))
            lead, vowel = divmod(head, len(_VOWELS))
            parts = _LEADS[lead], _VOWELS[vowel], _TAILS[tail]
            out += [(0, chr(part)) for part in parts if part != _TAILS[0]]
            return
        fields = self._fields(character)
        tag, _, mapping = fields[_DECOMPOSITION].rpartition(">")
        if mapping and (is_loose or not tag):
            for part in mapping.split():
                self._decompose(chr(int(part, 16)), is_loose, out)
            return
        rank, place = int(fields[_CLASS]), len(out)
        while rank and place and out[place - 1][0] > rank:
            place -= 1
        out.insert(place, (rank, character))

    def _composite(self, first: str, second: str) -> str | None:
        head, last = ord(first), ord(second)
        if head in _LEADS and last in _VOWELS:
            syllable = _LEADS.index(head) * len(_VOWELS) + _VOWELS.index(last)
            return chr(_SYLLABLES[syllable * len(_TAILS)])
        if head in _SYLLABLES[:: len(_TAILS)] and last in _TAILS[1:]:
            return chr(head + _TAILS.index(last))
        if not self._composites:
            for fields in (line.split(";") for line in self._lines if line.endswith("+")):
                pair = "".join(chr(int(part, 16)) for part in fields[_DECOMPOSITION].split())
                self._composites[pair] = chr(int(fields[0], 16))
        return self._composites.get(first + second)

    def _compose(self, parts: list[tuple[int, str]]) -> str:
        out: list[str] = []
        starter, last_rank = None, -1
        for rank, character in parts:
            if starter is not None and last_rank < rank and character >= "\u0300":
                if composite := self._composite(out[starter], character):
                    out[starter] = composite
                    continue
            starter, last_rank = (starter, rank) if rank else (len(out), -1)
            out.append(character)
        return "".join(out)

    def normalize(self, form: Any, unistr: Any, /) -> str:
        """Return the text in the normal form 'NFC', 'NFKC', 'NFD' or 'NFKD'."""
        for position, argument in enumerate((form, unistr), 1):
            if not isinstance(argument, str):
                found = type(argument).__name__
                raise TypeError(f"normalize() argument {position} must be str, not {found}")
        if unistr and form not in ("NFC", "NFKC", "NFD", "NFKD"):
            raise ValueError("invalid normalization form")
        if unistr.isascii():
            return unistr
        parts: list[tuple[int, str]] = []
        for character in unistr:
            self._decompose(character, "K" in form, parts)
        return self._compose(parts) if "C" in form else "".join([part for _, part in parts])

    def is_normalized(self, form: str, unistr: str, /) -> bool:
        """Return whether the text is in this normal form."""
        return self.normalize(form, unistr) == unistr


unidata_version = "16.0.0"
ucd_3_2_0 = UCD("3.2.0")
_current = UCD(unidata_version)
globals().update({name: getattr(_current, name) for name in vars(UCD) if name[0] != "_"})
