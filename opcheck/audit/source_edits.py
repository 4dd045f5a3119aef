"""Small changes to Python source: an operator, a constant, a comparison, a slice."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

_OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_COMPARISONS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_PAIRS = [("max", "min"), ("maximum", "minimum"), ("argmax", "argmin"), ("any", "all")]
_FUNCTIONS = dict(_PAIRS + [pair[::-1] for pair in _PAIRS]) | {"floor": "ceil", "ceil": "floor"}
_METHODS = _FUNCTIONS | {"sum": "mean", "mean": "sum"}


def variations(node: ast.AST) -> Iterator[ast.AST]:
    """What may stand in the place of `node`. Each shares its unchanged parts with it."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            yield _with(node, op=_OPERATORS[type(op)]())
        case ast.AugAssign(target=target, op=op, value=value):
            if type(op) in _OPERATORS:
                yield _with(node, op=_OPERATORS[type(op)]())
            yield ast.Assign([target], value, lineno=node.lineno)
        case ast.Compare(ops=ops):
            for n, op_ in enumerate(ops):
                for other in _COMPARISONS[type(op_)]:
                    yield _with(node, ops=[*ops[:n], other(), *ops[n + 1 :]])
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Constant(value=value_):
            yield from map(_constant, _other_numbers(value_))
        case ast.Slice():
            yield from _slices(node)
        case ast.Call(func=ast.Name(id=name)) if name in _FUNCTIONS:
            yield _with(node, func=_with(node.func, id=_FUNCTIONS[name]))
        case ast.Call(func=ast.Attribute(attr=name)) if name in _METHODS:
            yield _with(node, func=_with(node.func, attr=_METHODS[name]))


def _with(node: ast.AST, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _constant(value: Any) -> ast.expr:
    return ast.UnaryOp(ast.USub(), ast.Constant(-value)) if value < 0 else ast.Constant(value)


def _other_numbers(value: Any) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1]
    return [2 * value or 1.0] if isinstance(value, float) else []


def _slices(node: ast.Slice) -> Iterator[ast.AST]:
    for part, inwards in (("lower", ast.Add), ("upper", ast.Sub), ("step", None)):
        if (bound := getattr(node, part)) is not None:
            yield _with(node, **{part: None})
        # A literal bound is moved by one already, as a constant.
        if inwards and isinstance(bound, ast.Name | ast.BinOp | ast.Call | ast.Subscript):
            yield _with(node, **{part: ast.BinOp(bound, inwards(), ast.Constant(1))})
