"""Picks a few rows of a table of factors, so that every pair of their levels meets in one."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any, TypeAlias

Row: TypeAlias = tuple[int, ...]  # the index of one level per factor
Goal: TypeAlias = tuple[Hashable, ...]


@dataclass(frozen=True)
class Level:
    label: str
    value: Any = None
    kind: str = ""  # levels of one kind stand in for one another in a pair; default: its own
    family: str = ""  # the same, more broadly, between two factors that are not switches
    alone: bool = False  # too costly or too degenerate to pair: it gets a row to itself


@dataclass(frozen=True)
class Factor:
    name: str
    levels: list[Level]  # the first is the default
    is_switch: bool = False  # it selects a code path, rather than the data that goes through it
    about: Any = field(default=None, compare=False)


def cover(factors: list[Factor], is_valid: Callable[[Row], bool]) -> list[Row]:
    """Greedy, and free of chance. A pair that no valid row is found for is left out."""
    table = _Table(factors, is_valid)
    base = (0,) * len(factors)
    rows = [base] if is_valid(base) else []
    for row in rows:
        table.mark_met(row)
    failures: Counter[frozenset[Goal]] = Counter()
    for fixed in table.targets():
        if (goal := table.goals(fixed)) <= table.met or failures[frozenset(goal)] > 1:
            continue
        if found := table.complete(fixed):
            table.mark_met(found)
            rows.append(found)
        else:
            failures[frozenset(goal)] += 1
    for f, factor in enumerate(factors):
        for index in (index for index, level in enumerate(factor.levels) if level.alone):
            rows += filter(None, [table.start({f: index})])
    return rows


def changed(row: Row, changes: dict[int, int]) -> Row:
    return tuple(changes.get(f, index) for f, index in enumerate(row))


class _Table:
    def __init__(self, factors: list[Factor], is_valid: Callable[[Row], bool]) -> None:
        self.factors, self.is_valid = factors, is_valid
        self.met: set[Goal] = set()
        self._needs: dict[tuple[int, int], dict[int, int] | None] = {}
        self.pair = cache(self._pair)
        self.paired = [
            [index for index, level in enumerate(factor.levels) if not level.alone]
            for factor in factors
        ]

    def _pair(self, f: int, a: int, g: int, b: int) -> Goal:
        if f > g:
            f, a, g, b = g, b, f, a
        one, other = self.factors[f].levels[a], self.factors[g].levels[b]
        if self.factors[f].is_switch or self.factors[g].is_switch:
            return f, one.kind or one.label, g, other.kind or other.label
        return f, one.family or one.kind or one.label, g, other.family or other.kind or other.label

    def goals(self, fixed: dict[int, int]) -> set[Goal]:
        pairs = {self.pair(f, fixed[f], g, fixed[g]) for f, g in combinations(fixed, 2)}
        return pairs or set(fixed.items())

    def mark_met(self, row: Row) -> None:
        self.met |= self.goals(dict(enumerate(row))) | set(enumerate(row))

    def targets(self) -> Iterator[dict[int, int]]:
        """Every level, then every pair; the factors with the most levels go first."""
        order = sorted(range(len(self.factors)), key=lambda f: -len(self.paired[f]))
        yield from ({f: a} for f in order for a in self.paired[f])
        for f, g in combinations(order, 2):
            yield from ({f: a, g: b} for a in self.paired[f] for b in self.paired[g])

    def start(self, fixed: dict[int, int]) -> Row | None:
        """The defaults with these levels, and with the other levels that they need to be valid."""
        base = (0,) * len(self.factors)
        others: dict[int, int] = {}
        for f, index in fixed.items():
            if (needs := self.needs(f, index)) is None:
                return None
            others |= needs
        row = changed(base, others | fixed)
        if self.is_valid(row):
            return row
        needs = self.enabling_change(row, fixed) if not others else None
        return None if needs is None else changed(row, needs)

    def needs(self, f: int, index: int) -> dict[int, int] | None:
        """What else a level must change, as h0 needs c0. None if nothing makes it valid."""
        if (f, index) not in self._needs:
            row = changed((0,) * len(self.factors), {f: index})
            self._needs[f, index] = (
                {} if self.is_valid(row) else self.enabling_change(row, {f: index})
            )
        return self._needs[f, index]

    def enabling_change(self, row: Row, fixed: dict[int, int]) -> dict[int, int] | None:
        """One further change that makes a row valid. Sizes are tried for a single level only."""
        free = [f for f in range(len(row)) if f not in fixed]
        free = [f for f in free if self.factors[f].is_switch or len(fixed) == 1]
        changes = ({f: index} for f in free for index in self.paired[f][1:4])
        return next((each for each in changes if self.is_valid(changed(row, each))), None)

    def complete(self, fixed: dict[int, int]) -> Row | None:
        """A valid row with these levels, whose other levels meet as many new pairs as they can."""
        if (row := self.start(fixed)) is None:
            return None
        for f in (f for f in range(len(row)) if f not in fixed):
            gains = {index: self.gain(row, f, index) for index in self.paired[f]}
            better = sorted((i for i in gains if gains[i] > gains[row[f]]), key=lambda i: -gains[i])
            tries = (
                changed(row, needs | {f: index})
                for index in better[:3]
                if (needs := self.needs(f, index)) is not None and not needs.keys() & fixed.keys()
            )
            row = next(filter(self.is_valid, tries), row)
        return row

    def gain(self, row: Row, f: int, index: int) -> int:
        pairs = (self.pair(f, index, g, other) for g, other in enumerate(row) if g != f)
        return 2 * ((f, index) not in self.met) + sum(pair not in self.met for pair in pairs)
