"""The classes of syntax tree nodes, made from a table of their fields."""

# pyright: reportPrivateUsage=false, reportUnusedFunction=false

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

PyCF_ONLY_AST = 0x400
PyCF_TYPE_COMMENTS = 0x1000
PyCF_ALLOW_TOP_LEVEL_AWAIT = 0x2000
PyCF_OPTIMIZED_AST = 0x8000 | PyCF_ONLY_AST

_FUNCTION = (
    "(identifier name, arguments args, stmt* body, expr* decorator_list, expr? returns, "
    "string? type_comment, type_param* type_params)"
)
_FOR = "(expr target, expr iter, stmt* body, stmt* orelse, string? type_comment)"
_WITH = "(withitem* items, stmt* body, string? type_comment)"
_TRY = "(stmt* body, excepthandler* handlers, stmt* orelse, stmt* finalbody)"
_COMPREHENSION = "(expr elt, comprehension* generators)"

# `*` marks a list and `?` what may be None. The compiler numbers operators in this order.
_FAMILIES = {
    "mod": """Module(stmt* body, type_ignore* type_ignores) | Interactive(stmt* body)
        | Expression(expr body) | FunctionType(expr* argtypes, expr returns)""",
    "stmt": f"""FunctionDef{_FUNCTION} | AsyncFunctionDef{_FUNCTION}
        | ClassDef(identifier name, expr* bases, keyword* keywords, stmt* body, \
expr* decorator_list, type_param* type_params)
        | Return(expr? value) | Delete(expr* targets)
        | Assign(expr* targets, expr value, string? type_comment)
        | TypeAlias(expr name, type_param* type_params, expr value)
        | AugAssign(expr target, operator op, expr value)
        | AnnAssign(expr target, expr annotation, expr? value, int simple)
        | For{_FOR} | AsyncFor{_FOR} | While(expr test, stmt* body, stmt* orelse)
        | If(expr test, stmt* body, stmt* orelse) | With{_WITH} | AsyncWith{_WITH}
        | Match(expr subject, match_case* cases) | Raise(expr? exc, expr? cause)
        | Try{_TRY} | TryStar{_TRY} | Assert(expr test, expr? msg) | Import(alias* names)
        | ImportFrom(identifier? module, alias* names, int? level) | Global(identifier* names)
        | Nonlocal(identifier* names) | Expr(expr value) | Pass | Break | Continue""",
    "expr": f"""BoolOp(boolop op, expr* values) | NamedExpr(expr target, expr value)
        | BinOp(expr left, operator op, expr right) | UnaryOp(unaryop op, expr operand)
        | Lambda(arguments args, expr body) | IfExp(expr test, expr body, expr orelse)
        | Dict(expr?* keys, expr* values) | Set(expr* elts) | ListComp{_COMPREHENSION}
        | SetComp{_COMPREHENSION} | DictComp(expr key, expr value, comprehension* generators)
        | GeneratorExp{_COMPREHENSION} | Await(expr value) | Yield(expr? value)
        | YieldFrom(expr value) | Compare(expr left, cmpop* ops, expr* comparators)
        | Call(expr func, expr* args, keyword* keywords)
        | FormattedValue(expr value, int conversion, expr? format_spec)
        | Interpolation(expr value, constant str, int conversion, expr? format_spec)
        | JoinedStr(expr* values) | TemplateStr(expr* values)
        | Constant(constant value, string? kind)
        | Attribute(expr value, identifier attr, expr_context ctx)
        | Subscript(expr value, expr slice, expr_context ctx)
        | Starred(expr value, expr_context ctx) | Name(identifier id, expr_context ctx)
        | List(expr* elts, expr_context ctx) | Tuple(expr* elts, expr_context ctx)
        | Slice(expr? lower, expr? upper, expr? step)""",
    "expr_context": "Load | Store | Del",
    "boolop": "And | Or",
    "operator": """Add | Sub | Mult | MatMult | Div | Mod | Pow | LShift | RShift | BitOr | BitXor
        | BitAnd | FloorDiv""",
    "unaryop": "Invert | Not | UAdd | USub",
    "cmpop": "Eq | NotEq | Lt | LtE | Gt | GtE | Is | IsNot | In | NotIn",
    "excepthandler": "ExceptHandler(expr? type, identifier? name, stmt* body)",
    "pattern": """MatchValue(expr value) | MatchSingleton(constant value)
        | MatchSequence(pattern* patterns)
        | MatchMapping(expr* keys, pattern* patterns, identifier? rest)
        | MatchClass(expr cls, pattern* patterns, identifier* kwd_attrs, pattern* kwd_patterns)
        | MatchStar(identifier? name) | MatchAs(pattern? pattern, identifier? name)
        | MatchOr(pattern* patterns)""",
    "type_ignore": "TypeIgnore(int lineno, string tag)",
    "type_param": """TypeVar(identifier name, expr? bound, expr? default_value)
        | ParamSpec(identifier name, expr? default_value)
        | TypeVarTuple(identifier name, expr? default_value)""",
}
_LONERS = (
    "comprehension(expr target, expr iter, expr* ifs, int is_async)",
    "arguments(arg* posonlyargs, arg* args, arg? vararg, arg* kwonlyargs, expr?* kw_defaults, "
    "arg? kwarg, expr* defaults)",
    "arg(identifier arg, expr? annotation, string? type_comment)",
    "keyword(identifier? arg, expr value)",
    "alias(identifier name, identifier? asname)",
    "withitem(expr context_expr, expr? optional_vars)",
    "match_case(pattern pattern, expr? guard, stmt* body)",
)
_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")
_END_OPTIONAL = ("stmt", "expr", "excepthandler", "arg", "keyword", "alias")
_END_REQUIRED = ("pattern", "type_param")
_PRIMITIVES = {"identifier": str, "string": str, "int": int, "constant": object}
_REPR_DEPTH = 3
_NO_NAMES: Any = ()

