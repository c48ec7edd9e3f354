"""`compile` for syntax trees: the tree is checked, written as source and compiled, and the code is
then given the tree's own positions."""

# pyright: reportPrivateUsage=false

import ast
import copy
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    type Position = tuple[int, int, int, int]

_nodes: Any = __import__("_ast")
_compiler: Any = __import__("_compiler")
_Unparser: Any = __import__("_ast_unparse").Unparser

_ROOTS = {"exec": ast.Module, "eval": ast.Expression, "single": ast.Interactive}
_ATOMS = (type(None), type(...), bool, int, float, complex, str, bytes)
_STORED = ("target", "targets", "optional_vars")


def _check_constant(value: Any) -> None:
    if value.__class__ in (tuple, frozenset):
        for item in value:
            _check_constant(item)
    elif type(value) not in _ATOMS:
        raise TypeError(f"got an invalid type in Constant: {type(value).__name__}")


def _check_value(value: Any, kind: str, context: type) -> None:
    if kind == "constant":
        _check_constant(value)
    elif kind == "int":
        if not isinstance(value, int):
            raise ValueError(f"invalid integer value: {value!r}")
    elif kind in ("identifier", "string"):
        if type(value) is not str:
            raise TypeError(f"AST {kind} must be of type str")
    else:
        known = next((base for base in value.__class__.__mro__ if base in _nodes._declared), None)
        if known is None or not issubclass(known, _nodes._classes[kind]):
            raise TypeError(f"expected some sort of {kind}, but got {value!r}")
        _check_node(value, known, kind, context)


def _context_of(node: ast.AST, field: str, outer: type) -> type:
    if isinstance(node, ast.Delete):
        return ast.Del
    if field in _STORED or isinstance(node, ast.TypeAlias) and field == "name":
        return ast.Store
    return outer if isinstance(node, ast.Tuple | ast.List | ast.Starred) else ast.Load


def _check_node(node: Any, known: type, family: str, context: type) -> None:
    name = known.__name__
    for attribute in node._attributes[:2]:
        if not hasattr(node, attribute):
            raise TypeError(f'required field "{attribute}" missing from {family}')
        _check_value(getattr(node, attribute), "int", context)
    for field, declared in _nodes._declared[known].items():
        is_list = declared.endswith("*")
        if not hasattr(node, field) and not is_list:
            raise TypeError(f'required field "{field}" missing from {name}')
        value: Any = getattr(node, field, [])
        if is_list and not issubclass(value.__class__, list):
            raise TypeError(f'{name} field "{field}" must be a list, not a {type(value).__name__}')
        if is_list and not value and field == "body" and family != "mod":
            raise ValueError(f"empty body on {name}")
        kind = declared.rstrip("?*")
        for item in value if is_list else [value]:
            if item is not None or kind == "constant":
                _check_value(item, kind, _context_of(node, field, context))
            elif is_list and "?" not in declared:
                noun = "statement" if kind == "stmt" else "expression"
                raise ValueError(f"None disallowed in {noun} list")
            elif "?" not in declared:
                raise ValueError(f"field '{field}' is required for {name}")
    if "ctx" in node._fields and not isinstance(node.ctx, context):
        actual = type(node.ctx).__name__
        raise ValueError(f"expression must have {context.__name__} context but has {actual} instead")
    if family == "expr" and "ctx" not in node._fields and context is not ast.Load:
        raise ValueError(f"expression which can't be assigned to in {context.__name__} context")
    if known is ast.Name and node.id in ("None", "True", "False"):
        raise ValueError(f"identifier field can't represent '{node.id}' constant")


class _Writer(_Unparser):
    """Writes constants that no literal stands for, such as -1, so that they keep their meaning."""

    def traverse(self, node: Any) -> None:
        if isinstance(node, ast.Constant) and not isinstance(node.value, str | bytes):
            self.write(_literal(node.value))
        else:
            _Unparser.traverse(self, node)


def _literal(value: Any) -> str:
    if value.__class__ in (tuple, frozenset):
        items = "(" + "".join(f"{_literal(item)}, " for item in value) + ")"
        return items if type(value) is tuple else f"__import__('builtins').frozenset({items})"
    text = hex(value) if type(value) is int else ast.unparse(ast.Constant(value))
    return f"({text})" if type(value) in (int, float, complex) and text[0] == "-" else text


def _position(node: Any) -> Position:
    line = max(node.lineno, 1)
    end_line = max(getattr(node, "end_lineno", None) or line, line)
    end_column = getattr(node, "end_col_offset", None) or node.col_offset
    return line, end_line, max(node.col_offset, 0), max(end_column, 0)


class _Places:
    """Where each part of the written source was in the tree."""

    def __init__(self, written: ast.AST, original: ast.AST) -> None:
        self.exact: dict[Position, Position] = {}
        self.by_line: dict[int, Position] = {}
        pairs = [(written, original)]
        for new, old in pairs:
            if new._attributes and old._attributes:
                self.exact[_position(new)] = _position(old)
                self.by_line.setdefault(_position(new)[0], _position(old))
            if isinstance(old, type(new)):
                pairs += zip(ast.iter_child_nodes(new), ast.iter_child_nodes(old), strict=False)

    def find(self, position: Any) -> Position:
        return self.exact.get(position) or self.by_line.get(position[0], (0, 0, 0, 0))

    def restore(self, code: CodeType) -> CodeType:
        constants = [self.restore(it) if type(it) is CodeType else it for it in code.co_consts]
        numbers = tuple(number for place in code.co_positions() for number in self.find(place))
        first_line = self.by_line.get(code.co_firstlineno, (1,))[0]
        code = code.replace(co_consts=tuple(constants))
        return _compiler.relocate(code, 1 if code.co_name == "<module>" else first_line, numbers)


def compile_tree(tree: Any, filename: str, mode: str, flags: int, optimize: int) -> object:
    if not isinstance(tree, ast.AST):
        raise TypeError("compile() arg 1 must be a string, bytes or AST object")
    if not isinstance(tree, _ROOTS[mode]):
        raise TypeError(f"expected {_ROOTS[mode].__name__} node, got {type(tree).__name__}")
    if flags & ast.PyCF_ONLY_AST:
        return copy.deepcopy(tree)
    _check_value(tree, "mod", ast.Load)
    if isinstance(tree, ast.Interactive):
        # One compound statement can hold any number of others.
        block = ast.If(ast.Constant(True), tree.body or [ast.Pass()])
        tree = ast.fix_missing_locations(ast.Interactive([block]))
    source = _Writer().visit(tree) + "\n"
    places = _Places(ast.parse(source, filename, mode), tree)
    try:
        return places.restore(compile(source, filename, mode, flags, True, optimize))
    except SyntaxError as error:
        span = error.lineno, error.end_lineno, (error.offset or 1) - 1, (error.end_offset or 1) - 1
        line, end_line, column, end_column = places.find(span)
        details = filename, line, column + 1, None, end_line, end_column + 1
        raise SyntaxError(error.msg, details) from None
