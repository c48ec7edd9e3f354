"""The system calls beneath `os`, on the virtual file system. It has no symbolic links."""

# pyright: reportUnusedFunction=false

import time as _time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from os import PathLike
    from typing import Any, NoReturn, Self

    type Name = str | bytes
    type Path = Name | PathLike[Any]

_vfs: Any = __import__("_vfs")

F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
O_RDONLY, O_WRONLY, O_RDWR, O_ACCMODE = 0, 1, 2, 3
O_CREAT, O_EXCL, O_NOCTTY, O_TRUNC, O_APPEND = 0o100, 0o200, 0o400, 0o1000, 0o2000
O_NONBLOCK, O_DIRECTORY, O_NOFOLLOW, O_CLOEXEC = 0o4000, 0o200_000, 0o400_000, 0o2_000_000
EX_OK, EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_SOFTWARE, EX_IOERR = 0, 64, 65, 66, 70, 74
WNOHANG = 1

_EPERM, _ENOTDIR, _EINVAL, _ENOTTY = 1, 20, 22, 25
_KIND_BITS, _FOLDER, _FILE = 0o170_000, 0o040_000, 0o100_000
_USER = 1000

error = OSError
environ = {b"HOME": b"/home/learner", b"USER": b"learner", b"LANG": b"C.UTF-8", b"PATH": b"/usr/bin"}
_have_functions: list[str] = []
_mask = 0o022

close, fspath, getcwd, lseek, pipe = _vfs.close, _vfs.fspath, _vfs.getcwd, _vfs.lseek, _vfs.pipe
read, strerror, urandom, write = _vfs.read, _vfs.strerror, _vfs.urandom, _vfs.write
get_blocking, set_blocking = _vfs.get_blocking, _vfs.set_blocking
terminal_size, times_result, uname_result = _vfs.terminal_size, _vfs.times_result, _vfs.uname_result


def _fail(number: int, *names: object) -> NoReturn:
    raise OSError(number, strerror(number), *names)


def _place(function: str, path: Any, dir_fd: object = None, or_else: str = "") -> Any:
    """A path as str or bytes, or a descriptor if `or_else` names the other types allowed."""
    if dir_fd is not None:
        raise NotImplementedError("dir_fd unavailable on this platform")
    if isinstance(path, (str, bytes)) or or_else and isinstance(path, int):
        return path
    if not hasattr(path.__class__, "__fspath__"):
        kinds = f", os.PathLike{or_else}" if or_else else " or os.PathLike"
        subject = function if " " in function else f"{function}: path"
        raise TypeError(f"{subject} should be string, bytes{kinds}, not {type(path).__name__}")
    return fspath(path)


