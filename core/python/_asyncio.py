"""Futures and tasks. They are in Rust, in `_asyncio_core`. This adds their reports."""

# pyright: reportUnusedFunction=false

from _weakrefset import WeakSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_core: Any = __import__("_asyncio_core")
Future, Task, current_task = _core.Future, _core.Task, _core.current_task
get_event_loop, get_running_loop = _core.get_event_loop, _core.get_running_loop
_get_running_loop, _set_running_loop = _core._get_running_loop, _core._set_running_loop
_enter_task, _swap_current_task = _core._enter_task, _core._swap_current_task
future_add_to_awaited_by = _core.future_add_to_awaited_by
future_discard_from_awaited_by = _core.future_discard_from_awaited_by

# Tasks of other classes than ours.
_foreign_tasks: WeakSet[Any] = WeakSet()
_register_task = _register_eager_task = _foreign_tasks.add
_unregister_task = _unregister_eager_task = _foreign_tasks.discard


def _library(module: str) -> Any:
    """`asyncio` imports this module first, so it is asked for only when needed."""
    return getattr(__import__(f"asyncio.{module}"), module)


def _leave_task(loop: object, task: object) -> None:
    if (running := current_task(loop)) is not task:
        raise RuntimeError(f"Leaving task {task!r} does not match the current task {running!r}.")
    _swap_current_task(loop, None)


def all_tasks(loop: object = None) -> set[Any]:
    """Returns the loop's tasks that are not yet done."""
    loop = get_running_loop() if loop is None else loop
    tasks = [*_core.pending_tasks(), *_foreign_tasks]
    loop_of = _library("futures")._get_loop
    return {task for task in tasks if loop_of(task) is loop and not task.done()}


class _FutureMethods:
    def __repr__(self) -> str:
        return _library("base_futures")._future_repr(self)

    def _report_loss(self: Any) -> None:
        if self.done():
            self._log_traceback = False
            message = f"{type(self).__name__} exception was never retrieved"
            context = {"message": message, "exception": self._exception, "future": self}
        else:
            context = {"task": self, "message": "Task was destroyed but it is pending!"}
        if self._source_traceback:
            context["source_traceback"] = self._source_traceback
        self._loop.call_exception_handler(context)


class _TaskMethods:
    _coro = property(Task.get_coro)

    def __repr__(self) -> str:
        return _library("base_tasks")._task_repr(self)

    def get_stack(self, *, limit: int | None = None) -> Any:
        """Returns the coroutine's frames."""
        return _library("base_tasks")._task_get_stack(self, limit)

    def print_stack(self, *, limit: int | None = None, file: object = None) -> None:
        """Prints the coroutine's frames."""
        _library("base_tasks")._task_print_stack(self, limit, file)

    def set_result(self, result: object, /) -> NoReturn:
        raise RuntimeError("Task does not support set_result operation")

    def set_exception(self, exception: object, /) -> NoReturn:
        raise RuntimeError("Task does not support set_exception operation")

    def _vet(self: Any, yielded: Any) -> RuntimeError | None:
        """The error for what the coroutine yielded, unless it is a future to wait for."""
        is_blocking = getattr(yielded, "_asyncio_future_blocking", None)
        if is_blocking is None and not __import__("inspect").isgenerator(yielded):
            return RuntimeError(f"Task got bad yield: {yielded!r}")
        if is_blocking is not None and _library("futures")._get_loop(yielded) is not self._loop:
            return RuntimeError(
                f"Task {self!r} got Future {yielded!r} attached to a different loop"
            )
        if not is_blocking:
            place = f"{'for generator ' * (is_blocking is None)}in task {self!r}"
            return RuntimeError(f"yield was used instead of yield from {place} with {yielded!r}")
        if yielded is self:
            return RuntimeError(f"Task cannot await on itself: {self!r}")
        yielded._asyncio_future_blocking = False
        return None


_core.extend(Future, _FutureMethods)
_core.extend(Task, _TaskMethods)
