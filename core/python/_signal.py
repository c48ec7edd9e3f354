"""Signal handlers. There is no other process, so a signal comes only from `raise_signal`."""

import _thread
import sys as _sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

SIG_DFL, SIG_IGN, NSIG = 0, 1, 65
SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE = range(1, 9)
SIGKILL, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM = range(9, 16)
SIGCHLD, SIGCONT, SIGSTOP, SIGTSTP = range(17, 21)
SIGWINCH = 28


def _interrupt(signalnum: int, frame: object, /) -> NoReturn:
    """Raises KeyboardInterrupt."""
    raise KeyboardInterrupt


default_int_handler = _interrupt
_handlers: dict[int, Any] = {SIGINT: _interrupt, SIGPIPE: SIG_IGN}
_wakeup_fd = -1
_main_thread: int = _thread._get_main_thread_ident()  # pyright: ignore


def _check_thread(function: str) -> None:
    if _thread.get_ident() != _main_thread:
        raise ValueError(f"{function} only works in main thread of the main interpreter")


def getsignal(signalnum: int, /) -> Any:
    """Returns the handler of a signal."""
    if not 0 < signalnum < NSIG:
        raise ValueError("signal number out of range")
    return _handlers.get(signalnum, SIG_DFL)


def signal(signalnum: int, handler: object, /) -> Any:
    """Sets the handler of a signal, and returns the last one."""
    _check_thread("signal")
    previous = getsignal(signalnum)
    if not callable(handler) and handler not in (SIG_DFL, SIG_IGN):
        choices = "signal.SIG_IGN, signal.SIG_DFL, or a callable object"
        raise TypeError(f"signal handler must be {choices}")
    if signalnum in (SIGKILL, SIGSTOP):
        raise OSError(22, "Invalid argument")
    _handlers[signalnum] = handler
    return previous


def raise_signal(signalnum: int, /) -> None:
    """Runs the handler of a signal. Without one, most signals end the program."""
    handler = getsignal(signalnum)
    if callable(handler):
        if _wakeup_fd != -1:
            __import__("_loopback").write(_wakeup_fd, bytes([signalnum]))
        handler(int(signalnum), _sys._getframe(0))  # pyright: ignore[reportPrivateUsage]
    elif handler == SIG_DFL and signalnum not in (SIGCHLD, SIGCONT, SIGWINCH):
        raise SystemExit(128 + signalnum)


def set_wakeup_fd(fd: int, /, *, warn_on_full_buffer: bool = True) -> int:
    """Sets a descriptor to which each signal's number is written, and returns the last one."""
    global _wakeup_fd
    _check_thread("set_wakeup_fd")
    previous, _wakeup_fd = _wakeup_fd, fd
    return previous


def siginterrupt(signalnum: int, flag: bool, /) -> None:
    """Checks the signal. No system call is ever interrupted."""
    getsignal(signalnum)


def valid_signals() -> set[int]:
    """Returns the numbers of all signals."""
    return set(range(1, NSIG)) - {32, 33}


# `signal` takes every other public name.
del TYPE_CHECKING
