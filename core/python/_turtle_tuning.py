"""Fits CPython's `turtle` to a page: it imports and draws sooner, and never waits in vain."""

from _turtle_tk import distance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    type Points = Iterable[tuple[float, float]]

# At speed 0, this many strokes go at Tk's pace. Later ones go ever faster, and take as long in all.
_UNHURRIED_STROKES = 150
_TAKES_MORE_ARGUMENTS = 0x04
_TAKES_MORE_KEYWORDS = 0x08


def path(name: Any) -> Any:
    from pathlib import Path

    return Path(name)


def _parameter_lists(method: Any) -> tuple[str, str]:
    """The text that declares a method's parameters but for `self`, and the text that passes them on."""
    code = method.__code__
    names, count = code.co_varnames, code.co_argcount
    after_keywords = count + code.co_kwonlyargcount
    rest = list(names[after_keywords:])
    starred = [f"*{rest.pop(0)}"] if code.co_flags & _TAKES_MORE_ARGUMENTS else []
    double_starred = [f"**{rest[0]}"] if code.co_flags & _TAKES_MORE_KEYWORDS else []
    positional, keywords = names[1:count], names[count:after_keywords]
    defaults = dict(zip(reversed(positional), reversed(method.__defaults__ or ()), strict=False))
    defaults |= method.__kwdefaults__ or {}

    def declare(names: Iterable[str]) -> list[str]:
        return [f"{name}={defaults[name]!r}" if name in defaults else name for name in names]

    divider = starred or (["*"] if keywords else [])
    declared = [*declare(positional), *divider, *declare(keywords), *double_starred]
    passed = [*positional, *starred, *(f"{name}={name}" for name in keywords), *double_starred]
    return f"({', '.join(declared)})", f"({', '.join(passed)})"


def _reviser(example: str) -> Callable[[str | None], str | None]:
    return lambda text: text and text.replace(f"{example}.", "")


def _draw(
    screen: Any,
    number: int,
    coordlist: Points | None = None,
    fill: str | None = None,
    outline: str | None = None,
    width: float | None = None,
    top: bool = False,
) -> None:
    """Changes an item in one go, where `turtle` would make five calls to Tk."""
    canvas = screen.cv.tk.canvas
    if (item := canvas.items.get(number)) is None:
        return
    if coordlist is not None:
        across, down = screen.xscale, -screen.yscale
        points: list[float] = []
        for x, y in coordlist:
            points.append(x * across)
            points.append(y * down)
        item["points"] = points
    if fill is not None:
        item["fill"] = canvas.color(fill)
    if outline is not None:
        item["outline"] = canvas.color(outline)
    if width is not None:
        item["width"] = distance(width)
    if top:
        canvas.tag_raise(number)


def _draw_line(
    screen: Any,
    number: int,
    coordlist: Points | None = None,
    fill: str | None = None,
    width: float | None = None,
    top: bool = False,
) -> None:
    _draw(screen, number, coordlist, fill, None, width, top)


def _point_list(screen: Any, number: int) -> Points:
    points = screen.cv.tk.canvas.coords(number)
    return list(zip(points[::2], [-y for y in points[1::2]], strict=True))


def apply(turtle: dict[str, Any]) -> None:
    base, pen, window = turtle["TurtleScreenBase"], turtle["RawTurtle"], turtle["_Screen"]
    update_pen, draw_pen, exit_on_click = pen._update, pen._drawturtle, window.exitonclick
    strokes, pace = 0, 1.0
    is_updating = False

    def update(self: Any) -> None:
        nonlocal strokes, pace
        if self.screen._tracing:
            strokes += self._speed == 0 and self._drawing
            is_hurried = self._speed == 0 and strokes > _UNHURRIED_STROKES
            pace = (_UNHURRIED_STROKES / strokes) ** 2 if is_hurried else 1.0
            update_pen(self)

    def delay(screen: Any, milliseconds: float) -> None:
        loop = screen.cv.tk.canvas.loop
        # A game needs its true pace. Even with no delay, Tk takes a moment to redraw.
        loop.pause(max(milliseconds, 0.5) * (1.0 if loop.is_interactive else pace))

    def update_screen(screen: Any) -> None:
        # A handler that moves a turtle must not set off the next handler, and so on without end.
        nonlocal is_updating
        if not is_updating:
            is_updating = True
            try:
                screen.cv.tk.canvas.update()
            finally:
                is_updating = False

    def draw_turtle(self: Any) -> None:
        draw_pen(self)
        parts = self.turtle._item
        item = self.screen.cv.tk.canvas.items.get(
            parts[0] if parts and type(parts) is list else parts or 0
        )
        if item is not None:
            item["turtle"] = [*self._position]

    def exitonclick(self: Any) -> None:
        # The drawing stays on the page, so a click that only closes the window is not worth a wait.
        loop = self.cv.tk.canvas.loop
        if not loop.is_interactive:
            self.mainloop()
        if loop.is_interactive and not loop.is_closed:
            exit_on_click(self)
        elif not loop.is_closed:
            self.bye()

    exitonclick.__doc__ = exit_on_click.__doc__
    base._drawpoly, base._drawline, base._pointlist = _draw, _draw_line, _point_list
    base._delay, base._update, window.exitonclick = delay, update_screen, exitonclick
    pen._update, pen._drawturtle = update, draw_turtle
    turtle["getmethparlist"] = _parameter_lists
    turtle["_turtle_docrevise"] = _reviser(turtle["_CFG"]["exampleturtle"])
    turtle["_screen_docrevise"] = _reviser(turtle["_CFG"]["examplescreen"])
