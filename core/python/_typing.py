"""The classes behind type parameters and `type` statements, which `typing` builds on."""

# pyright: reportPrivateUsage=false, reportUnusedFunction=false

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn, Self

    type Evaluator = Callable[[int], Any]

_VALUE, _STRING = 1, 4

# `types` names these too, but this module must be quick to import.
Union: Any = type(int | str)
_GenericAlias: Any = type(list[int])


def _library() -> Any:
    return sys.modules.get("typing") or __import__("typing")


def _identity(value: Any, /) -> Any:
    return value


# `NewType` makes it a `__call__`, where it must not be bound.
_idfunc = staticmethod(_identity)


def _calling_module() -> str | None:
    """The frames of this module are hidden, so the innermost one is the caller's."""
    return sys._getframemodulename(0)


def _check_name(maker: str, name: object) -> None:
    if not isinstance(name, str):
        raise TypeError(f"{maker}() argument 'name' must be str, not {type(name).__name__}")


class _Sealed:
    """Instances keep their fields out of `__dict__`, and the classes cannot be derived from."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            base = next(base for base in cls.__bases__ if issubclass(base, _Sealed))
            raise TypeError(f"type 'typing.{base.__name__}' is not an acceptable base type")
        cls.__module__ = "typing"


class NoDefaultType(_Sealed):
    """The class of NoDefault."""

    __slots__ = ()

    def __new__(cls) -> NoDefaultType:
        return NoDefault

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = object.__new__(NoDefaultType)


class _ConstEvaluator:
    """Stands in for the function that evaluates a value, when the value was given at once."""

    __slots__ = ("_value",)

    def __init__(self, value: Any) -> None:
        self._value = value

    def __call__(self, format: int, /) -> Any:
        if format != _STRING:
            return self._value
        from annotationlib import type_repr

        value = self._value
        if type(self._value) is tuple:
            return f"({', '.join(map(type_repr, value))})"
        return type_repr(value)

    def __repr__(self) -> str:
        return f"<constevaluator {self._value!r}>"


class _Lazy:
    """A value that is evaluated when it is first needed."""

    __slots__ = ("evaluate", "_value")

    def __init__(self, evaluate: Evaluator | None, absent: Any = None) -> None:
        self.evaluate = evaluate
        if evaluate is None:
            self._value = absent

    def get(self) -> Any:
        if self.evaluate is not None and not hasattr(self, "_value"):
            self._value = self.evaluate(_VALUE)
        return self._value


class _Parameter(_Sealed):
    """What the three kinds of type parameter share."""

    __slots__ = ("_name", "_default", "_bound", "_constraints", "_variance")
    _name: str
    _default: _Lazy
    _bound: _Lazy
    _constraints: _Lazy
    _variance: str

    @classmethod
    def _blank(cls, name: str, variance: str = "") -> Self:
        parameter = object.__new__(cls)
        parameter._name, parameter._variance = name, variance
        parameter._default = _Lazy(None, NoDefault)
        parameter._bound, parameter._constraints = _Lazy(None), _Lazy(None, ())
        return parameter

    @classmethod
    def _declared(cls, name: str, default: Any, variance: str = "") -> Self:
        _check_name(cls.__qualname__.lower(), name)
        parameter = cls._blank(name, variance)
        if default is not NoDefault:
            parameter._default = _Lazy(_ConstEvaluator(default))
        vars(parameter)["__module__"] = _calling_module()
        return parameter

    @property
    def __name__(self) -> str:
        return self._name

    @property
    def __default__(self) -> Any:
        return self._default.get()

    @property
    def evaluate_default(self) -> Evaluator:
        return self._default.evaluate or _ConstEvaluator(NoDefault)

    def has_default(self) -> bool:
        """Whether the parameter has a default."""
        return self._default.evaluate is not None

    def __repr__(self) -> str:
        return self._variance + self._name

    def __reduce__(self) -> str:
        return self._name

    def __mro_entries__(self, bases: object) -> NoReturn:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


def _variance_sign(covariant: object, contravariant: object, inferred: object) -> str:
    if covariant and contravariant:
        raise ValueError("Bivariant types are not supported.")
    if inferred and (covariant or contravariant):
        raise ValueError("Variance cannot be specified with infer_variance.")
    return "" if inferred else "+" if covariant else "-" if contravariant else "~"


class _Variant(_Parameter):
    __slots__ = ()

    def _limit(self, bound: Any) -> None:
        if bound is not None:
            bound = _library()._type_check(bound, "Bound must be a type.")
            self._bound = _Lazy(_ConstEvaluator(bound))

    @property
    def __bound__(self) -> Any:
        return self._bound.get()

    @property
    def __covariant__(self) -> bool:
        return self._variance == "+"

    @property
    def __contravariant__(self) -> bool:
        return self._variance == "-"

    @property
    def __infer_variance__(self) -> bool:
        return not self._variance

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]


class TypeVar(_Variant):
    """A variable that stands for a type."""

    def __new__(
        cls,
        name: str,
        *constraints: Any,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> Self:
        variance = _variance_sign(covariant, contravariant, infer_variance)
        variable = cls._declared(name, default, variance)
        variable._limit(bound)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        if constraints:
            variable._constraints = _Lazy(_ConstEvaluator(constraints))
        return variable

    @property
    def __constraints__(self) -> tuple[Any, ...]:
        return self._constraints.get()

    @property
    def evaluate_bound(self) -> Evaluator | None:
        return self._bound.evaluate

    @property
    def evaluate_constraints(self) -> Evaluator | None:
        return self._constraints.evaluate

    def __typing_subst__(self, argument: Any, /) -> Any:
        return _library()._typevar_subst(self, argument)

    def __typing_prepare_subst__(self, alias: Any, arguments: tuple[Any, ...], /) -> Any:
        position, given = alias.__parameters__.index(self), len(arguments)
        if position < given:
            return arguments
        if position == given and self.has_default():
            return (*arguments, self.__default__)
        raise TypeError(
            f"Too few arguments for {alias!r}; actual {given}, expected at least {position + 1}"
        )


class _ParamSpecPart(_Sealed):
    __slots__ = ("_origin", "__weakref__")
    _suffix = ""

    def __init__(self, origin: Any) -> None:
        self._origin = origin

    @property
    def __origin__(self) -> Any:
        return self._origin

    def __repr__(self) -> str:
        origin = self._origin
        return f"{origin.__name__ if type(origin) is ParamSpec else repr(origin)}.{self._suffix}"

    def __eq__(self, other: Any) -> Any:
        return self._origin == other._origin if type(other) is type(self) else NotImplemented

    def __mro_entries__(self, bases: object) -> NoReturn:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class ParamSpecArgs(_ParamSpecPart):
    """The positional arguments of a ParamSpec."""

    __slots__ = ()
    _suffix = "args"


class ParamSpecKwargs(_ParamSpecPart):
    """The keyword arguments of a ParamSpec."""

    __slots__ = ()
    _suffix = "kwargs"


class ParamSpec(_Variant):
    """A variable that stands for the parameters of a callable."""

    def __new__(
        cls,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> Self:
        variance = _variance_sign(covariant, contravariant, infer_variance)
        variable = cls._declared(name, default, variance)
        variable._limit(bound)
        return variable

    @property
    def args(self) -> ParamSpecArgs:
        return ParamSpecArgs(self)

    @property
    def kwargs(self) -> ParamSpecKwargs:
        return ParamSpecKwargs(self)

    def __typing_subst__(self, argument: Any, /) -> Any:
        return _library()._paramspec_subst(self, argument)

    def __typing_prepare_subst__(self, alias: Any, arguments: Any, /) -> Any:
        return _library()._paramspec_prepare_subst(self, alias, arguments)


class TypeVarTuple(_Parameter):
    """A variable that stands for any number of types."""

    def __new__(cls, name: str, *, default: Any = NoDefault) -> Self:
        return cls._declared(name, default)

    def __iter__(self) -> Iterator[Any]:
        yield _library().Unpack[self]

    def __typing_subst__(self, argument: Any, /) -> NoReturn:
        raise TypeError("Substitution of bare TypeVarTuple is not supported")

    def __typing_prepare_subst__(self, alias: Any, arguments: Any, /) -> Any:
        return _library()._typevartuple_prepare_subst(self, alias, arguments)


def _starred(value: Any) -> Any:
    return next(iter(value))


def _with_stars(parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(_starred(each) if type(each) is TypeVarTuple else each for each in parameters)


class TypeAliasType(_Sealed):
    """What a type statement makes: a name for a type, which is evaluated when first needed."""

    __slots__ = ("_name", "_parameters", "_value", "_module")
    _name: str
    _parameters: tuple[Any, ...]
    _value: _Lazy
    _module: str | None
    # Tells `|` that an alias is a type.
    __typing_is_alias__ = True

    def __new__(cls, name: str, value: Any, *, type_params: Any = ()) -> TypeAliasType:
        _check_name("typealias", name)
        if not issubclass(type_params.__class__, tuple):
            raise TypeError("type_params must be a tuple")
        defaulted = False
        for parameter in type_params:
            if not isinstance(parameter, _Parameter):
                raise TypeError(f"Expected a type param, got {parameter!r}")
            if defaulted and not parameter.has_default():
                raise TypeError(
                    f"non-default type parameter '{parameter!r}' follows default type parameter"
                )
            defaulted = parameter.has_default()
        return _make_alias(name, type_params, _ConstEvaluator(value))

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, "_module" if name == "__module__" else name)

    @property
    def __name__(self) -> str:
        return self._name

    @property
    def __value__(self) -> Any:
        return self._value.get()

    @property
    def evaluate_value(self) -> Evaluator | None:
        return self._value.evaluate

    @property
    def __type_params__(self) -> tuple[Any, ...]:  # pyright: ignore[reportIncompatibleVariableOverride]
        return self._parameters

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return _with_stars(self._parameters)

    def __getitem__(self, arguments: Any) -> Any:
        if not self._parameters:
            raise TypeError("Only generic type aliases are subscriptable")
        return _GenericAlias(self, arguments)

    def __iter__(self) -> Iterator[Any]:
        yield _library().Unpack[self]

    def __or__(self, other: Any) -> Any:
        return Union[self, other] if _is_plain_type(other) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return Union[other, self] if _is_plain_type(other) else NotImplemented

    def __repr__(self) -> str:
        return self._name

    def __reduce__(self) -> str:
        return self._name


def _is_plain_type(value: object) -> bool:
    return value is None or isinstance(value, (type, _GenericAlias, Union, TypeAliasType))


class Generic:
    """The base of classes that take type parameters."""

    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls, parameters: Any) -> Any:
        return _library()._generic_class_getitem(cls, parameters)

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        _library()._generic_init_subclass(cls, *args, **kwargs)


# The VM calls the rest.


def _make_type_var(name: str, bound: Evaluator | None = None) -> TypeVar:
    variable = TypeVar._blank(name)
    variable._bound = _Lazy(bound)
    return variable


def _make_constrained(name: str, constraints: Evaluator) -> TypeVar:
    variable = TypeVar._blank(name)
    variable._constraints = _Lazy(constraints)
    return variable


_make_param_spec = ParamSpec._blank
_make_type_var_tuple = TypeVarTuple._blank


def _set_default(parameter: _Parameter, default: Evaluator) -> None:
    parameter._default = _Lazy(default)


def _make_generic_base(parameters: tuple[Any, ...]) -> Any:
    return _library()._GenericAlias(Generic, _with_stars(parameters))


def _make_alias(name: str, parameters: tuple[Any, ...] | None, value: Evaluator) -> TypeAliasType:
    alias = object.__new__(TypeAliasType)
    alias._name, alias._parameters, alias._value = name, parameters or (), _Lazy(value)
    alias._module = _calling_module()
    return alias


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if issubclass(value.__class__, tuple) else (value,)


def _spread(subscript: Any) -> tuple[Any, ...]:
    """The items of a subscript, with each `*tuple[X, Y]` replaced by X and Y."""
    items: list[Any] = []
    for item in _as_tuple(subscript):
        inner = getattr(item, "__typing_unpacked_tuple_args__", None)
        is_fixed = isinstance(inner, tuple) and inner[-1:] != (...,) and not isinstance(item, type)
        items += _as_tuple(inner) if is_fixed else (item,)
    return tuple(items)


def _substitute(alias: Any, arguments: Any, parameters: tuple[Any, ...], subscript: Any) -> Any:
    """The arguments of `alias[subscript]`, for a built-in generic alias or a union."""
    items = _spread(subscript)
    for parameter in parameters:
        if prepare := getattr(parameter, "__typing_prepare_subst__", None):
            items = _as_tuple(prepare(alias, items))
    if len(items) != len(parameters):
        amount = "many" if len(items) > len(parameters) else "few"
        raise TypeError(
            f"Too {amount} arguments for {alias!r}; actual {len(items)}, expected {len(parameters)}"
        )
    return _replace_all(arguments, dict(zip(map(id, parameters), items, strict=True)))


def _replace_all(arguments: Any, chosen: dict[int, Any]) -> tuple[Any, ...]:
    result: list[Any] = []
    for argument in arguments:
        replaced = _replace(argument, chosen)
        is_type = isinstance(argument, type)
        if is_type or not getattr(argument, "__typing_is_unpacked_typevartuple__", False):
            result.append(replaced)
        elif issubclass(replaced.__class__, tuple):
            result += replaced
        else:
            kind, found = type(argument).__name__, type(replaced).__name__
            raise TypeError(
                f"expected __typing_subst__ of {kind} objects to return a tuple, not {found}"
            )
    return tuple(result)


def _replace(argument: Any, chosen: dict[int, Any]) -> Any:
    kind = argument.__class__
    if issubclass(kind, type):
        return argument
    if issubclass(kind, (tuple, list)):
        replaced = _replace_all(argument, chosen)
        return replaced if issubclass(kind, tuple) else list(replaced)
    if hasattr(argument, "__typing_subst__"):
        return argument.__typing_subst__(chosen[id(argument)])
    inner: Any = getattr(argument, "__parameters__", None)
    if not inner or not issubclass(inner.__class__, tuple):
        return argument
    items: list[Any] = []
    for parameter in inner:
        item = chosen.get(id(parameter), parameter)
        items += _as_tuple(item) if hasattr(parameter, "__iter__") else (item,)
    return argument[tuple(items)]
