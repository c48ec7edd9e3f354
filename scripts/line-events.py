"""Prints what CPython's sys.settrace reports for a program's own code, as `tests/steps/*.events` holds it.

    python3.14 scripts/line-events.py PROGRAM.py > PROGRAM.events
"""

import contextlib
import dis
import io
import sys
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any


def is_normal_end(frame: FrameType, raised: object) -> bool:
    operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
    return raised is StopIteration and operation in ("FOR_ITER", "END_FOR", "SEND", "END_SEND", "CLEANUP_THROW")


def note(frame: FrameType, event: str, argument: Any) -> Any:
    code = frame.f_code
    if code.co_filename != "main.py":
        return None
    # The StopIteration that ends a loop, an `await` or a `yield from` is not a step.
    if event == "exception" and is_normal_end(frame, argument[0]):
        return note
    # Nor are a module's own call and return.
    if code.co_name != "<module>" or event not in ("call", "return"):
        events.append(f"{event} {code.co_name} {frame.f_lineno}")
    return note


events: list[str] = []
program = compile(Path(sys.argv[1]).read_text(encoding="utf-8"), "main.py", "exec")
main = sys.modules["__main__"] = ModuleType("__main__")
with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(BaseException):
    sys.settrace(note)
    try:
        exec(program, vars(main))
    finally:
        sys.settrace(None)
print(*events, sep="\n")
