"""Works out a spec's symbols from the sizes that a case writes, and defaults the rest."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from opcheck.errors import InvalidEntry, KeyPath, shown
from opcheck.expr.evaluation import Scope
from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.formats.model import Problems
from opcheck.spec.shapes import ANY_SIZE, Axes
from opcheck.spec.spec import Spec

_UNDECLARED = (3, 4, 5, 2, 6, 7)  # they differ, so that swapped axes show
_LARGEST = 2**48
_POWERS = [2**n for n in range(8, 25)]
_ALTERNATIVES = 512  # to a default that the written sizes rule out


@dataclass(eq=False)
class Equation:
    """A size in the spec, and what the case makes it."""

    size: Expression
    value: int | tuple[int, ...]  # several for `...expression`
    index: int  # `i`, in a list of tensors
    place: KeyPath
    what: str  # "axis 1 of x"


class Sizes:
    """`fitting` holds the conditions to which a default may give way."""

    def __init__(
        self, spec: Spec, scope: dict[str, Any], lenient: bool, fitting: list[Expression]
    ) -> None:
        self.spec, self.scope, self.lenient, self._fitting = spec, scope, lenient, fitting
        # An invalid call must still be made, so there a size may have no value.
        self.forgiving = suppress(*[Unevaluable] if lenient else [])
        self.conflicts = Problems()
        self._origins: dict[str, str] = {}
        self._pending: list[Equation] = []
        self._defaulting: set[str] = set()

    def equate(self, equation: Equation) -> None:
        """A bare symbol is bound at once. The rest wait, since `C // 2` fits more than one C."""
        name = equation.size.text
        if name in self.spec.symbols and name not in self.scope:
            self.scope[name], self._origins[name] = equation.value, equation.what
        elif name != ANY_SIZE:
            self._pending.append(equation)

    def equate_axes(self, name: str, sizes: tuple[int, ...], place: KeyPath, what: str) -> None:
        if name not in self.scope:
            self.scope[name], self._origins[name] = sizes, what
        elif self.scope[name] != sizes:
            there = f"{list(self.scope[name])} in {self._origins.get(name, '`dims`')}"
            text = f"`{Axes(name)}` is {list(sizes)} here, but {there}"
            self.conflicts.add(place, f"{text}; make them agree")

    def propagate(self) -> None:
        """Settles every equation that has at most one unknown symbol."""
        while self._pending:
            waiting = [each for each in self._pending if not self._settle(each)]
            if len(waiting) == len(self._pending):
                return
            self._pending = waiting

    def finish(self) -> None:
        """Decides the equations that had to wait for a default or for another tensor."""
        while self._pending:
            equation = self._pending[0]
            value = self.value(equation.size, equation.index)
            if equation in self._pending:  # unless a default has settled it meanwhile
                self._pending.remove(equation)
                self._hold(equation, value)

    def is_known(self, size: Expression, index: int) -> bool:
        try:
            size.evaluate(self._scope_for(size, index))
        except (Unbound, Unevaluable):
            return False
        return True

    def value(self, expression: Expression, index: int = 0) -> Any:
        """Its value, with defaults for the symbols that nothing has decided."""
        while True:
            try:
                return expression.evaluate(self._scope_for(expression, index))
            except Unbound as unbound:
                missing = unbound.symbol
            self.symbol(missing)

    def size(self, expression: Expression, index: int = 0) -> int:
        if type(bound := self.scope.get(expression.text)) is int and bound >= 0:
            return bound
        value = _UNDECLARED[0] if expression.text == ANY_SIZE else self.value(expression, index)
        return whole(value, expression)

    def axes(self, axes: Axes, index: int = 0) -> tuple[int, ...]:
        if axes.value is None:
            return self.symbol(axes.name or "")
        return wholes(self.value(axes.value, index), axes.value)

    def symbol(self, name: str) -> Any:
        if name not in self.scope:
            if name not in self.spec.symbols:
                raise Unevaluable(f"`{name}` has no value here; correct the spec")
            if name in self._defaulting:
                raise Unevaluable(f"the default of {name} depends on itself; set it under `dims`")
            self._defaulting.add(name)
            try:
                self._choose(name, self._fitted(name, self._default(name)))
            finally:
                self._defaulting.remove(name)
        return self.scope[name]

    def _scope_for(self, expression: Expression, index: int) -> Scope:
        return {"i": index} | self.scope if "i" in expression.names else self.scope

    def _default(self, name: str) -> Any:
        dim = self.spec.dims.get(name)
        if dim and isinstance(dim.default, Expression):
            with self.forgiving:
                read = wholes if name in self.spec.axes else whole
                return read(self.value(dim.default), dim.default)
        elif dim and dim.default is not None:
            return dim.default
        position = self.spec.symbols.index(name) % len(_UNDECLARED)
        low, high = dim.range if dim and dim.range else (0, _LARGEST)
        if name not in self.spec.axes:
            return min(max(_UNDECLARED[position], low), high)
        fewest, most = dim.rank if dim and dim.rank else (0, 2)
        sizes = (_UNDECLARED * 8)[position:][: max(fewest, min(2, most))]
        return tuple(min(max(size, low), high) for size in sizes)

    def _fitted(self, name: str, default: Any) -> Any:
        """The default or, if it may give way, the nearest size that breaks no condition."""
        dim = self.spec.dims.get(name)
        is_loose = self.spec.flexible_defaults or dim is None or dim.default is None
        conditions = [each for each in self._fitting if name in each.names]
        if not is_loose or not conditions or type(default) is not int:
            return default
        sizes = chain(range(default, default + 256), range(default)[:0:-1][:256], _POWERS)
        fits = (n for n in sizes if not any(self._breaks(each, name, n) for each in conditions))
        return next(fits, default)

    def _breaks(self, condition: Expression, name: str, size: int) -> bool:
        try:
            return not condition.holds(self.scope | {name: size})
        except (Unbound, Unevaluable, InvalidEntry):
            return False  # it needs something that is still open

    def _choose(self, name: str, default: Any) -> None:
        """Takes the default, unless a written size such as `G*R` can only be met without it."""
        if name in self.scope:
            return
        is_tied = type(default) is int and any(name in each.size.names for each in self._pending)
        others = (default, *range(1, _ALTERNATIVES)) if is_tied else ()
        if not any(self._try(name, value) for value in others):
            self.scope[name] = default
            self.propagate()

    def _try(self, name: str, value: int) -> bool:
        """Keeps the value if no conflict follows from it, and no other symbol becomes 0."""
        names, pending, conflicts = set(self.scope), self._pending, len(self.conflicts)
        self.scope[name] = value
        self.propagate()
        bound = self.scope.keys() - names
        if len(self.conflicts) == conflicts and all(self.scope[n] for n in bound - {name}):
            return True
        for each in bound:
            del self.scope[each]
        self._pending = pending
        del self.conflicts[conflicts:]
        return False

    def _settle(self, equation: Equation) -> bool:
        size = equation.size
        if not size.names.isdisjoint(self.spec.inputs):
            return False
        try:
            self._hold(equation, size.evaluate(self._scope_for(size, equation.index)))
        except Unbound as unbound:
            return self._solve(equation, unbound.symbol)
        except Unevaluable as error:
            self.conflicts.add(equation.place, f"{error}; change the dims or attributes")
        return True

    def _solve(self, equation: Equation, symbol: str) -> bool:
        if isinstance(equation.value, tuple) or symbol in self.spec.axes:
            return False
        scope = {"i": equation.index} | self.scope

        def size_at(value: int) -> float:
            scope[symbol] = value
            try:
                return float(equation.size.evaluate(scope))
            except (ValueError, TypeError, OverflowError):
                return np.nan

        try:
            candidates = _candidates(size_at, equation.value)
            solution = next((n for n in candidates if size_at(n) == equation.value), None)
        except Unbound:
            return False
        if solution is None:
            text = f"{equation.what} is {equation.value}, which the spec's `{equation.size}` is not"
            known = self._known(equation.size)
            self.conflicts.add(equation.place, f"{text} for any whole {symbol}{known}; correct it")
        else:
            self.scope[symbol], self._origins[symbol] = solution, equation.what
        return True

    def _hold(self, equation: Equation, value: Any) -> None:
        value = value if type(value) is int else np.asarray(value).tolist()
        wanted = list(equation.value) if isinstance(equation.value, tuple) else equation.value
        if value != wanted:
            text = f"{equation.what} is {wanted}, but the spec's `{equation.size}` is "
            text += f"{shown(value)}{self._known(equation.size)}"
            self.conflicts.add(equation.place, f"{text}; make them agree")

    def _known(self, size: Expression) -> str:
        known = [
            f"{name} = {shown(self.scope[name])}"
            + (f" from {self._origins[name]}" if name in self._origins else "")
            for name in sorted(size.names.intersection(self.scope).difference(self.spec.inputs))
        ]
        return f" ({', '.join(known)})" if known else ""


def _candidates(size_at: Callable[[int], float], wanted: int) -> Iterator[int]:
    """Exact if the size is linear in its symbol, or grows with it, or the symbol is small."""
    one, two = size_at(1), size_at(2)
    if one != two and 0 <= (guess := 1 + (wanted - one) / (two - one)) < _LARGEST:
        yield round(guess)
    yield from range(64)
    yield bisect_left(range(_LARGEST), float(wanted), key=size_at)


def whole(value: Any, expression: Expression) -> int:
    try:
        if value >= 0 and value == int(value):
            return int(value)
    except (TypeError, ValueError, OverflowError):
        pass
    found = shown(np.asarray(value).tolist() if isinstance(value, np.generic) else value)
    raise Unevaluable(f"`{expression}` is {found}, which is no size; change the dims or attributes")


def wholes(values: Any, expression: Expression) -> tuple[int, ...]:
    items = values if isinstance(values, tuple) else np.ravel(values).tolist()
    return tuple(whole(each, expression) for each in items)
