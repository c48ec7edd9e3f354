"""Pictures made of pixels.

(0, 0) is the top left corner. A colour is a name such as "red", a code such as "#ff8800", or a
tuple of red, green and blue, each from 0 to 255.
"""

from math import ceil, floor, hypot, sqrt

import _colors
import _scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Picture"]

type Color = str | tuple[float, float, float]

_MOST_PIXELS = 16_000_000
_LARGEST_TEXT = 1000


def _rgb(color: Any) -> bytes:
    if isinstance(color, str):
        if code := _colors.hex_of(color):
            return bytes.fromhex(code[1:])
        raise ValueError(f"there is no color named {color!r}")
    try:
        red, green, blue = color
        return bytes([round(min(max(part, 0), 255)) for part in (red, green, blue)])
    except TypeError, ValueError:
        raise TypeError(f"a color is a name or three numbers, not {color!r}") from None


class Picture:
    """A grid of pixels, all of one colour at first."""

    def __init__(self, width: int, height: int, color: Color = "white") -> None:
        if type(width) is not int or type(height) is not int:
            raise TypeError(f"a picture's size is two ints, not {width!r} by {height!r}")
        if width < 1 or height < 1 or width * height > _MOST_PIXELS:
            raise ValueError(f"a picture has 1 to {_MOST_PIXELS:,} pixels, not {width} by {height}")
        self._width, self._height = width, height
        self._pixels = bytearray(_rgb(color)) * (width * height)

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return self._height

    def __repr__(self) -> str:
        return f"<Picture {self._width} by {self._height}>"

    def _bad_place(self, x: object, y: object) -> Exception:
        if isinstance(x, int) and isinstance(y, int):
            return IndexError(f"({x}, {y}) is outside a picture of {self._width} by {self._height}")
        return TypeError(f"a pixel's place is two ints, not ({x!r}, {y!r})")

    def get_pixel(self, x: int, y: int) -> tuple[int, int, int]:
        """Returns the red, green and blue of a pixel."""
        try:
            if 0 <= x < self._width and 0 <= y < self._height:
                pixels, at = self._pixels, 3 * (y * self._width + x)
                return pixels[at], pixels[at + 1], pixels[at + 2]
        except TypeError:
            pass
        raise self._bad_place(x, y)

    def set_pixel(self, x: int, y: int, color: Color) -> None:
        """Colours a pixel. Red, green and blue are rounded, and kept within 0 to 255."""
        if not (isinstance(x, int) and isinstance(y, int)):  # pyright: ignore[reportUnnecessaryIsInstance]
            raise self._bad_place(x, y)
        if not (0 <= x < self._width and 0 <= y < self._height):
            raise self._bad_place(x, y)
        pixels, at = self._pixels, 3 * (y * self._width + x)
        if type(color) is tuple and len(color) == 3:
            parts: Any = color
            red, green, blue = parts
            if type(red) is type(green) is type(blue) is int and 0 <= red | green | blue <= 255:
                pixels[at], pixels[at + 1], pixels[at + 2] = red, green, blue
                return
        pixels[at], pixels[at + 1], pixels[at + 2] = _rgb(color)

    def _rows(self, top: float, bottom: float) -> range:
        return range(max(ceil(top), 0), min(floor(bottom) + 1, self._height))

    def _fill_row(self, y: int, left: float, right: float, rgb: bytes) -> None:
        """Colours the pixels whose middles lie from `left` to `right`."""
        first, end = max(ceil(left), 0), min(floor(right) + 1, self._width)
        if first < end:
            start = 3 * (y * self._width + first)
            self._pixels[start : start + 3 * (end - first)] = rgb * (end - first)

    def draw_line(
        self, x1: float, y1: float, x2: float, y2: float, color: Color = "black", width: float = 1
    ) -> None:
        """Draws a line from one point to another, with both ends."""
        rgb, across, down = _rgb(color), x2 - x1, y2 - y1
        if width <= 1:
            is_flat = abs(across) >= abs(down)
            start, length, other, rise = (
                (x1, across, y1, down) if is_flat else (y1, down, x1, across)
            )
            low, high = sorted((round(start), round(start + length)))
            for at in range(max(low, 0), min(high + 1, self._width if is_flat else self._height)):
                beside = floor(other + (rise * (at - start) / length if length else 0) + 0.5)
                x, y = (at, beside) if is_flat else (beside, at)
                if 0 <= y < self._height:
                    self._fill_row(y, x, x, rgb)
            return
        # A wide line is a band between two discs. The nudge gives an even width its right count.
        radius, x1, y1 = width / 2, x1 - 0.01, y1 - 0.01
        scale = radius / (hypot(across, down) or 1)
        edges = [(x1 + side * down * scale, y1 - side * across * scale) for side in (1, -1)]
        for y in self._rows(min(y1, y2) - radius - 1, max(y1, y2) + radius):
            xs = [
                x + across * (y - top) / down
                for x, top in edges
                if down and 0 <= (y - top) / down <= 1
            ]
            for x, middle in ((x1, y1), (x1 + across, y1 + down)):
                if (square := radius**2 - (y - middle) ** 2) >= 0:
                    xs += x - sqrt(square), x + sqrt(square)
            if xs:
                self._fill_row(y, min(xs), max(xs), rgb)

    def _draw_shape(
        self,
        box: tuple[float, float, float, float],
        reach: Callable[[float], float],
        color: Color | None,
        fill: Color | None,
        width: float,
    ) -> None:
        """`reach` gives a row's share of the full width, from its distance to the middle, 0 to 1."""
        x, y, across, down = box
        middle, level = x + across / 2 - 0.5, y + down / 2 - 0.5
        across, down = abs(across) / 2, abs(down) / 2
        edge, inside = (None if it is None else _rgb(it) for it in (color, fill))
        width = max(width, 0) if edge else 0
        for row in self._rows(level - down, level + down) if across and down else ():
            offset = abs(row - level)
            outer = across * reach(min(offset / down, 1))
            is_hollow = offset < down - width and across > width
            inner = (across - width) * reach(offset / (down - width)) if is_hollow else 0
            if inside:
                self._fill_row(row, middle - outer, middle + outer, inside)
            if edge and width:
                self._fill_row(row, middle - outer, middle - inner, edge)
                self._fill_row(row, middle + inner, middle + outer, edge)

    def draw_rectangle(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        color: Color | None = "black",
        fill: Color | None = None,
        width: float = 1,
    ) -> None:
        """Draws a rectangle of w by h pixels from its top left corner. `color` is its outline's."""
        self._draw_shape((x, y, w, h), lambda _: 1, color, fill, width)

    def draw_oval(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        color: Color | None = "black",
        fill: Color | None = None,
        width: float = 1,
    ) -> None:
        """Draws the oval that fits in such a rectangle."""
        self._draw_shape((x, y, w, h), lambda offset: sqrt(1 - offset**2), color, fill, width)

    def draw_text(
        self, x: float, y: float, text: object, color: Color = "black", size: int = 16
    ) -> None:
        """Writes text from its top left corner. Each line is `size` pixels high."""
        from _picture_font import glyph

        if not 1 <= size <= _LARGEST_TEXT:
            raise ValueError(f"the size of text is from 1 to {_LARGEST_TEXT}, not {size!r}")
        rgb, pixels, size = _rgb(color), self._pixels, round(size)
        for number, line in enumerate(str(text).expandtabs().split("\n")):
            left, top = round(x), round(y) + number * size
            for character in line if -size < top < self._height else "":
                advance, marks = glyph(character, size)
                for right, down, ink in marks if -advance < left < self._width else ():
                    if 0 <= left + right < self._width and 0 <= top + down < self._height:
                        start = 3 * ((top + down) * self._width + left + right)
                        for at, part in enumerate(rgb, start):
                            pixels[at] += round((part - pixels[at]) * ink)
                left += advance

    def copy(self) -> Picture:
        """Returns a picture with the same pixels, which changes apart from this one."""
        other = Picture(self._width, self._height)
        other._pixels[:] = self._pixels
        return other

    def show(self, title: str = "") -> None:
        """Shows the picture, and its later changes, in place of any other with this title."""
        size = {"width": self._width, "height": self._height}
        _scene.show_picture({"title": str(title), **size, "pixels": self._pixels})

    def save(self, filename: str) -> None:
        """Writes a PNG file."""
        from _picture_png import encode

        if not str(filename).lower().endswith(".png"):
            raise ValueError(f"a picture is saved as PNG, so {filename!r} must end in .png")
        with open(filename, "wb") as file:
            file.write(encode(self._width, self._height, self._pixels))

    @staticmethod
    def open(filename: str) -> Picture:
        """Reads a PNG file. What is transparent becomes white."""
        from _picture_png import decode, size_of

        with open(filename, "rb") as file:
            data = file.read()
        picture = Picture(*size_of(data))
        picture._pixels[:] = decode(data)
        return picture
