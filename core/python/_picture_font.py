"""The letters of `picture`, scaled from one bitmap of Noto Sans Mono."""

from _scene import native

# How far a letter advances, and the place and darkness of each of its pixels.
type Glyph = tuple[int, list[tuple[int, int, float]]]

_HEIGHT = 32
_lines: list[str] = native.table("picture_font").decode().split("\n")
_bitmaps = {line[0]: line[1:] for line in _lines if line}
_scaled: dict[tuple[str, int], Glyph] = {}


def _shares(count: int, among: int) -> list[list[tuple[int, float]]]:
    """For each of `count` new pixels in a row, the old ones that it is mixed from, and how much."""
    step = among / count
    reach = max(step, 1)
    mixtures: list[list[tuple[int, float]]] = []
    for new in range(count):
        middle = (new + 0.5) * step - 0.5
        overlaps = [(old, min((reach + 1) / 2 - abs(old - middle), 1)) for old in range(among)]
        mixtures.append([(old, overlap / reach) for old, overlap in overlaps if overlap > 0])
    return mixtures


def _scale(character: str, size: int) -> Glyph:
    inks = [int(digit, 16) / 15 for digit in _bitmaps.get(character) or _bitmaps["?"]]
    width = len(inks) // _HEIGHT
    advance = max(round(width * size / _HEIGHT), 1)
    columns = _shares(advance, width)
    marks: list[tuple[int, int, float]] = []
    for y, rows in enumerate(_shares(size, _HEIGHT)):
        row = [sum(inks[old * width + x] * share for old, share in rows) for x in range(width)]
        for x, mixture in enumerate(columns):
            if (ink := sum(row[old] * share for old, share in mixture)) > 0.02:
                marks.append((x, y, min(ink, 1)))
    return advance, marks


def glyph(character: str, size: int) -> Glyph:
    if (character, size) not in _scaled:
        _scaled[character, size] = _scale(character, size)
    return _scaled[character, size]
