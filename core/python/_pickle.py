"""The classes and errors of `pickle`, and its rare instructions. The loops are in `_pickle_core`."""

# pyright: reportUnknownVariableType=false, reportUnknownArgumentType=false
# pyright: reportUnknownMemberType=false, reportUnknownLambdaType=false, reportUnusedFunction=false

import copyreg
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    # Bytes to write, an object in a tuple to save, or None to put the planned object in the memo.
    type Plan = list[bytes | tuple[object] | None]

_core: Any = __import__("_pickle_core")
_registries: Any = copyreg
_HIGHEST_PROTOCOL = 5


class PickleError(Exception):
    pass


class PicklingError(PickleError):
    pass


class UnpicklingError(PickleError):
    pass


def _library() -> Any:
    """`pickle` imports this module first, so it is asked for only when needed."""
    return __import__("pickle")


def _type_name(value: object) -> str:
    return _library()._T(value)


class PickleBuffer:
    """A buffer that protocol 5 can pass outside the pickle."""

    __module__ = "pickle"
    __slots__ = ("__weakref__", "_view")

    def __init__(self, buffer: Any, /) -> None:
        if not hasattr(type(buffer), "__buffer__"):
            raise TypeError(f"a bytes-like object is required, not {type(buffer).__name__!r}")
        self._view: memoryview | None = memoryview(buffer)

    def __buffer__(self, flags: int, /) -> memoryview:
        if self._view is None:
            raise ValueError("operation forbidden on released PickleBuffer object")
        return memoryview(self._view)

    def __reduce__(self) -> NoReturn:
        raise PicklingError("PickleBuffer can only be pickled with protocol >= 5")

    def raw(self) -> memoryview:
        """Returns a view of the bytes."""
        view = self.__buffer__(0)
        if not view.contiguous:
            raise BufferError("cannot extract raw buffer from non-contiguous buffer")
        return view.cast("B")

    def release(self) -> None:
        """Lets go of the buffer."""
        self._view = None


def _add_note(error: BaseException, owner: object, role: str, *detail: object) -> None:
    error.add_note(" ".join(["when serializing", _type_name(owner), role, *map(repr, detail)]))


def _as_text(value: Any, protocol: int) -> bytes:
    if isinstance(value, str):
        escaped = value.translate({code: f"\\u{code:04x}" for code in b"\\\0\n\r\x1a"})
        return b"V" + escaped.encode("raw-unicode-escape") + b"\n"
    if isinstance(value, float):
        return b"F%a\n" % value
    if isinstance(value, bool):
        return b"I%02d\n" % value
    return (b"I%d\n" if -(2**31) <= value < 2**31 else b"L%dL\n") % value


def _reduce_bytes(data: bytes | bytearray) -> tuple[Any, ...]:
    if not data:
        return type(data), ()
    if isinstance(data, bytearray):
        return bytearray, (bytes(data),)
    return __import__("codecs").encode, (data.decode("latin1"), "latin1")


def _reduce_plainly(value: object) -> object:
    if (method := getattr(value, "__reduce__", None)) is None:
        raise PicklingError(f"Can't pickle {_type_name(value)} object")
    return method()


def _refuse_reduction(reduced: Any) -> NoReturn:
    if not issubclass(reduced.__class__, tuple):
        raise PicklingError(f"__reduce__ must return a string or tuple, not {_type_name(reduced)}")
    if not 2 <= len(reduced) <= 6:
        raise PicklingError("tuple returned by __reduce__ must contain 2 through 6 elements")
    maker, arguments, _, items, pairs, setter = (*reduced, *[None] * (6 - len(reduced)))
    place, wanted, found = next(
        fault
        for *fault, is_sound in [
            ("first", "callable", maker, callable(maker)),
            ("second", "a tuple", arguments, isinstance(arguments, tuple)),
            ("fourth", "an iterator", items, items is None or hasattr(items, "__next__")),
            ("fifth", "an iterator", pairs, pairs is None or hasattr(pairs, "__next__")),
            ("sixth", "callable", setter, False),
        ]
        if not is_sound
    )
    raise PicklingError(
        f"{place} item of the tuple returned by __reduce__ must be {wanted}, not {_type_name(found)}"
    )


def _check_class(maker: str, value: object, cls: object) -> None:
    if not isinstance(cls, type):
        raise PicklingError(f"first argument to {maker}() must be a class, not {_type_name(cls)}")
    if maker == "__newobj__" and cls is not value.__class__:
        raise PicklingError(f"first argument to {maker}() must be {value.__class__!r}, not {cls!r}")


