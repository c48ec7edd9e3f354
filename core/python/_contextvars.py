"""Variables whose values belong to a context. Each thread and each task has its own context."""

# pyright: reportPrivateUsage=false, reportAttributeAccessIssue=false, reportUnknownVariableType=false

from _thread import _thread_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, ItemsView, Iterator, KeysView, ValuesView
    from typing import Any, NoReturn, Self

_state: Callable[[], dict[str, Context]] = _thread_state
_GenericAlias: Any = type(list[int])
_ABSENT: Any = object()


def _current() -> Context:
    state = _state()
    if "context" not in state:
        state["context"] = Context()
    return state["context"]


def _checked(key: object) -> ContextVar:
    if not isinstance(key, ContextVar):
        raise TypeError(f"a ContextVar key was expected, got {key!r}")
    return key


class _Final:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__base__ and cls.__base__ is not _Final:
            name = f"_contextvars.{cls.__base__.__name__}"
            raise TypeError(f"type {name!r} is not an acceptable base type")

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"cannot pickle '_contextvars.{type(self).__name__}' object")


class Context(_Final):
    """A mapping from context variables to their values."""

    __slots__ = ("__weakref__", "_entered", "_values")

    def __init__(self, *args: object, **keywords: object) -> None:
        if args or keywords:
            raise TypeError("Context() does not accept any arguments")
        # It is replaced and never changed, so copies can share it.
        self._values: dict[ContextVar, Any] = {}
        self._entered = False

    def run(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        """Calls the function in this context."""
        if self._entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        state, previous = _state(), _current()
        state["context"], self._entered = self, True
        try:
            return function(*args, **keywords)
        finally:
            state["context"], self._entered = previous, False

    def copy(self) -> Context:
        """Returns a context with the same values."""
        copy = object.__new__(Context)
        copy._values, copy._entered = self._values, False
        return copy

    def get(self, key: ContextVar, default: Any = None, /) -> Any:
        return self._values.get(_checked(key), default)

    def keys(self) -> KeysView[ContextVar]:
        return self._values.keys()

    def values(self) -> ValuesView[Any]:
        return self._values.values()

    def items(self) -> ItemsView[ContextVar, Any]:
        return self._values.items()

    def __getitem__(self, key: ContextVar) -> Any:
        return self._values[_checked(key)]

    def __contains__(self, key: object) -> bool:
        return _checked(key) in self._values

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Context) else NotImplemented


class ContextVar(_Final):
    """A variable that has a separate value in each context."""

    __slots__ = ("_default", "_name")
    __class_getitem__: Any = classmethod(_GenericAlias)

    def __init__(self, name: object, /, *, default: Any = _ABSENT) -> None:
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        self._name, self._default = name, default

    @property
    def name(self) -> str:
        return self._name

    def get(self, default: Any = _ABSENT, /) -> Any:
        """Returns the value in the current context, or else a default."""
        value = _current()._values.get(self, self._default if default is _ABSENT else default)
        if value is _ABSENT:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        """Sets the value in the current context, and returns a token for undoing that."""
        context, token = _current(), object.__new__(Token)
        token._context, token._var, token._used = context, self, False
        token._old = context._values.get(self, _ABSENT)
        context._values = {**context._values, self: value}
        return token

    def reset(self, token: object, /) -> None:
        """Restores the value from before the `set` that gave the token."""
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token._var is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not _current():
            raise ValueError(f"{token!r} was created in a different Context")
        values = {**token._context._values, self: token._old}
        if token._old is _ABSENT:
            del values[self]
        token._context._values, token._used = values, True

    def __repr__(self) -> str:
        default = "" if self._default is _ABSENT else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


class Token(_Final):
    """What `ContextVar.set` replaced."""

    __slots__ = ("_context", "_old", "_used", "_var")
    __class_getitem__: Any = classmethod(_GenericAlias)
    __hash__: Any = None
    MISSING = _Missing()

    if TYPE_CHECKING:
        _context: Context
        _old: Any
        _used: bool
        _var: ContextVar

    def __init__(self) -> None:
        raise RuntimeError("Tokens can only be created by ContextVars")

    @property
    def var(self) -> ContextVar:
        return self._var

    @property
    def old_value(self) -> Any:
        return Token.MISSING if self._old is _ABSENT else self._old

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._var.reset(self)

    def __repr__(self) -> str:
        return f"<Token{' used' if self._used else ''} var={self._var!r} at {id(self):#x}>"


def copy_context() -> Context:
    """Returns a copy of the current context."""
    return _current().copy()
