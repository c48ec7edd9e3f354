"""The turtle window's event loop.

It has a clock of its own, which counts only the time spent waiting. So timers fire at the same
places in every replay, and a replay need not wait for them.
"""

import _thread
import sys
import time

from _scene import native

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FOREVER = float("inf")
# About what Tk takes to redraw. It paces the games that call update() in a bare loop.
_REDRAW_MS = 2.0
# A wait holds up every thread, so with others about it is cut into pieces of this length.
_SHARED_WAIT_MS = 10.0

_PUNCTUATION = """exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft
parenright asterisk plus comma minus period slash colon semicolon less equal greater question at
bracketleft backslash bracketright asciicircum underscore grave braceleft bar braceright asciitilde
"""
_RENAMED = """ArrowUp=Up ArrowDown=Down ArrowLeft=Left ArrowRight=Right Enter=Return
Backspace=BackSpace PageUp=Prior PageDown=Next Shift=Shift_L Control=Control_L Alt=Alt_L
CapsLock=Caps_Lock Escape=Escape Delete=Delete Home=Home End=End Tab=Tab Insert=Insert"""

# From a browser's names for keys to Tk's.
_KEYSYMS = {" ": "space"}
_KEYSYMS.update(zip("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", _PUNCTUATION.split(), strict=True))
_KEYSYMS.update((pair.split("=")[0], pair.split("=")[1]) for pair in _RENAMED.split())
_NEAR_MISSES = {name.lower() for pair in _KEYSYMS.items() for name in pair} | {"esc", "spacebar"}


class TclError(Exception):
    __module__ = "_tkinter"


def keysym(key: str) -> str:
    return _KEYSYMS.get(key, key)


def binding_of(sequence: str) -> tuple[str, str]:
    """Turns one of Tk's ways to name an event into its type, and its key or button if it has one."""
    if len(sequence) == 1:
        return "keydown", keysym(sequence)
    head, _, detail = sequence[1:-1].partition("-")
    if detail in ("Motion", "ButtonRelease"):
        return "mousemove" if detail == "Motion" else "mouseup", head[-1:]
    types = {"Button": "mousedown", "ButtonPress": "mousedown", "ButtonRelease": "mouseup"}
    types |= {"Motion": "mousemove", "Key": "keydown", "KeyPress": "keydown", "KeyRelease": "keyup"}
    if head in ("Configure", "Destroy", "Enter", "Leave") or detail and head not in types:
        return "never", ""
    if head not in types:
        head, detail = "Button" if head in ("1", "2", "3") else "Key", head
    if len(detail) > 1 and detail.lower() in _NEAR_MISSES and detail not in _KEYSYMS.values():
        raise TclError(f'bad event type or keysym "{detail}"')
    return types[head], keysym(detail) if len(detail) == 1 else detail


def call_back(function: Callable[..., object], *arguments: object) -> None:
    try:
        function(*arguments)
    except Exception as error:
        print("Exception in Tkinter callback", file=sys.stderr)
        sys.__excepthook__(type(error), error, error.__traceback__)


class Loop:
    def __init__(self, deliver: Callable[[str, str], None]) -> None:
        # Whether a key or a click can do anything.
        self.is_interactive = False
        self.is_closed = False
        self._deliver = deliver
        self._waited = 0.0
        self._has_waited = False
        self._pending: list[list[str]] = []
        self._timers: dict[str, tuple[float, Callable[..., object], tuple[Any, ...]]] = {}
        self._timers_made = 0

    def _now(self) -> float:
        return self._waited + native.slept() / 1e6

    def _wait(self, milliseconds: float, listens: bool) -> float | None:
        """Gives the time that is left, or None if no event can ever come."""
        self._has_waited = True
        length = milliseconds
        if _thread._count():  # pyright: ignore[reportPrivateUsage]
            length = min(length, _SHARED_WAIT_MS)
            time.sleep(0)
        event = native.wait(length, listens)
        if event:
            # The time taken, the type of event, and a key or else a button and a place.
            taken, *words = event.split(" ", 2)
            self._pending.append(words)
            self._waited += float(taken)
            return milliseconds - float(taken)
        if length == FOREVER:
            return None
        self._waited += length
        return milliseconds - length

    def pause(self, milliseconds: float) -> None:
        while milliseconds > 0:
            milliseconds = self._wait(milliseconds, self.is_interactive) or 0

    def add_timer(self, delay: float, function: Callable[..., object], *arguments: Any) -> str:
        self._timers_made += 1
        name = f"after#{self._timers_made}"
        self._timers[name] = (self._now() + max(delay, 0), function, arguments)
        return name

    def cancel_timer(self, name: str) -> None:
        self._timers.pop(name, None)

    def update(self) -> None:
        if not self._has_waited:
            self.pause(_REDRAW_MS)
        self._has_waited = False
        while self._pending and not self.is_closed:
            kind, *detail = self._pending.pop(0)
            self._deliver(kind, "".join(detail))
        if self._timers:
            # The margin is for rounding.
            now = self._now() + 1e-6
            due = [name for name, timer in self._timers.items() if timer[0] <= now]
            for name in sorted(due, key=lambda name: self._timers[name][0]):
                if not self.is_closed and (timer := self._timers.pop(name, None)):
                    call_back(timer[1], *timer[2])

    def run(self) -> None:
        """Returns once nothing more can happen."""
        while not self.is_closed and (self._timers or self.is_interactive):
            due = min((timer[0] for timer in self._timers.values()), default=FOREVER)
            if not self._pending and self._wait(max(due - self._now(), 1), True) is None:
                return
            self._has_waited = True
            self.update()