_classes: dict[str, Any] = {}
# For each class of ours with fields, their types as the table writes them.
_declared: dict[type, dict[str, str]] = {}
_shared: dict[str, list[AST]] = {}


def _deprecated(message: str) -> None:
    import warnings

    warnings.warn(message, DeprecationWarning, stacklevel=1)


def _name_of(node: AST) -> str:
    return "ast.AST" if type(node) is AST else type(node).__name__


class AST:
    __module__ = "ast"
    __match_args__ = ()
    _fields = _attributes = _NO_NAMES

    def __init__(self, /, *args: object, **kwargs: object) -> None:
        fields: Any = type(self)._fields
        if len(args) > len(fields):
            most = f"at most {len(fields)}"
            noun = "argument" if len(fields) == 1 else "arguments"
            raise TypeError(f"{type(self).__name__} constructor takes {most} positional {noun}")
        for name, value in zip(fields, args, strict=False):
            setattr(self, name, value)
        missing = list(fields[len(args) :])
        for name, value in kwargs.items():
            if name in missing:
                missing.remove(name)
            elif name in fields:
                raise TypeError(f"{_name_of(self)} got multiple values for argument {name!r}")
            elif name not in self._attributes:
                _deprecated(
                    f"{_name_of(self)}.__init__ got an unexpected keyword argument {name!r}. "
                    "Support for arbitrary keyword arguments is deprecated "
                    "and will be removed in Python 3.15."
                )
            setattr(self, name, value)
        if missing and hasattr(type(self), "_field_types"):
            for name in missing:
                _fill_in(self, name)

    def __repr__(self) -> str:
        return _abridge(self, _REPR_DEPTH)

    def __reduce__(self) -> tuple[type, tuple[None, ...], dict[str, object]]:
        count = 0
        while count < len(self._fields) and self._fields[count] in vars(self):
            count += 1
        return type(self), (None,) * count, vars(self)

    def __replace__(self, /, **changes: object) -> Self:
        """Returns a copy of the node with some fields changed."""
        known = self._fields + self._attributes
        prefix = f"{_name_of(self)}.__replace__"
        for name in changes:
            if name not in known:
                raise TypeError(f"{prefix} got an unexpected keyword argument {name!r}.")
        values = {name: vars(self)[name] for name in known if name in vars(self)} | changes
        types: dict[str, object] = getattr(self, "_field_types", {})
        absent = sorted(
            repr(name)
            for name in self._fields
            if name not in values and not isinstance(types.get(name), _Union)
        )
        if absent:
            noun = "argument" if len(absent) == 1 else "arguments"
            raise TypeError(f"{prefix} missing {len(absent)} keyword {noun}: {', '.join(absent)}.")
        return type(self)(**values)


_Union: Any = type(int | None)
_GenericAlias: Any = type(list[int])


