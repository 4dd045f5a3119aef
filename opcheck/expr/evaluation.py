"""Turns the syntax tree of an expression into a function of its scope, once."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from opcheck.expr.functions import FUNCTIONS, PLAIN, TENSOR_FUNCTIONS, TensorLike

Scope: TypeAlias = Mapping[str, Any]
Evaluator: TypeAlias = Callable[[Scope], Any]
Operator: TypeAlias = Callable[[Any, Any], Any]

CONSTANTS = {"true": True, "false": False, "null": None, "inf": math.inf}
CALLABLE = (*FUNCTIONS, *TENSOR_FUNCTIONS, "known")


class Unbound(Exception):
    """An expression needs a symbol that has no value yet."""

    def __init__(self, symbol: str) -> None:
        super().__init__(symbol)
        self.symbol = symbol


class Unevaluable(ValueError):
    """An expression is well formed, but has no value here: a division by zero, a bad index."""


class NeedsValues(Unevaluable):
    """An expression needs the elements of an input, which are generated after the sizes."""


def truth(value: Any) -> bool:
    """A condition on an array holds when it does for every element."""
    return bool(value.all() if isinstance(value, np.ndarray) else value)


def _numeric(value: Any) -> Any:
    if type(value) not in PLAIN and (value := np.asarray(value)).dtype.kind not in "biuf":
        raise TypeError("arithmetic needs numbers")
    return value


def _on_numbers(apply: Operator) -> Operator:
    def checked(left: Any, right: Any) -> Any:
        if type(left) in PLAIN and type(right) in PLAIN:
            return apply(left, right)
        with np.errstate(all="raise", under="ignore"):
            return apply(_numeric(left), _numeric(right))

    return checked


def _power(base: Any, exponent: Any) -> Any:
    result = math.pow(base, exponent)  # overflows at once, where ** would fill the memory
    return base**exponent if type(base) is int and type(exponent) is int else result


def _is_in(item: Any, items: Any) -> Any:
    return np.isin(item, items) if isinstance(item, np.ndarray) else item in items


def _negated(value: Any) -> Any:
    return np.logical_not(value) if isinstance(value, np.ndarray) else not value


OPERATORS: dict[type, Operator] = {
    ast.Add: _on_numbers(operator.add),
    ast.Sub: _on_numbers(operator.sub),
    ast.Mult: _on_numbers(operator.mul),
    ast.Div: _on_numbers(operator.truediv),
    ast.FloorDiv: _on_numbers(operator.floordiv),
    ast.Mod: _on_numbers(operator.mod),
    ast.Pow: _power,
    ast.Lt: _on_numbers(operator.lt),
    ast.LtE: _on_numbers(operator.le),
    ast.Gt: _on_numbers(operator.gt),
    ast.GtE: _on_numbers(operator.ge),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: _is_in,
    ast.NotIn: lambda item, items: _negated(_is_in(item, items)),
}


def evaluator(node: ast.expr) -> Evaluator:
    """Wherever a number is wanted, an input stands for its elements."""
    evaluate = _as_it_stands(node)
    if not isinstance(node, ast.Name | ast.Subscript | ast.IfExp):
        return evaluate

    def elements(scope: Scope) -> Any:
        value = evaluate(scope)
        return value.values if isinstance(value, TensorLike) else value

    return elements


def _as_it_stands(node: ast.expr) -> Evaluator:
    match node:
        case ast.Constant(value=value):
            return lambda scope: value
        case ast.Name(id=name):
            return _name(name)
        case ast.BinOp(left=left, op=kind, right=right):
            return _binary(OPERATORS[type(kind)], evaluator(left), evaluator(right))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _call(_negated, [evaluator(operand)])
        case ast.UnaryOp(op=kind, operand=operand):
            sign = -1 if isinstance(kind, ast.USub) else 1
            return _binary(OPERATORS[ast.Mult], evaluator(operand), lambda scope: sign)
        case ast.Compare():
            return _comparison(node)
        case ast.BoolOp(op=kind, values=parts):
            return _connective(isinstance(kind, ast.Or), list(map(evaluator, parts)))
        case ast.IfExp(test=test, body=body, orelse=orelse):
            decide, first, second = evaluator(test), _as_it_stands(body), _as_it_stands(orelse)
            return lambda scope: first(scope) if truth(decide(scope)) else second(scope)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            return _call(lambda *values: values, list(map(evaluator, items)))
        case ast.Subscript(value=items, slice=index):
            return _binary(_item, evaluator(items), evaluator(index))
        case ast.Slice(lower=lower, upper=upper, step=step):
            return _call(slice, [evaluator(n or ast.Constant(None)) for n in (lower, upper, step)])
        case ast.Call(func=ast.Name(id="known"), args=arguments):
            return _known(list(map(_as_it_stands, arguments)))
        case ast.Call(func=ast.Name(id=name), args=arguments):
            if name in FUNCTIONS:
                return _call(FUNCTIONS[name], list(map(evaluator, arguments)))
            return _call(TENSOR_FUNCTIONS[name], list(map(_as_it_stands, arguments)))
    raise AssertionError(f"parsing lets no {type(node).__name__} through")


def _name(name: str) -> Evaluator:
    if name in CONSTANTS:
        return lambda scope: CONSTANTS[name]

    def look_up(scope: Scope) -> Any:
        if name not in scope:
            raise Unbound(name)
        value = scope[name]
        return tuple(value) if type(value) is list else value

    return look_up


def _binary(apply: Operator, left: Evaluator, right: Evaluator) -> Evaluator:
    return lambda scope: apply(left(scope), right(scope))


def _call(function: Callable[..., Any], arguments: list[Evaluator]) -> Evaluator:
    return lambda scope: function(*[argument(scope) for argument in arguments])


def _item(items: Any, index: Any) -> Any:
    for each in index if isinstance(index, tuple) else [index]:
        # New axes would let a short expression build an outer product of any size.
        if each is None or isinstance(each, bool) or np.ndim(each) > 1:
            raise TypeError("an index is a number, a slice or a list of numbers")
    return items[index]


def _comparison(node: ast.Compare) -> Evaluator:
    links = []
    for kind, (left, right) in zip(node.ops, pairwise([node.left, *node.comparators]), strict=True):
        read = _as_it_stands if isinstance(kind, ast.Is | ast.IsNot) else evaluator
        links.append(_binary(OPERATORS[type(kind)], read(left), read(right)))
    return links[0] if len(links) == 1 else _connective(False, links)


def _connective(is_or: bool, parts: list[Evaluator]) -> Evaluator:
    """`and` and `or` as in Python, but element by element between arrays of one shape."""
    combine = np.logical_or if is_or else np.logical_and

    def evaluate(scope: Scope) -> Any:
        so_far = parts[0](scope)
        for part in parts[1:]:
            if not isinstance(so_far, np.ndarray):
                if bool(so_far) == is_or:
                    break
                so_far = part(scope)
            elif is_or and so_far.all():
                break
            elif np.shape(value := part(scope)) in ((), so_far.shape):
                so_far = combine(so_far, value)
            else:
                so_far = combine(truth(so_far), truth(value))
        return so_far

    return evaluate


def _known(arguments: list[Evaluator]) -> Evaluator:
    """Whether what the case writes has decided these, so that a default can follow them."""

    def evaluate(scope: Scope) -> bool:
        try:
            values = [argument(scope) for argument in arguments]
        except (Unbound, NeedsValues):
            return False
        return all(v.is_written if isinstance(v, TensorLike) else v is not None for v in values)

    return evaluate
