"""Counts and times the calls of Python functions. A built-in's time counts as its caller's."""

import profile as _profile
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, Self

    type Label = tuple[str, int, str]

__all__ = ["Profile", "run", "runctx"]


class _Tally:
    """The calls of one function, from anywhere or from one caller."""

    def __init__(self) -> None:
        self.calls = self.outermost_calls = self.running = 0
        self.own_time = self.total_time = 0.0
        self.callers: dict[Label, _Tally] = {}

    def finish(self, own_time: float, total_time: float) -> None:
        self.calls += 1
        self.own_time += own_time
        self.running -= 1
        if not self.running:
            self.outermost_calls += 1
            self.total_time += total_time


class _Call:
    def __init__(self, label: Label, tallies: list[_Tally], start: float) -> None:
        self.label, self.tallies, self.start, self.in_callees = label, tallies, start, 0.0
        for tally in tallies:
            tally.running += 1


class Profile:
    """Records calls between enable() and disable(), or in a with statement."""

    def __init__(
        self,
        timer: Callable[[], float] | None = None,
        timeunit: float = 0.0,
        subcalls: bool = True,
        builtins: bool = True,
    ) -> None:
        self._timer, self._unit = timer or time.perf_counter, timer and timeunit or 1.0
        self._tallies: dict[Label, _Tally] = {}
        self._stack: list[_Call] = []
        self.stats: dict[Label, tuple[object, ...]] = {}

    def _hear(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if code.co_filename.startswith("<built-in "):
            return
        if event == "call":
            label = code.co_filename, code.co_firstlineno, code.co_name
            tallies = [self._tallies.setdefault(label, _Tally())]
            if self._stack:
                tallies.append(tallies[0].callers.setdefault(self._stack[-1].label, _Tally()))
            self._stack.append(_Call(label, tallies, self._timer()))
        elif self._stack:
            self._finish()

    def _finish(self) -> None:
        call = self._stack.pop()
        elapsed = (self._timer() - call.start) * self._unit
        for tally in call.tallies:
            tally.finish(elapsed - call.in_callees, elapsed)
        if self._stack:
            self._stack[-1].in_callees += elapsed

    def enable(self, subcalls: bool = True, builtins: bool = True) -> None:
        sys.setprofile(self._hear)

    def disable(self) -> None:
        if sys.getprofile() == self._hear:
            sys.setprofile(None)
        while self._stack:
            self._finish()

    def clear(self) -> None:
        self._tallies, self._stack = {}, []

    def __enter__(self) -> Self:
        self.enable()
        return self

    def __exit__(self, *details: object) -> None:
        self.disable()

    def create_stats(self) -> None:
        """Stops, and puts the results in the form that pstats reads."""
        self.disable()
        # pstats refuses a profile with no entry, and CPython's always has this one.
        self.stats = {("~", 0, "<method 'disable' of '_lsprof.Profiler' objects>"): (1, 1, 0, 0, {})}
        for label, it in self._tallies.items():
            callers = {
                caller: (by.calls, by.outermost_calls, by.own_time, by.total_time)
                for caller, by in it.callers.items()
            }
            self.stats[label] = it.outermost_calls, it.calls, it.own_time, it.total_time, callers

    print_stats, dump_stats = _profile.Profile.print_stats, _profile.Profile.dump_stats
    run = _profile.Profile.run

    def runctx(self, cmd: str, globals: dict[str, Any], locals: Any) -> Self:
        with self:
            exec(cmd, globals, locals)
        return self

    def runcall(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        with self:
            return function(*args, **keywords)


_runner: Any = vars(_profile)["_Utils"](Profile)


def run(statement: str, filename: str | None = None, sort: str | int = -1) -> None:
    """Profiles a statement, and prints the results or saves them in a file."""
    _runner.run(statement, filename, sort)


def runctx(
    statement: str, globals: Any, locals: Any, filename: str | None = None, sort: str | int = -1
) -> None:
    """As run, with these variables."""
    _runner.runctx(statement, globals, locals, filename, sort)