def _fill_in(node: Any, name: str) -> None:
    wanted = node._field_types.get(name)
    if wanted is None:
        _deprecated(
            f"Field {name!r} is missing from {_name_of(node)}._field_types. "
            "This will become an error in Python 3.15."
        )
    elif isinstance(wanted, _GenericAlias):
        setattr(node, name, [])
    elif wanted is _classes["expr_context"]:
        setattr(node, name, _shared["expr_context"][0])
    elif not isinstance(wanted, _Union):
        _deprecated(
            f"{_name_of(node)}.__init__ missing 1 required positional argument: {name!r}. "
            "This will become an error in Python 3.15."
        )


def _abridge(value: Any, depth: int) -> str:
    if not isinstance(value, AST):
        return repr(value)
    parts: list[str] = []
    for name in value._fields if depth > 0 else ():
        field: Any = getattr(value, name)
        if type(field) in (list, tuple) and field:
            ends = [_abridge(item, depth - 1) for item in field[:1] + field[1:][-1:]]
            inside = (", ..., " if len(field) > 2 else ", ").join(ends)
            parts.append(f"{name}=[{inside}]" if type(field) is list else f"{name}=({inside})")
        else:
            parts.append(f"{name}={_abridge(field, depth - 1)}")
    return f"{_name_of(value)}({', '.join(parts) if depth > 0 else '...'})"


def _resolve(declared: str) -> Any:
    name = declared.rstrip("?*")
    item: Any = _PRIMITIVES.get(name) or _classes[name]
    if declared.endswith("*"):
        return _GenericAlias(list, item)
    return item | None if declared.endswith("?") else item


class _FieldTypes:
    """Works out a class's `_field_types` when they are first wanted, to keep the import quick."""

    def __get__(self, instance: object, owner: Any) -> dict[str, Any]:
        owner = next(base for base in owner.__mro__ if base in _declared)
        types = {name: _resolve(declared) for name, declared in _declared[owner].items()}
        owner._field_types = owner.__annotations__ = types
        return types


def _define(signature: str, base: type, doc: str | None = None) -> Any:
    """A class with its own `doc` is a family, and has no fields."""
    name, _, inside = signature.removesuffix(")").partition("(")
    declared: dict[str, str] = {}
    namespace: dict[str, object] = {"__module__": "ast", "__doc__": doc or signature}
    for field in inside.split(", ") if inside else ():
        kind, field = field.split()
        declared[field] = kind
        if kind[-1] == "?":
            namespace[field] = None
    namespace["_fields"] = namespace["__match_args__"] = tuple(declared)
    if base is AST:
        namespace["_attributes"] = _POSITION if name in _END_OPTIONAL + _END_REQUIRED else ()
        if name in _END_OPTIONAL:
            namespace["end_lineno"] = namespace["end_col_offset"] = None
    if doc is None:
        namespace["_field_types"] = _FieldTypes()
    made = _classes[name] = type(name, (base,), namespace)
    if doc is None:
        _declared[made] = declared
    return made


def _define_all() -> None:
    for family, text in _FAMILIES.items():
        signatures = [signature.strip() for signature in text.split("|")]
        separator = f"\n{' ' * len(family)} | " if "(" in text else " | "
        base = _define(family, AST, f"{family} = {separator.join(signatures)}")
        members = [_define(signature, base) for signature in signatures]
        if "(" not in text:
            _shared[family] = [member() for member in members]
    for signature in _LONERS:
        _define(signature, AST)
    globals().update(_classes)


def _assemble(items: list[Any]) -> AST:
    """Builds a tree from the compiler's flat form, in which each node follows its fields."""
    stack: list[Any] = []
    for item in items:
        if item.__class__ is not tuple:
            stack.append(item)
        elif len(item) == 2:
            stack.append(_shared[item[0]][item[1]])
        elif len(item) == 1:
            start = len(stack) - item[0]
            stack[start:] = [stack[start:]]
        else:
            kind = _classes[item[0]]
            node: Any = object.__new__(kind)
            start = len(stack) - len(kind._fields)
            for index, name in enumerate(kind._fields, start):
                setattr(node, name, stack[index])
            if item[1]:
                _, node.lineno, node.col_offset, node.end_lineno, node.end_col_offset = item
            stack[start:] = [node]
    return stack[0]


_define_all()
del TYPE_CHECKING
