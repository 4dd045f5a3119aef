"""Works out a spec's symbols from the sizes that a case writes, and defaults the rest."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from opcheck.suite.expression import Expression, Unbound, Unevaluable
from opcheck.suite.fields import ANY_SIZE, Axes
from opcheck.suite.mistakes import Place
from opcheck.suite.spec import Spec

_UNDECLARED = (3, 4, 5, 2, 6, 7)  # they differ, so that swapped axes show


@dataclass(frozen=True)
class Equation:
    """A size in the spec, and what the case makes it."""

    size: Expression
    value: int
    index: int  # `i`, in a list of tensors
    place: Place
    what: str  # "axis 1 of x"


class Sizes:
    def __init__(self, spec: Spec, scope: dict[str, Any]) -> None:
        self.spec = spec
        self.scope = scope
        self.conflicts: list[tuple[Place, str]] = []
        self._origins: dict[str, str] = {}
        self._pending: list[Equation] = []
        self._defaulting: set[str] = set()

    def at(self, index: int) -> Mapping[str, Any]:
        return ChainMap(self.scope, {"i": index})

    def equate(self, equation: Equation) -> None:
        if equation.size.text != ANY_SIZE:
            self._pending.append(equation)
            self._propagate()

    def equate_axes(self, name: str, sizes: tuple[int, ...], place: Place, what: str) -> None:
        self._origins.setdefault(name, f"from {what}")
        if (known := self.scope.setdefault(name, sizes)) != sizes:
            text = f"`{Axes(name)}` is {list(sizes)} here, but {list(known)} elsewhere"
            self.conflicts.append((place, f"{text}; make them agree"))

    def is_known(self, size: Expression, index: int) -> bool:
        try:
            size.evaluate(self.at(index))
        except Unbound:
            return False
        return True

    def value(self, expression: Expression, index: int = 0) -> Any:
        """Its value, with defaults for the symbols that nothing has decided."""
        while True:
            try:
                return expression.evaluate(self.at(index))
            except Unbound as unbound:
                self.symbol(unbound.symbol)

    def size(self, expression: Expression, index: int = 0) -> int:
        value = _UNDECLARED[0] if expression.text == ANY_SIZE else self.value(expression, index)
        return whole(value, expression)

    def symbol(self, name: str) -> Any:
        if name not in self.scope:
            if name not in self.spec.symbols or name in self._defaulting:
                raise Unevaluable(f"`{name}` has no value; set it under `dims`")
            self._defaulting.add(name)
            try:
                self._choose(name, self._default(name))
            finally:
                self._defaulting.remove(name)
        return self.scope[name]

    def finish(self) -> None:
        """Decides the equations that had to wait for a default or for another tensor."""
        while self._pending:
            equation = self._pending.pop(0)
            self._hold(equation, self.value(equation.size, equation.index))

    def _default(self, name: str) -> Any:
        dim = self.spec.dims.get(name)
        if dim and isinstance(dim.default, Expression):
            value = self.value(dim.default)
            return tuple(value) if name in self.spec.axes else whole(value, dim.default)
        if dim and dim.default is not None:
            return dim.default
        position = self.spec.symbols.index(name)
        low, high = dim.range if dim and dim.range else (0, 2**62)
        if name in self.spec.axes:
            fewest, most = dim.rank if dim and dim.rank else (0, 2)
            sizes = (*_UNDECLARED[position % 6 :], *_UNDECLARED)[: max(fewest, min(2, most))]
            return tuple(min(max(size, low), high) for size in sizes)
        return min(max(_UNDECLARED[position % 6], low), high)

    def _choose(self, name: str, default: Any) -> None:
        """Takes the default, unless a written size such as `G*R` can only be met without it."""
        if name in self.scope:
            return
        waiting = [each.value for each in self._pending if name in each.size.names]
        others = range(1, min(max(waiting, default=0), 4096) + 1) if type(default) is int else ()
        scope, pending, conflicts = dict(self.scope), list(self._pending), len(self.conflicts)
        for value in (default, *others):
            self.scope[name] = value
            self._propagate()
            if len(self.conflicts) == conflicts:
                return
            for bound in self.scope.keys() - scope.keys():
                del self.scope[bound]
            self._pending = list(pending)
            del self.conflicts[conflicts:]
        self.scope[name] = default
        self._propagate()

    def _propagate(self) -> None:
        while settled := next((each for each in self._pending if self._settle(each)), None):
            self._pending.remove(settled)

    def _settle(self, equation: Equation) -> bool:
        if not equation.size.names.isdisjoint(self.spec.inputs):
            return False
        try:
            self._hold(equation, equation.size.evaluate(self.at(equation.index)))
        except Unbound as unbound:
            return self._solve(equation, unbound.symbol)
        return True

    def _solve(self, equation: Equation, symbol: str) -> bool:
        def size_at(value: int) -> Any:
            try:
                return equation.size.evaluate({**self.at(equation.index), symbol: value})
            except Unevaluable:
                return None

        try:
            one, two = size_at(1), size_at(2)
            is_linear = None not in (one, two) and one != two
            guess = [max(0, round(1 + (equation.value - one) / (two - one)))] if is_linear else []
            tries = chain(guess, range(min(8 * equation.value + 64, 8192)))
            solution = next((value for value in tries if size_at(value) == equation.value), None)
        except Unbound:
            return False
        if solution is None:
            text = f"{equation.what} is {equation.value}, which `{equation.size}` cannot be"
            self.conflicts.append((equation.place, f"{text} for any whole {symbol}"))
        else:
            self.scope[symbol] = solution
            self._origins[symbol] = f"from {equation.what}"
        return True

    def _hold(self, equation: Equation, value: Any) -> None:
        if value != equation.value:
            known = ", ".join(
                f"{name} = {self.scope[name]} {self._origins.get(name, '')}".strip()
                for name in sorted(equation.size.names.intersection(self.scope))
                if name not in self.spec.inputs
            )
            text = (
                f"{equation.what} is {equation.value}, but the spec's `{equation.size}` is {value}"
            )
            self.conflicts.append((equation.place, f"{text} ({known})" if known else text))


def whole(value: Any, expression: Expression) -> int:
    try:
        if value >= 0 and value == int(value):
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    raise Unevaluable(f"`{expression}` is {value}, which is no size; change the dims or attributes")
