"""As much of Tk as `turtle` uses. Its canvas keeps its items as plain data, for the page to draw."""

import _colors
import _scene
from _turtle_events import Loop, TclError, binding_of, call_back, keysym

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    type Item = dict[str, Any]
    type Handler = Callable[[Event], object]

HORIZONTAL, ROUND, SUNKEN = "horizontal", "round", "sunken"
_PIXELS_PER_POINT = 4 / 3
_LINE_HEIGHT = 1.2


def _nothing(*_arguments: object, **_options: object) -> None:
    pass


def distance(value: Any) -> float:
    try:
        return float(value)
    except TypeError, ValueError:
        raise TclError(f'bad screen distance "{value}"') from None


def _flatten(values: Iterable[Any]) -> list[float]:
    flat: list[float] = []
    for value in values:
        flat += _flatten(value) if type(value) in (list, tuple) else [distance(value)]
    return flat


def _font(font: Any) -> dict[str, Any]:
    if isinstance(font, str):
        # Braces hold a name with spaces together.
        braced, _, after = font[1:].partition("}")
        font = [braced, *after.split()] if font.startswith("{") else font.split()
    family, *rest = font or [""]
    size = rest.pop(0) if rest else 10
    if not str(size).removeprefix("-").isdigit():
        raise TclError(f'expected integer but got "{size}"')
    groups: list[Any] = [it if type(it) in (tuple, list) else str(it).split() for it in rest]
    styles = [str(style) for group in groups for style in group]
    for style in styles:
        if style not in ("normal", "bold", "roman", "italic", "underline", "overstrike"):
            raise TclError(f'unknown font style "{style}"')
    size = int(size) or 10
    pixels = -size if size < 0 else size * _PIXELS_PER_POINT
    return {"family": str(family), "size": pixels, "styles": styles}


def _bounds(item: Item) -> tuple[float, float, float, float]:
    xs, ys = item["points"][::2], item["points"][1::2]
    if item["kind"] == "text":
        font, lines = item["font"], item["text"].split("\n")
        # The browser chooses the font, so this is an estimate.
        is_fixed = "cour" in font["family"].lower() or "mono" in font["family"].lower()
        width = max(map(len, lines)) * font["size"] * (0.6 if is_fixed else 0.55)
        height = len(lines) * font["size"] * _LINE_HEIGHT
    elif item["kind"] == "image":
        width, height = item.get("size", (0, 0))
    else:
        return min(xs), min(ys), max(xs), max(ys)
    anchor = item.get("anchor", "").replace("center", "")
    left = xs[0] - width * (0 if "w" in anchor else 1 if "e" in anchor else 0.5)
    top = ys[0] - height * (0 if "n" in anchor else 1 if "s" in anchor else 0.5)
    return left, top, left + width, top + height


def _covers(item: Item, x: float, y: float) -> bool:
    """By its bounds, with a margin, because the page may show a small turtle smaller still."""
    left, top, right, bottom = _bounds(item)
    is_seen = item.get("fill") or item.get("outline") or item.get("image") is not None
    return bool(is_seen) and left - 2 <= x <= right + 2 and top - 2 <= y <= bottom + 2


class Event:
    x = y = num = 0
    keysym = char = ""


class PhotoImage:
    def __init__(self, file: Any = None, **_options: object) -> None:
        self.data, self.size = b"", [0, 0]
        if file is None:
            return
        try:
            with open(file, "rb") as stream:
                self.data = data = stream.read()
        except OSError as error:
            raise TclError(f'couldn\'t open "{file}": {str(error.strerror).lower()}') from None
        if data.startswith(b"GIF8"):
            self.size = [int.from_bytes(data[at : at + 2], "little") for at in (6, 8)]
        elif data.startswith(b"\x89PNG"):
            self.size = [int.from_bytes(data[at : at + 4]) for at in (16, 20)]
        else:
            raise TclError(f'couldn\'t recognize data in image file "{file}"')

    blank = _nothing

    def width(self) -> int:
        return self.size[0]

    def height(self) -> int:
        return self.size[1]


class Frame:
    def __init__(self, master: Any, **_options: object) -> None:
        self.master = self.tk = master

    def winfo_toplevel(self) -> Tk:
        return self.master

    rowconfigure = columnconfigure = grid = grid_forget = pack = set = _nothing


Scrollbar = Frame