def _plan_new_with_keywords(value: object, given: Any, protocol: int, _: bool) -> Plan:
    if len(given) != 3:
        raise PicklingError(f"__newobj_ex__ expected 3 arguments, got {len(given)}")
    cls, arguments, keywords = given
    _check_class("__newobj_ex__", value, cls)
    for place, part, wanted in ("second", arguments, tuple), ("third", keywords, dict):
        if not isinstance(part, wanted):
            kinds = f"{wanted.__name__}, not {_type_name(part)}"
            raise PicklingError(f"{place} argument to __newobj_ex__() must be a {kinds}")
    if protocol >= 4:
        return [(cls,), (arguments,), (keywords,), b"\x92"]
    maker = __import__("functools").partial(cls.__new__, cls, *arguments, **keywords)
    return [(maker,), ((),), b"R"]


def _plan_persistent(identifier: object, *_: object) -> Plan:
    if not (text := str(identifier)).isascii():
        raise PicklingError("persistent IDs in protocol 0 must be ASCII strings")
    return [f"P{text}\n".encode()]


def _plan_buffer(
    buffer: PickleBuffer, callback: Callable[[object], object] | None, *_: object
) -> Plan:
    view = memoryview(buffer)
    if not view.contiguous:
        raise PicklingError(
            "PickleBuffer can not be pickled when pointing to a non-contiguous buffer"
        )
    if callback is not None and not callback(buffer):
        return [b"\x97\x98" if view.readonly else b"\x97"]
    data = view.tobytes("A")
    op, size = (b"\x96", 8) if not view.readonly else (b"C", 1) if len(data) < 256 else (b"B", 4)
    return [op + len(data).to_bytes(size, "little"), data, None]


def _plan_global(value: Any, name: str | None, protocol: int, fix_imports: bool) -> Plan:
    name = name if name is not None else getattr(value, "__qualname__", None) or value.__name__
    module = _library().whichmodule(value, name)
    if protocol >= 2 and (code := _registries._extension_registry.get((module, name))) is not None:
        if not 0 < code < 2**31:
            raise RuntimeError(f"extension code {code} is out of range")
        op, size = (b"\x82", 1) if code < 2**8 else (b"\x83", 2) if code < 2**16 else (b"\x84", 4)
        return [op + code.to_bytes(size, "little")]
    if protocol >= 4:
        return [(module,), (name,), b"\x93", None]
    first, *attributes = str(name).split(".")
    if fix_imports and protocol < 3:
        old: Any = __import__("_compat_pickle")
        moved = (old.REVERSE_IMPORT_MAPPING.get(module, module), first)
        module, first = old.REVERSE_NAME_MAPPING.get((module, first), moved)
    line = b"c"
    for kind, text in ("module", module), ("global", first):
        try:
            line += text.encode("utf-8" if protocol == 3 else "ascii") + b"\n"
        except UnicodeEncodeError:
            message = f"can't pickle {kind} identifier {text!r} using pickle protocol {protocol}"
            raise PicklingError(message)  # noqa: B904
    opener, closer = (b"(", b"tR") if protocol < 2 else (b"", b"\x86R")
    plan: Plan = [(getattr,), opener] * len(attributes)
    return [*plan, line, *(step for it in attributes for step in ((it,), closer)), None]


def _checked_protocol(protocol: Any, buffer_callback: object) -> int:
    if protocol is None or (protocol := range(protocol).stop) < 0:
        return _HIGHEST_PROTOCOL
    if protocol > _HIGHEST_PROTOCOL:
        raise ValueError(f"pickle protocol must be <= {_HIGHEST_PROTOCOL}")
    if buffer_callback is not None and protocol < 5:
        raise ValueError("buffer_callback needs protocol >= 5")
    return protocol


class PicklerMemoProxy:
    def __init__(self, memo: Any) -> None:
        self._memo = memo

    def clear(self) -> None:
        self._memo.clear()

    def copy(self) -> dict[int, Any]:
        return {id(entry[1]): entry for entry in self._memo.entries()}

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


class UnpicklerMemoProxy(PicklerMemoProxy):
    def copy(self) -> dict[int, Any]:
        return dict(self._memo.entries())


