"""The turtle's drawing as Encapsulated PostScript, for `save`. Images are left out."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    type Box = tuple[float, float, float, float]


def _paint(color: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(color[1:])) + " setrgbcolor"


def _text(item: dict[str, Any], bounds: Box) -> Iterator[str]:
    size = item["font"]["size"]
    yield f"{_paint(item['fill'])} /Helvetica findfont {size:.2f} scalefont setfont"
    for row, line in enumerate(item["text"].split("\n")):
        baseline = bounds[1] + size * (1.2 * row + 0.95)
        yield f"{bounds[0]:.2f} {-baseline:.2f} moveto <{line.encode('ascii', 'replace').hex()}> show"


def _shape(item: dict[str, Any], bounds: Box) -> Iterator[str]:
    kind, points = item["kind"], item["points"]
    left, top, right, bottom = bounds
    if kind == "rectangle":
        points = [left, top, right, top, right, bottom, left, bottom]
    yield "newpath"
    if kind == "oval":
        yield f"matrix currentmatrix {(left + right) / 2} {-(top + bottom) / 2} translate"
        yield f"{(right - left) / 2 or 1} {(bottom - top) / 2 or 1} scale 0 0 1 0 360 arc setmatrix"
    else:
        for at in range(0, len(points) - 1, 2):
            yield f"{points[at]:.2f} {-points[at + 1]:.2f} {'lineto' if at else 'moveto'}"
    if kind != "line":
        yield "closepath"
        if item.get("fill"):
            yield f"gsave {_paint(item['fill'])} eofill grestore"
    if stroke := item.get("fill" if kind == "line" else "outline"):
        yield f"{_paint(stroke)} {item.get('width', 1)} setlinewidth stroke"


def page(area: Box, items: list[tuple[dict[str, Any], Box]]) -> str:
    left, top, width, height = area
    lines = ["%!PS-Adobe-3.0 EPSF-3.0", f"%%BoundingBox: 0 0 {width} {height}"]
    lines.append(f"{-left} {top + height} translate 1 setlinecap 1 setlinejoin")
    for item, bounds in items:
        if item.get("fill") or item.get("outline"):
            lines += (_text if item["kind"] == "text" else _shape)(item, bounds)
    return "\n".join([*lines, "showpage", "%%EOF", ""])
