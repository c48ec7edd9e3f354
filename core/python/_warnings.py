"""What `warnings` starts with. Its pure-Python half would import `re` to make the default filters."""

# pyright: reportPrivateUsage=false, reportUnusedFunction=false

import sys
from _thread import RLock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _ExactName(str):
    """Stands in a filter where a compiled pattern would."""

    def match(self, name: str) -> bool:
        return self == name


filters: list[tuple[str, None, type[Warning], str | None, int]] = [
    ("default", None, DeprecationWarning, _ExactName("__main__"), 0),
    ("ignore", None, DeprecationWarning, None, 0),
    ("ignore", None, PendingDeprecationWarning, None, 0),
    ("ignore", None, ImportWarning, None, 0),
    ("ignore", None, ResourceWarning, None, 0),
]
_defaultaction = "default"
_onceregistry: dict[object, object] = {}
_warnings_context: Any = __import__("_contextvars").ContextVar("_warnings_context")
_lock = RLock()
_acquire_lock, _release_lock = _lock.acquire, _lock.release


def _library() -> Any:
    if "_py_warnings" not in sys.modules:
        __import__("warnings")
    return sys.modules["_py_warnings"]


def _filters_mutated_lock_held() -> None:
    _library()._filters_mutated_lock_held()


def warn(
    message: str | Warning,
    category: type[Warning] | None = None,
    stacklevel: int = 1,
    source: object = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    """Issues a warning, which the filters may show, ignore or raise."""
    _library().warn(message, category, stacklevel, source, skip_file_prefixes=skip_file_prefixes)


def warn_explicit(*args: Any, **keywords: Any) -> None:
    """Issues a warning about a given file and line."""
    _library().warn_explicit(*args, **keywords)
