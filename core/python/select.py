"""Waits until some of several sockets or pipes are ready."""

import _loopback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

error = OSError
PIPE_BUF = 4096
POLLIN, POLLPRI, POLLOUT, POLLERR, POLLHUP, POLLNVAL = 1, 2, 4, 8, 16, 32
_WHAT = "a socket to be ready"


def _descriptor(file: Any) -> int:
    if not isinstance(file, int) and not hasattr(file, "fileno"):
        raise TypeError("argument must be an int, or have a fileno() method.")
    fd = file if isinstance(file, int) else file.fileno()
    if fd < 0:
        raise ValueError(f"file descriptor cannot be a negative integer ({fd})")
    return fd


def _events(fd: int) -> int:
    if endpoint := _loopback.by_descriptor.get(fd):
        return POLLIN * endpoint.is_readable() | POLLOUT * endpoint.is_writable()
    readable, writable = _loopback.vfs.readiness(fd)
    return POLLIN * readable | POLLOUT * writable


def select(
    rlist: Iterable[Any], wlist: Iterable[Any], xlist: Iterable[Any], timeout: Any = None, /
) -> tuple[list[Any], ...]:
    """Waits until something can be read or written, and returns the ready part of each list."""
    if timeout is not None and not isinstance(timeout, (int, float)):
        raise TypeError("timeout must be a float or None")
    if timeout is not None and timeout < 0:
        raise ValueError("timeout must be non-negative")
    groups = [[(_descriptor(file), file) for file in files] for files in (rlist, wlist, xlist)]
    ready: list[list[Any]] = []

    def is_ready() -> bool:
        ready[:] = [
            [file for fd, file in group if _events(fd) & event]
            for group, event in zip(groups, (POLLIN, POLLOUT, POLLPRI), strict=True)
        ]
        return any(ready)

    _loopback.wait(is_ready, timeout, _WHAT)
    return tuple(ready)


class poll:
    """A set of descriptors to wait for."""

    def __init__(self) -> None:
        self._wanted: dict[int, int] = {}

    def register(self, fd: object, eventmask: int = POLLIN | POLLPRI | POLLOUT, /) -> None:
        self._wanted[_descriptor(fd)] = eventmask

    def modify(self, fd: object, eventmask: int, /) -> None:
        if _descriptor(fd) not in self._wanted:
            _loopback.fail(_loopback.errno.ENOENT)
        self.register(fd, eventmask)

    def unregister(self, fd: object, /) -> None:
        del self._wanted[_descriptor(fd)]

    def _ready(self) -> list[tuple[int, int]]:
        ready: list[tuple[int, int]] = []
        for fd, wanted in self._wanted.items():
            try:
                events = _events(fd) & wanted
            except OSError:
                events = POLLNVAL
            if events:
                ready.append((fd, events))
        return ready

    def poll(self, timeout: float | None = None, /) -> list[tuple[int, int]]:
        """Waits for at most some milliseconds, and returns the ready descriptors' events."""
        seconds = None if timeout is None or timeout < 0 else timeout / 1000
        return self._ready() if _loopback.wait(self._ready, seconds, _WHAT) else []