def _memo_property(proxy: type[PicklerMemoProxy]) -> property:
    def replace(owner: Any, given: Any) -> None:
        if type(given) not in (proxy, dict):
            found = type(given).__name__
            raise TypeError(
                f"'memo' attribute must be a {proxy.__name__} object or dict, not {found}"
            )
        memo = _core.Memo()
        for entry in given.copy().values() if proxy is PicklerMemoProxy else given.copy().items():
            if entry[0] < 0:
                raise ValueError("memo key must be positive integers.")
            memo.add(*entry)
        owner._memo = memo

    return property(lambda owner: proxy(owner._memo), replace)


class Pickler:
    """Writes objects to a binary file."""

    memo = _memo_property(PicklerMemoProxy)
    fast = 0
    __settings: tuple[Any, ...] = ()

    def __init__(
        self,
        file: Any,
        protocol: int | None = None,
        fix_imports: bool = True,
        buffer_callback: object = None,
    ) -> None:
        protocol = _checked_protocol(protocol, buffer_callback)
        if not hasattr(file, "write"):
            raise TypeError("file must have a 'write' attribute")
        self.__settings = protocol, fix_imports, buffer_callback, file.write
        self._memo, self.bin = _core.Memo(), int(protocol > 0)

    def persistent_id(self, obj: object, /) -> Any:
        """Override it to give an identifier that stands in for the object."""

    def clear_memo(self) -> None:
        """Forgets which objects have been written."""
        self._memo.clear()

    def dump(self, obj: object, /) -> None:
        """Writes one object."""
        if not self.__settings:
            raise PicklingError(
                f"Pickler.__init__() was not called by {type(self).__name__}.__init__()"
            )
        protocol, fix_imports, *output = self.__settings
        identify: Any = self.persistent_id
        is_usual = getattr(identify, "__func__", None) is Pickler.persistent_id
        hooks = None if is_usual else identify, getattr(self, "reducer_override", None)
        table = getattr(self, "dispatch_table", copyreg.dispatch_table)
        _core.write(
            obj, protocol, fix_imports, None if self.fast else self._memo, table, *output, *hooks
        )


def dump(
    obj: object,
    file: Any,
    protocol: int | None = None,
    *,
    fix_imports: bool = True,
    buffer_callback: object = None,
) -> None:
    """Writes an object to a binary file."""
    Pickler(file, protocol, fix_imports, buffer_callback).dump(obj)


def dumps(
    obj: object,
    protocol: int | None = None,
    *,
    fix_imports: bool = True,
    buffer_callback: object = None,
) -> bytes:
    """Returns an object as bytes."""
    protocol = _checked_protocol(protocol, buffer_callback)
    return _core.write(
        obj, protocol, fix_imports, _core.Memo(), copyreg.dispatch_table, buffer_callback
    )


def _fill(target: Any, items: list[object], is_set: bool) -> None:
    if not is_set and hasattr(target, "extend"):
        target.extend(items)
    elif isinstance(target, set):
        set.update(target, items)
    else:
        for item in items:
            (target.add if is_set else target.append)(item)


def _build(target: object, state: Any) -> None:
    state, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
    for kind, part in ("state", state), ("slot state", slots):
        if part is not None and not isinstance(part, dict):
            raise UnpicklingError(f"{kind} is not a dictionary")
    for name, value in dict(state or ()).items():
        target.__dict__[sys.intern(name) if type(name) is str else name] = value
    for name, value in dict(slots or ()).items():
        setattr(target, name, value)


def _instantiate(cls: Any, *arguments: object) -> object:
    if arguments or not isinstance(cls, type) or hasattr(cls, "__getinitargs__"):
        return cls(*arguments)
    return cls.__new__(cls)  # pyright: ignore