class Tk:
    """The window. Its `view` is what the page gets."""

    def __init__(self) -> None:
        self.tk = self
        self.view: dict[str, Any] = {"title": "", "width": 960, "height": 810, "isSized": False}
        self.canvas: Canvas
        self.on_close: Callable[[], object] = self.destroy

    def title(self, text: object) -> None:
        self.view["title"] = str(text)

    def geometry(self, text: str) -> None:
        size = text.replace("-", "+").split("+")[0].split("x")
        width, height = (max(int(part or 1), 1) for part in (size * 2)[:2])
        is_sized = self.view["isSized"] or (width, height) != (960, 810)
        self.view.update(width=width, height=height, isSized=is_sized)

    def wm_protocol(self, _name: str, function: Callable[[], object]) -> None:
        self.on_close = function

    def winfo_screenwidth(self) -> int:
        return 1920

    def winfo_screenheight(self) -> int:
        return 1080

    def mainloop(self) -> None:
        self.view["canClose"] = True
        try:
            self.canvas.loop.run()
        finally:
            self.view["canClose"] = False

    def destroy(self) -> None:
        self.canvas.loop.is_closed = True

    protocol = wm_protocol
    bind = call = resizable = attributes = wm_attributes = lift = _nothing


class Canvas:
    def __init__(self, master: Tk, **options: Any) -> None:
        self.master = self.tk = master
        master.canvas = self
        self.loop = Loop(self._deliver)
        # From the bottom up.
        self.items: dict[int, Item] = {}
        self._made = 0
        self._options: dict[str, Any] = {}
        self._colors = {"": ""}
        # By item, which is 0 for the canvas itself, and then by type of event and key or button.
        self._handlers: dict[tuple[int, str, str], list[Handler]] = {}
        self._has_focus = False
        self._pressed = 0
        self._view = master.view
        self._view.update(items=self.items, images=[], colorNames=[], events=[], canClose=False)
        self._view["region"] = [-200, -150, 200, 150]
        self.config(**options)
        _scene.show_window(self._view)

    xview = yview = xview_moveto = yview_moveto = grid = pack = update_idletasks = _nothing

    def config(self, **options: Any) -> None:
        self._options |= {name: value for name, value in options.items() if value is not None}
        self._view["background"] = self.color(self._options.get("bg", "white")) or "#ffffff"
        if "scrollregion" in options:
            self._view["region"] = _flatten(options["scrollregion"])

    configure = config

    def cget(self, name: str) -> Any:
        return self._options.get(name, "")

    def color(self, name: str) -> str:
        if (known := self._colors.get(name)) is not None:
            return known
        if not (color := _colors.hex_of(str(name))):
            raise TclError(f'unknown color name "{name}"')
        if not name.startswith("#"):
            self._colors[name] = color
            self._view["colorNames"].append([color, name])
        return color

    def winfo_rgb(self, name: str) -> tuple[int, ...]:
        return tuple(257 * part for part in bytes.fromhex(self.color(name or " ")[1:]))

    def winfo_width(self) -> int:
        return self._view["width"]

    def winfo_height(self) -> int:
        return self._view["height"]

    def winfo_toplevel(self) -> Tk:
        return self.master

    def canvasx(self, x: float) -> float:
        return x + (sum(self._view["region"][::2]) - self.winfo_width()) // 2.0

    def canvasy(self, y: float) -> float:
        return y + (sum(self._view["region"][1::2]) - self.winfo_height()) // 2.0

    def _create(self, kind: str, points: Iterable[Any], options: dict[str, Any]) -> int:
        self._made += 1
        self.items[self._made] = {"kind": kind, "points": _flatten(points)}
        try:
            self.itemconfigure(self._made, **options)
        except TclError:
            del self.items[self._made]
            raise
        return self._made

    def create_line(self, *points: Any, **options: Any) -> int:
        return self._create("line", points, {"fill": "black"} | options)

    def create_polygon(self, *points: Any, **options: Any) -> int:
        return self._create("polygon", points, {"fill": "black"} | options)

    def create_rectangle(self, *points: Any, **options: Any) -> int:
        return self._create("rectangle", points, {"outline": "black"} | options)

    def create_oval(self, *points: Any, **options: Any) -> int:
        return self._create("oval", points, {"outline": "black"} | options)

    def create_text(self, *points: Any, **options: Any) -> int:
        return self._create("text", points, {"fill": "black", "text": "", "font": ""} | options)

    def create_image(self, *points: Any, **options: Any) -> int:
        return self._create("image", points, options)

    def itemconfigure(self, number: int, **options: Any) -> None:
        item = self.items.get(number, {})
        for name, value in options.items():
            if name in ("fill", "outline"):
                item[name] = self.color(value)
            elif name == "width":
                item[name] = distance(value)
            elif name in ("text", "anchor"):
                item[name] = str(value)
            elif name == "font":
                item[name] = _font(value)
            elif name == "image":
                self._set_image(item, value)

    itemconfig = itemconfigure

    def _set_image(self, item: Item, image: Any) -> None:
        images: list[bytes] = self._view["images"]
        if not (image and image.data):
            item.pop("image", None)
            return
        if image.data not in images:
            images.append(image.data)
        item.update(image=images.index(image.data), size=image.size)

    def coords(self, number: int, *points: Any) -> list[float]:
        item = self.items.get(number, {})
        if points:
            item["points"] = _flatten(points)
        return item.get("points", [])[:]

    def move(self, number: int, right: float, down: float) -> None:
        points = self.coords(number)
        self.coords(number, [value + (right, down)[at % 2] for at, value in enumerate(points)])

    def bbox(self, number: int) -> tuple[int, ...] | None:
        return tuple(map(round, _bounds(self.items[number]))) if number in self.items else None

    def type(self, number: int) -> str | None:
        return self.items.get(number, {}).get("kind")

    def find_all(self) -> tuple[int, ...]:
        return tuple(self.items)

    def delete(self, number: int | str) -> None:
        if isinstance(number, int):
            self.items.pop(number, None)
        elif number == "all":
            self.items.clear()
            self._handlers = {key: it for key, it in self._handlers.items() if key[0] == 0}
            self._note_handlers()

    def tag_raise(self, number: int) -> None:
        if number in self.items:
            self.items[number] = self.items.pop(number)

    def tag_lower(self, number: int) -> None:
        for other in [other for other in self.items if other != number]:
            self.tag_raise(other)

    def postscript(self, file: Any = None, **_options: object) -> str:
        import _turtle_postscript

        size = self.winfo_width(), self.winfo_height()
        area = (self.canvasx(0), self.canvasy(0), *size)
        text = _turtle_postscript.page(area, [(it, _bounds(it)) for it in self.items.values()])
        if file is None:
            return text
        with open(file, "w") as stream:
            stream.write(text)
        return ""

    def update(self) -> None:
        if self.loop.is_closed:
            raise TclError('invalid command name ".!canvas"')
        self.loop.update()

    def after(self, delay: Any, function: Any = None, *arguments: Any) -> str | None:
        if function is None:
            return self.loop.pause(delay)
        if not str(delay).removeprefix("-").isdigit():
            raise TclError(f'bad argument "{delay}": must be cancel, idle, info, or an integer')
        return self.loop.add_timer(int(delay), function, *arguments)

    def after_idle(self, function: Any, *arguments: Any) -> str | None:
        return self.after(0, function, *arguments)

    def after_cancel(self, name: str) -> None:
        self.loop.cancel_timer(name)

    def focus_force(self) -> None:
        self._has_focus = True
        self._note_handlers()

    def tag_bind(self, number: Any, sequence: str, handler: Handler, add: object = None) -> None:
        for part in [number] if isinstance(number, int) else number:
            key = (part, *binding_of(sequence))
            self._handlers[key] = [*(self._handlers.get(key, ()) if add else ()), handler]
        self._note_handlers()

    def tag_unbind(self, number: Any, sequence: str) -> None:
        for part in [number] if isinstance(number, int) else number:
            self._handlers.pop((part, *binding_of(sequence)), None)
        self._note_handlers()

    def bind(self, sequence: str, handler: Handler, add: object = None) -> None:
        self.tag_bind(0, sequence, handler, add)

    def unbind(self, sequence: str, _name: object = None) -> None:
        self.tag_unbind(0, sequence)

    def _note_handlers(self) -> None:
        kinds = {kind for _, kind, _ in self._handlers}
        kinds -= {"never"} if self._has_focus else {"never", "keydown", "keyup"}
        if (0, "mousemove", "") in self._handlers:
            kinds.add("hover")
        self._view["events"] = sorted(kinds)
        self.loop.is_interactive = bool(kinds)

    def _deliver(self, kind: str, detail: str) -> None:
        event, targets = Event(), [0]
        if kind == "close":
            return call_back(self.master.on_close)
        if kind.startswith("key"):
            event.char = detail if len(detail) == 1 else ""
            event.keysym = detail = keysym(detail)
            targets = targets if self._has_focus else []
        else:
            detail, *place = detail.split()
            x, y = map(int, place)
            event.num, event.x, event.y = (
                int(detail),
                int(x - self.canvasx(0)),
                int(y - self.canvasy(0)),
            )
            if kind == "mousedown":
                bound = {number for number, _, _ in self._handlers}
                under = (
                    it
                    for it in reversed(self.items)
                    if it in bound and _covers(self.items[it], x, y)
                )
                self._pressed = next(under, 0)
            targets = [self._pressed, 0] if self._pressed else targets
        for target in targets:
            handlers = self._handlers.get((target, kind, detail))
            for handler in handlers or self._handlers.get((target, kind, ""), ()):
                call_back(handler, event)
