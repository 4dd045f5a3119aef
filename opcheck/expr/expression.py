"""The expressions of specs and cases: Python's syntax for arithmetic, and nothing else."""

import ast
import warnings
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from opcheck.errors import SPLIT_AT_COMMA, is_unbalanced, unknown
from opcheck.expr.evaluation import (
    CALLABLE,
    CONSTANTS,
    OPERATORS,
    NeedsValues,
    Scope,
    Unbound,
    Unevaluable,
    evaluator,
    truth,
)
from opcheck.expr.functions import FUNCTIONS

__all__ = ["Expression", "NeedsValues", "Unbound", "Unevaluable", "expression"]

MAX_LENGTH = 500
MAX_DEPTH = 50
_SYNTAX = (
    *(ast.Constant, ast.Name, ast.Load, ast.Tuple, ast.List, ast.Subscript, ast.Slice, ast.Call),
    *(ast.BinOp, ast.Compare, ast.IfExp, ast.BoolOp, ast.And, ast.Or),
    *(ast.UnaryOp, ast.USub, ast.UAdd, ast.Not, *OPERATORS),
)


class Expression:
    """Raises ValueError for text that is not an expression. Evaluating one runs no user code."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._tree = _parse(text)
        self._evaluate = evaluator(self._tree)
        self.names = _names(self._tree)

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[Any, ...]:
        return expression, (self.text,)

    @property
    def conditions(self) -> frozenset[str]:
        """The names that decide an `if`."""
        tests = (node.test for node in ast.walk(self._tree) if isinstance(node, ast.IfExp))
        return frozenset().union(*map(_names, tests))

    @property
    def numbers(self) -> frozenset[str]:
        """The names whose values it reads: `x` in `max(x)`, but not in `shape(x)`."""
        nodes = list(ast.walk(self._tree))
        calls = (n for n in nodes if isinstance(n, ast.Call))
        described = {a for n in calls if ast.unparse(n.func) not in FUNCTIONS for a in n.args}
        names = (n.id for n in nodes if isinstance(n, ast.Name) and n not in described)
        return self.names.intersection(names)

    @property
    def texts(self) -> frozenset[str]:
        """What it holds in quotes."""
        constants = (node.value for node in ast.walk(self._tree) if isinstance(node, ast.Constant))
        return frozenset(value for value in constants if isinstance(value, str))

    def evaluate(self, scope: Scope) -> Any:
        """Raises Unbound or Unevaluable."""
        try:
            return self._evaluate(scope)
        except Unevaluable:
            raise
        except (ArithmeticError, IndexError, TypeError, ValueError) as error:
            raise Unevaluable(f"`{self.text}` has no value: {error}") from None

    def holds(self, scope: Scope) -> bool:
        return truth(self.evaluate(scope))

    def symbol(self, scope: Scope) -> str | None:
        """The bare name that this comes down to, once its conditions are decided."""
        try:
            return self._symbol(scope)
        except (Unbound, Unevaluable):
            return None

    @cached_property
    def _symbol(self) -> Callable[[Scope], str | None]:
        node = self._tree
        if not isinstance(node, ast.IfExp):
            name = node.id if isinstance(node, ast.Name) else None
            return lambda scope: name
        test, first, second = (
            Expression(ast.unparse(part)) for part in (node.test, node.body, node.orelse)
        )
        return lambda scope: (first if test.holds(scope) else second).symbol(scope)


@lru_cache(maxsize=8192)
def expression(text: str) -> Expression:
    return Expression(text)


def _parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"an expression has at most {MAX_LENGTH} characters; split this one")
    if is_unbalanced(text):
        raise ValueError(SPLIT_AT_COMMA)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, MemoryError):
        raise ValueError(
            f"`{text}` is not an expression; write it as in Python: 4*D, A == B, A if flag else B"
        ) from None
    if _depth(tree) > MAX_DEPTH:
        raise ValueError(f"`{text:.40}...` is nested too deeply; simplify it")
    for node in ast.walk(tree):
        if not isinstance(node, _SYNTAX) or (
            isinstance(node, ast.Constant) and not isinstance(node.value, int | float | str | None)
        ):
            raise ValueError(
                f"`{text}` does more than an expression can; keep to + - * / // % **, "
                "comparisons, `and`, `or`, `not`, `if ... else` and calls such as shape(x)"
            )
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if (name := ast.unparse(call.func)) not in CALLABLE:
            raise ValueError(f"in `{text}`: {unknown('function', name, CALLABLE)}")
    return tree


def _depth(tree: ast.AST) -> int:
    depth, level = 0, [tree]
    while level := [child for node in level for child in ast.iter_child_nodes(node)]:
        depth += 1
    return depth


def _names(tree: ast.AST) -> frozenset[str]:
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    found = (n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and id(n) not in called)
    return frozenset(found).difference(CONSTANTS)