class Unpickler:
    """Reads objects from a binary file."""

    memo = _memo_property(UnpicklerMemoProxy)
    __source: tuple[Any, ...] = ()

    def __init__(
        self,
        file: Any,
        *,
        fix_imports: bool = True,
        encoding: str = "ASCII",
        errors: str = "strict",
        buffers: Any = None,
    ) -> None:
        source = getattr(file, "read", None), getattr(file, "readline", None)
        if None in source:
            raise TypeError("file must have 'read' and 'readline' attributes")
        self.__source = source
        self._set_up(fix_imports, encoding, errors, buffers)

    def _set_up(self, fix_imports: bool, encoding: str, errors: str, buffers: Any) -> None:
        self._memo, self._protocol, self.__fix_imports = _core.Memo(), 0, fix_imports
        self.__codec, self.__buffers = (
            (encoding, errors),
            None if buffers is None else iter(buffers),
        )

    def load(self) -> Any:
        """Reads and returns one object."""
        if not self.__source:
            name = type(self).__name__
            raise UnpicklingError(f"Unpickler.__init__() was not called by {name}.__init__()")
        self._protocol = 0
        return _core.read(self, self._memo, *self.__source)

    def persistent_load(self, pid: object, /) -> Any:
        """Override it to give the object that an identifier stands for."""
        raise UnpicklingError(
            "A load persistent id instruction was encountered, "
            "but no persistent_load function was specified."
        )

    def find_class(self, module_name: str, global_name: str, /) -> Any:
        """Returns a class or function that the pickle names. Override it to restrict them."""
        sys.audit("pickle.find_class", module_name, global_name)
        if self._protocol < 3 and self.__fix_imports:
            old: Any = __import__("_compat_pickle")
            moved = (old.IMPORT_MAPPING.get(module_name, module_name), global_name)
            module_name, global_name = old.NAME_MAPPING.get((module_name, global_name), moved)
        __import__(module_name)
        found = sys.modules[module_name]
        if self._protocol < 4 or "." not in global_name:
            return getattr(found, global_name)
        try:
            for name in global_name.split("."):
                found = getattr(found, name)
        except AttributeError:
            raise AttributeError(f"Can't resolve path {global_name!r} on module {module_name!r}")  # noqa: B904
        return found

    def _obey(self, op: str, argument: Any) -> object:
        """Gives the value of one of the older or rarer instructions."""
        match op:
            case "I" if argument in (b"00", b"01"):
                return argument == b"01"
            case "I" | "L":
                return int(argument.removesuffix(b"L") if op == "L" else argument)
            case "F":
                return float(argument)
            case "V":
                return argument.decode("raw-unicode-escape")
            case "S":
                if len(argument) < 2 or argument[0] != argument[-1] or argument[0] not in b"'\"":
                    raise UnpicklingError("the STRING opcode argument must be quoted")
                return self._obey("T", __import__("codecs").escape_decode(argument[1:-1])[0])
            case "T" | "U":
                return argument if self.__codec[0] == "bytes" else argument.decode(*self.__codec)
            case "P" if not argument.isascii():
                raise UnpicklingError("persistent IDs in protocol 0 must be ASCII strings")
            case "P" | "Q":
                return self.persistent_load(argument.decode() if op == "P" else argument)
            case "c" | "i" if not all(argument[:2]):
                raise UnpicklingError("pickle data was truncated")
            case "c" | "i":
                names = [name.decode("utf-8" if op == "c" else "ascii") for name in argument[:2]]
                found = self.find_class(*names)
                return found if op == "c" else _instantiate(found, *argument[2])
            case "o" if not argument:
                raise UnpicklingError("unpickling stack underflow")
            case "o":
                return _instantiate(*argument)
            case "\x97":
                return self.__next_buffer()
            case "\x98":
                return (
                    argument if memoryview(argument).readonly else memoryview(argument).toreadonly()
                )
            case _:
                return self.__extension(argument)

    def __next_buffer(self) -> object:
        if self.__buffers is None:
            raise UnpicklingError(
                "pickle stream refers to out-of-band data but no *buffers* argument was given"
            )
        for buffer in self.__buffers:
            return buffer
        raise UnpicklingError("not enough out-of-band buffers")

    def __extension(self, code: int) -> object:
        if code <= 0:
            raise UnpicklingError("EXT specifies code <= 0")
        if code not in _registries._extension_cache:
            if code not in _registries._inverted_registry:
                raise ValueError(f"unregistered extension code {code}")
            _registries._extension_cache[code] = self.find_class(
                *_registries._inverted_registry[code]
            )
        return _registries._extension_cache[code]


def load(file: Any, **options: Any) -> Any:
    """Reads and returns one object from a binary file."""
    return Unpickler(file, **options).load()


def loads(
    data: bytes,
    /,
    *,
    fix_imports: bool = True,
    encoding: str = "ASCII",
    errors: str = "strict",
    buffers: Any = None,
) -> Any:
    """Returns the object that the bytes hold."""
    unpickler: Any = object.__new__(Unpickler)
    unpickler._set_up(fix_imports, encoding, errors, buffers)
    return _core.read(unpickler, unpickler._memo, data)
