"""What the library's own modules get for `import subprocess`. A program's import of it fails."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

PIPE, STDOUT, DEVNULL = -1, -2, -3


class SubprocessError(Exception):
    pass


class CalledProcessError(SubprocessError):
    pass


class TimeoutExpired(SubprocessError):
    pass


def Popen(*args: object, **options: object) -> NoReturn:
    raise OSError(38, "Other programs are not available in Vivarium")


run = call = check_call = check_output = Popen
