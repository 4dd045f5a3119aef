"""The expressions of specs and cases: Python's syntax for arithmetic, and nothing else."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

from opcheck.suite.functions import FUNCTIONS, TENSOR_FUNCTIONS, Described
from opcheck.suite.mistakes import unknown

MAX_LENGTH = 500
_CONSTANTS = {"true": True, "false": False, "null": None, "inf": math.inf}


class Unbound(Exception):
    """An expression needs a symbol that has no value yet."""

    def __init__(self, symbol: str) -> None:
        super().__init__(symbol)
        self.symbol = symbol


class Unevaluable(ValueError):
    """An expression is well formed, but has no value here: a division by zero, a bad index."""


class Expression:
    """Raises ValueError for text that is not an expression. Evaluating one runs no user code."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tree = _parse(text)
        self.names = _names(self._tree)
        self.conditions = frozenset().union(
            *(_names(node.test) for node in ast.walk(self._tree) if isinstance(node, ast.IfExp))
        )

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        return expression, (self.text,)

    def evaluate(self, scope: Mapping[str, Any]) -> Any:
        try:
            with np.errstate(divide="raise", invalid="raise"):
                return _number(self._tree, scope)
        except (ArithmeticError, IndexError, TypeError, ValueError) as error:
            raise Unevaluable(f"`{self.text}` has no value: {error}") from None

    def holds(self, scope: Mapping[str, Any]) -> bool:
        return _truth(self.evaluate(scope))

    def symbol(self, scope: Mapping[str, Any]) -> str | None:
        """The bare name that this comes down to, once its conditions are decided."""
        node = self._tree
        while isinstance(node, ast.IfExp):
            if not _names(node.test) <= scope.keys():
                return None
            node = node.body if expression(ast.unparse(node.test)).holds(scope) else node.orelse
        return node.id if isinstance(node, ast.Name) else None


@cache
def expression(text: str) -> Expression:
    return Expression(text)


def _power(base: Any, exponent: Any) -> Any:
    result = math.pow(base, exponent)  # overflows at once, where ** would fill the memory
    return int(result) if isinstance(base, int) and result.is_integer() else result


_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_SYNTAX = (
    *(ast.Constant, ast.Name, ast.Load, ast.Tuple, ast.List, ast.Subscript, ast.Slice, ast.Call),
    *(ast.BinOp, ast.Compare, ast.IfExp, ast.BoolOp, ast.And, ast.Or),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, *_ARITHMETIC, *_COMPARISONS),
)


def _parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"an expression has at most {MAX_LENGTH} characters; split this one")
    try:
        tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError):
        raise ValueError(
            f"`{text}` is not an expression; write a product as 4*D, "
            "and quote an expression that holds a comma or a bracket"
        ) from None
    if _depth(tree) > 50:
        raise ValueError(f"`{text:.40}...` is nested too deeply; simplify it")
    for node in ast.walk(tree):
        if not isinstance(node, _SYNTAX) or (
            isinstance(node, ast.Constant) and not isinstance(node.value, int | float | str | None)
        ):
            raise ValueError(f"`{text}` does more than arithmetic, comparisons and `if ... else`")
        if isinstance(node, ast.Call):
            functions = FUNCTIONS | TENSOR_FUNCTIONS
            if (name := ast.unparse(node.func)) not in functions:
                raise ValueError(f"`{text}`: {unknown('function', name, functions)}")
    return tree


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


def _names(tree: ast.AST) -> frozenset[str]:
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    found = (n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and id(n) not in called)
    return frozenset(found).difference(_CONSTANTS)


def _truth(value: Any) -> bool:
    return bool(value.all() if isinstance(value, np.ndarray) else value)


def _number(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    """Like `_value`, but an integer input stands for its elements."""
    value = _value(node, scope)
    return value.values if isinstance(value, Described) else value


def _operand(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    value = _number(node, scope)
    if isinstance(value, tuple | list):
        value = np.array(value)
    if isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind not in "biuf"):
        raise TypeError("arithmetic needs numbers")
    return value


def _compare(node: ast.Compare, scope: Mapping[str, Any]) -> Any:
    outcome: Any = True
    for left, kind, right in zip([node.left, *node.comparators], node.ops, node.comparators):  # noqa: B905
        if isinstance(kind, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            read = _operand
        else:
            read = _value if isinstance(kind, ast.Is | ast.IsNot) else _number
        outcome = outcome & _COMPARISONS[type(kind)](read(left, scope), read(right, scope))
    return outcome


def _value(node: ast.expr, scope: Mapping[str, Any]) -> Any:
    match node:
        case ast.Name(id=name):
            if name in scope:
                return tuple(scope[name]) if isinstance(scope[name], list) else scope[name]
            if name in _CONSTANTS:
                return _CONSTANTS[name]
            raise Unbound(name)
        case ast.Constant(value=value):
            return value
        case ast.BinOp(left=left, op=kind, right=right):
            return _ARITHMETIC[type(kind)](_operand(left, scope), _operand(right, scope))
        case ast.IfExp(test=test, body=body, orelse=orelse):
            return _value(body if _truth(_number(test, scope)) else orelse, scope)
        case ast.Compare():
            return _compare(node, scope)
        case ast.BoolOp(op=kind, values=parts):
            combine = all if isinstance(kind, ast.And) else any
            return combine(_truth(_number(part, scope)) for part in parts)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return not _truth(_number(operand, scope))
        case ast.UnaryOp(op=kind, operand=operand):
            return _operand(operand, scope) * (-1 if isinstance(kind, ast.USub) else 1)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return tuple(_number(item, scope) for item in items)
        case ast.Subscript(value=items, slice=index):
            return _number(items, scope)[_number(index, scope)]
        case ast.Slice(lower=lower, upper=upper, step=step):
            return slice(*(part and _number(part, scope) for part in (lower, upper, step)))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            if name in FUNCTIONS:
                return FUNCTIONS[name](*(_number(each, scope) for each in arguments))
            return TENSOR_FUNCTIONS[name](*(_value(each, scope) for each in arguments))
    raise TypeError("not arithmetic")