class stat_result(tuple[int, ...]):
    """What `stat` knows about a file."""

    __module__ = "os"
    _FIELDS: tuple[str, ...] = tuple("mode ino dev nlink uid gid size atime mtime ctime".split())
    n_sequence_fields, n_fields, n_unnamed_fields = 10, 19, 3
    st_blksize, st_rdev = 4096, 0

    def __new__(cls, sequence: Any, dict: dict[str, Any] | None = None) -> Self:
        self = super().__new__(cls, sequence)
        if len(self) != 10:
            raise TypeError(f"os.stat_result() takes a 10-sequence ({len(self)}-sequence given)")
        vars(self).update(dict or {})
        return self

    def __getattr__(self, name: str) -> int:
        if name.startswith("st_") and name[3:] in self._FIELDS:
            return self[self._FIELDS.index(name[3:])]
        raise AttributeError(f"'os.stat_result' object has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return [*{*super().__dir__(), *(f"st_{name}" for name in self._FIELDS)}]

    def __repr__(self) -> str:
        fields = (f"st_{name}={value!r}" for name, value in zip(self._FIELDS, self, strict=True))
        return f"os.stat_result({', '.join(fields)})"


def _status(place: object) -> stat_result:
    mode, inode, size, changed = _vfs.status(place)
    whole, exact = changed // 10**9, changed / 10**9
    more = {"st_mode": mode, "st_size": size, "st_blocks": -(-size // 4096) * 8}
    more |= {"st_atime": exact, "st_mtime": exact, "st_ctime": exact}
    more |= {"st_atime_ns": changed, "st_mtime_ns": changed, "st_ctime_ns": changed}
    return stat_result((mode, inode, 1, 1, _USER, _USER, size, whole, whole, whole), more)


def stat(path: Path | int, *, dir_fd: None = None, follow_symlinks: bool = True) -> stat_result:
    """Returns the size, kind and time of a file."""
    return _status(_place("stat", path, dir_fd, " or integer"))


def lstat(path: Path, *, dir_fd: None = None) -> stat_result:
    """The same as stat, because there are no symbolic links."""
    return _status(_place("lstat", path, dir_fd))


def fstat(fd: int) -> stat_result:
    """Returns the size, kind and time of an open file."""
    return _status(range(fd).stop)


def access(path: Path, mode: int, *, dir_fd: None = None, **_options: bool) -> bool:
    """Returns whether the file exists and may be used in these ways."""
    try:
        return _vfs.mode(_place("access", path, dir_fd)) >> 6 & mode == mode
    except OSError:
        return False


def listdir(path: Path | int | None = None) -> list[Any]:
    """Returns the names in a folder."""
    place = _place("listdir", "." if path is None else path, None, ", integer or None")
    names = _vfs.names(place)
    return [name.encode() for name in names] if isinstance(place, bytes) else names


class DirEntry:
    """One name that `scandir` found."""

    __slots__ = ("_mode", "_status", "name", "path")
    __class_getitem__: Any = classmethod(type(list[int]))  # pyright: ignore

    def __init__(self, name: Name, path: Name) -> None:
        self.name, self.path, self._mode = name, path, _vfs.mode(path)
        self._status: stat_result | None = None

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._mode & _KIND_BITS == _FOLDER

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._mode & _KIND_BITS == _FILE

    def is_symlink(self) -> bool:
        return False

    def is_junction(self) -> bool:
        return False

    def stat(self, *, follow_symlinks: bool = True) -> stat_result:
        self._status = self._status or _status(self.path)
        return self._status

    def inode(self) -> int:
        return self.stat()[1]

    def __fspath__(self) -> Name:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"


class _ScandirIterator:
    def __init__(self, entries: list[DirEntry]) -> None:
        self._entries: Iterator[DirEntry] = iter(entries)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def close(self) -> None:
        self._entries = iter(())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def scandir(path: Path | None = None) -> _ScandirIterator:
    """Iterates over the entries of a folder."""
    folder = _place("scandir", "." if path is None else path)
    slash: Any = b"/" if isinstance(folder, bytes) else "/"
    prefix: Any = folder if folder.endswith(slash) else folder + slash
    return _ScandirIterator([DirEntry(name, prefix + name) for name in listdir(folder)])


def chdir(path: Path) -> None:
    """Changes the current folder."""
    _vfs.change_folder(_place("chdir", path))


def getcwdb() -> bytes:
    """Returns the current folder as bytes."""
    return getcwd().encode()


def mkdir(path: Path, mode: int = 0o777, *, dir_fd: None = None) -> None:
    """Makes a folder."""
    place, mode = _place("mkdir", path, dir_fd), mode & ~_mask
    _vfs.make_folder(place)
    _vfs.set_mode(place, mode)


def rmdir(path: Path, *, dir_fd: None = None) -> None:
    """Removes an empty folder."""
    _vfs.remove(_place("rmdir", path, dir_fd), True)


def remove(path: Path, *, dir_fd: None = None) -> None:
    """Removes a file."""
    _vfs.remove(_place("remove", path, dir_fd), False)


def unlink(path: Path, *, dir_fd: None = None) -> None:
    """Removes a file."""
    _vfs.remove(_place("unlink", path, dir_fd), False)


def rename(src: Path, dst: Path, *, src_dir_fd: None = None, dst_dir_fd: None = None) -> None:
    """Moves a file or folder, replacing any file that has the new name."""
    source, target = _place("rename: src", src, src_dir_fd), _place("rename: dst", dst, dst_dir_fd)
    _vfs.rename(source, target, False)


replace = rename


def link(src: Path, dst: Path, *, follow_symlinks: bool = True) -> None:
    """Gives a file a second name."""
    _vfs.rename(_place("link: src", src), _place("link: dst", dst), True)


def symlink(src: Path, dst: Path, target_is_directory: bool = False) -> NoReturn:
    """Fails, because there are no symbolic links."""
    raise OSError(_EPERM, "Symbolic links are not available in Vivarium", src, None, dst)


def readlink(path: Path, *, dir_fd: None = None) -> NoReturn:
    """Fails, because there are no symbolic links."""
    place = _place("readlink", path, dir_fd)
    _vfs.mode(place)
    _fail(_EINVAL, place)


def chmod(path: Path | int, mode: int, *, dir_fd: None = None, follow_symlinks: bool = True) -> None:
    """Sets a file's permissions."""
    _vfs.set_mode(_place("chmod", path, dir_fd, " or integer"), mode)


def fchmod(fd: int, mode: int) -> None:
    """Sets an open file's permissions."""
    _vfs.set_mode(fd, mode)


def umask(mask: int, /) -> int:
    """Sets the permissions that `mkdir` and `open` leave out, and returns the last setting."""
    global _mask
    previous, _mask = _mask, mask & 0o777
    return previous


def utime(
    path: Path | int,
    times: tuple[float, float] | None = None,
    *,
    ns: tuple[int, int] | None = None,
    dir_fd: None = None,
    follow_symlinks: bool = True,
) -> None:
    """Sets a file's time from the second of a pair, or to the present."""
    if times is not None and ns is not None:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    if times is not None and (type(times) is not tuple or len(times) != 2):
        raise TypeError("utime: 'times' must be either a tuple of two ints or None")
    moment = ns[1] if ns else int(times[1] * 10**9) if times else _time.time_ns()
    _vfs.set_modified(_place("utime", path, dir_fd, " or integer"), moment)


def open(path: Path, flags: int, mode: int = 0o777, *, dir_fd: None = None) -> int:
    """Opens a file, and returns its descriptor."""
    place = _place("open", path, dir_fd)
    if flags & O_DIRECTORY and _vfs.mode(place) & _KIND_BITS != _FOLDER:
        _fail(_ENOTDIR, place)
    is_new = flags & O_CREAT and not access(place, F_OK)
    fd = _vfs.open(place, flags)
    if is_new:
        _vfs.set_mode(fd, mode & ~_mask)
    return fd


def closerange(fd_low: int, fd_high: int, /) -> None:
    """Closes whichever descriptors are open in a range."""
    for fd in range(max(fd_low, 0), min(fd_high, 1024)):
        try:
            close(fd)
        except OSError:
            pass


def dup(fd: int, /) -> int:
    """Returns a second descriptor for the same open file."""
    return _vfs.duplicate(fd)


def dup2(fd: int, fd2: int, inheritable: bool = True) -> int:
    """Makes the second descriptor stand for the same open file as the first."""
    return _vfs.duplicate(fd, fd2)


def readinto(fd: int, buffer: Any, /) -> int:
    """Reads from a descriptor into a buffer, and returns how many bytes."""
    with memoryview(buffer).cast("B") as view:
        data = read(fd, len(view))
        view[: len(data)] = data
    return len(data)


def ftruncate(fd: int, length: int, /) -> None:
    """Cuts or pads an open file to a length."""
    _vfs.resize(fd, length)


def truncate(path: Path | int, length: int) -> None:
    """Cuts or pads a file to a length."""
    fd = dup(path) if isinstance(path, int) else open(path, O_WRONLY)
    try:
        _vfs.resize(fd, length)
    finally:
        close(fd)


def fsync(fd: Any) -> None:
    """Checks the descriptor. There is no disk to wait for."""
    _vfs.mode(fd if isinstance(fd, int) else fd.fileno())


def isatty(fd: int, /) -> bool:
    """Returns False, because there is no terminal."""
    return False


def device_encoding(fd: int) -> None:
    """Returns None, because there is no terminal."""


def get_terminal_size(fd: int = 1, /) -> NoReturn:
    """Fails, because there is no terminal. `shutil.get_terminal_size` has a default."""
    _fail(_ENOTTY)


def get_inheritable(fd: int, /) -> bool:
    """Returns whether it is a standard stream."""
    fsync(fd)
    return fd <= 2


def set_inheritable(fd: int, inheritable: bool, /) -> None:
    """Checks the descriptor. There is no other process to inherit it."""
    fsync(fd)


def putenv(name: bytes | str, value: bytes | str, /) -> None:
    """Checks a variable. There is no other process to see it."""
    name, value = (text.encode() if isinstance(text, str) else text for text in (name, value))
    if b"\0" in name + value:
        raise ValueError("embedded null byte")
    if b"=" in name:
        raise ValueError("illegal environment variable name")
    if not name:
        _fail(_EINVAL)


def unsetenv(name: bytes | str, /) -> None:
    """Checks a variable's name."""
    putenv(name, b"")


def _create_environ() -> dict[bytes, bytes]:
    return environ


def getpid() -> int:
    """Returns the number of the one process."""
    return 42


def getppid() -> int:
    """Returns the number of its parent."""
    return 1


def getuid() -> int:
    """Returns the number of the one user, which is also that of its group."""
    return _USER


geteuid = getgid = getegid = getuid


def getlogin() -> str:
    """Returns the name of the one user."""
    return "learner"


def cpu_count() -> int:
    """Returns 1, because threads take turns."""
    return 1


def uname() -> Any:
    """Describes the system."""
    return uname_result(("Linux", "vivarium", "6.0.0", "Vivarium", "wasm32"))


def times() -> Any:
    """Returns the seconds that the program has used."""
    return times_result((_time.process_time(), 0.0, 0.0, 0.0, _time.monotonic()))


def system(command: Name) -> int:
    """Clears the screen for "clear" or "cls". Any other command is not found."""
    text = command.decode() if isinstance(command, bytes) else command
    if text.strip() in ("clear", "cls"):
        write(1, b"\x1b[H\x1b[2J")
        return 0
    write(2, f"{text}: other programs are not available in Vivarium\n".encode())
    return 127 << 8


def _exit(status: int) -> NoReturn:
    """Ends the program by raising SystemExit."""
    raise SystemExit(status)


# `os` takes every other public name.
del TYPE_CHECKING
