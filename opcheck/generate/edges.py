"""The edge cases that follow from a spec alone."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from opcheck.cases.bind import bind, labelled
from opcheck.cases.case import Case
from opcheck.cases.raw_case import RawCase
from opcheck.cases.settings import label
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.generate.factors import (
    FAR_FROM_ZERO,
    Change,
    allowed,
    counting_symbols,
    factors_of,
    float_inputs,
    free_inputs,
    free_symbols,
    has_own_lod,
    symbol_label,
    values_change,
)
from opcheck.generate.pairwise import Factor, Level, Row, changed, cover
from opcheck.spec.spec import Dim, Spec
from opcheck.tensors.dtypes import ANY_FLOAT
from opcheck.tensors.keys import name_in

# The elements of all inputs and outputs together. One size may go as far as the second figure.
_PAIRED_ELEMENTS, _LONE_ELEMENTS, _DEEP_ELEMENTS = 12_000, 150_000, 3_000_000
_LONG, _DEEP_SIZES = 777, (4096, 32769)
_NONFINITE = {"nan": math.nan, "inf": math.inf, "-inf": -math.inf}


@dataclass(frozen=True)
class _Setting:
    name: str
    label: str
    change: Change


def edge_cases(spec: Spec) -> list[Case]:
    """Raises InvalidEntry, with the reason against the plainest case, if there is none at all."""
    edges = _Edges(spec)
    rows = cover(edges.factors, lambda row: edges.paired(row) is not None)
    cases = [*map(edges.paired, rows), *edges.long(rows), *edges.nonfinite(rows)]
    if not rows:
        edges.bind(edges.settings((0,) * len(edges.factors)), _LONE_ELEMENTS)
    return list({case.name: case for case in cases if case}.values())


def _lacks_neighbours(case: Case, settings: list[_Setting]) -> bool:
    """An empty sequence needs neighbours, or it tests nothing that it is paired with."""
    fewest = {"empty_first": 2, "empty_middle": 3, "empty_last": 2}
    return any(
        len(info.offsets[-1]) <= fewest[each.label]
        for each in settings
        if each.label in fewest
        for key, info in case.input_infos.items()
        if name_in(key) in each.change.inputs
    )


class _Edges:
    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.factors = factors_of(spec)
        self._names = {name: [v.names for v in each.variants] for name, each in spec.inputs.items()}
        self._paired: dict[Row, Case | None] = {}
        self.factors = [self._with_allowed_sizes(factor) for factor in self.factors]

    def _with_allowed_sizes(self, factor: Factor) -> Factor:
        """Moves each size to the next that the spec's `where` allows: 9 to 10, if it is even."""
        if not any(factor.about in each.names for each in self.spec.where):
            return factor
        base = self.settings((0,) * len(self.factors))
        levels = {}
        for level in factor.levels:
            size = level.value.dims.get(factor.about)
            for larger in range(size, size + 8) if isinstance(size, int) else ():
                change = Change(dims={factor.about: larger})
                if self.attempt([*base, _Setting(factor.name, "", change)], _LONE_ELEMENTS):
                    level = Level(str(larger), change, level.kind)
                    break
            levels[level.label] = level
        return replace(factor, levels=list(levels.values()))

    def settings(self, row: Row) -> list[_Setting]:
        """A default level has no label, so it stays out of the id."""
        return [
            _Setting(factor.name, factor.levels[i].label if i else "", factor.levels[i].value)
            for factor, i in zip(self.factors, row, strict=True)
        ]

    def paired(self, row: Row) -> Case | None:
        if row not in self._paired:
            sized = sum(bool(each.change.dims) for each in self.settings(row))
            is_plain = sum(map(bool, row)) <= 2 and sized <= 1
            budget = _LONE_ELEMENTS if is_plain else _PAIRED_ELEMENTS
            self._paired[row] = self.attempt(self.settings(row), budget)
        return self._paired[row]

    def attempt(self, settings: list[_Setting], budget: int, **keys: Any) -> Case | None:
        try:
            case = self.bind(settings, budget, **keys)
        except InvalidEntry:
            return None
        return None if _lacks_neighbours(case, settings) or case.elements > budget else case

    def _reject_irrelevant(
        self, settings: list[_Setting], inputs: dict[str, dict[str, Any]]
    ) -> None:
        """A level says nothing if it is about an absent input, or another variant of one."""
        used = {name: self._names[name][keys.get("variant", 0)] for name, keys in inputs.items()}
        moot = (
            set()
            .union(*(n for each in self._names.values() for n in each))
            .difference(*used.values())
        )
        for name, keys in inputs.items():
            if "lod" in keys and not self.spec.inputs[name].variants[keys.get("variant", 0)].lod:
                raise InvalidEntry(((), f"{name} is dense"))
        for each in settings:
            is_absent = (
                each.label and each.name != "values" and each.change.inputs.keys() - inputs.keys()
            )
            if is_absent or not moot.isdisjoint(each.change.dims):
                raise InvalidEntry(((), f"{each.name} plays no part"))

    def _inputs(self, settings: list[_Setting]) -> dict[str, dict[str, Any]]:
        supplied = {each.change.supplies for each in settings}
        inputs: dict[str, dict[str, Any]] = {
            name: {}
            for name, each in self.spec.inputs.items()
            if name in supplied or not each.optional
        }
        for setting in settings:
            for name in setting.change.inputs.keys() & inputs.keys():
                inputs[name] |= setting.change.inputs[name]
        self._reject_irrelevant(settings, inputs)
        return inputs

    def bind(self, settings: list[_Setting], budget: int, **keys: Any) -> Case:
        labels: dict[str, str] = {}
        for each in (each for each in settings if each.label):
            labels[each.name] = "+".join(filter(None, [labels.get(each.name), each.label]))
        if labels.get("values") in FAR_FROM_ZERO:
            wide = [dtype for dtype in self.spec.dtypes if dtype in ("float64", "float32")]
            keys = {"dtypes": wide or None} | keys
        entry = {
            "name": labelled("edge", labels),
            "dims": {k: v for each in settings for k, v in each.change.dims.items()},
            "attrs": {k: v for each in settings for k, v in each.change.attrs.items()},
            "inputs": self._inputs(settings),
            "tags": ["edge"],
        }
        return bind(self.spec, validate(RawCase, entry | keys), max_elements=budget, exploring=True)

    def _switches(self, rows: list[Row]) -> list[list[_Setting]]:
        """Plain data under the defaults, then under each other level of each switch."""
        base = (0,) * len(self.factors)
        found = [base]
        for f, factor in enumerate(self.factors):
            for index in range(1, len(factor.levels)) if factor.is_switch else ():
                # The level may need another, as h0 needs c0: take the switches of a valid row.
                whole = next((row for row in rows if row[f] == index), base)
                others = {g: i for g, i in enumerate(whole) if self.factors[g].is_switch}
                alone = changed(base, {f: index})
                found.append(alone if self.paired(alone) else changed(base, others))
        return [self.settings(row) for row in dict.fromkeys(found)]

    def _stretches(self, size: int) -> Iterator[_Setting]:
        """Each way to make one axis or one sequence this long."""
        spec = self.spec
        for name in free_symbols(spec):
            dim = spec.dims.get(name, Dim())
            if dim.edges is not None or (name in counting_symbols(spec) and size == _LONG):
                continue
            sizes = [(size,), (2, size), (size, 2)] if name in spec.axes else [size]
            for each in allowed(dim, sizes):
                yield _Setting(symbol_label(spec, name), label(each), Change(dims={name: each}))
        for name in (name for name, each in spec.inputs.items() if has_own_lod(each)):
            pattern = f"long{size}"
            change = Change(inputs={name: {"lod": {"pattern": pattern}}})
            yield _Setting(f"{name}.lod", pattern, change)

    def _first(self, bases: list[list[_Setting]], *more: _Setting, **keys: Any) -> Case | None:
        budget = _DEEP_ELEMENTS if "tags" in keys else _LONE_ELEMENTS
        return next(filter(None, (self.attempt([*b, *more], budget, **keys) for b in bases)), None)

    def _values(self, name: str) -> list[_Setting]:
        change = values_change(self.spec, name)
        return [_Setting("values", name, change)] if change.inputs else []

    def long(self, rows: list[Row]) -> Iterator[Case | None]:
        """Long reductions, in which an accumulator of too few bits loses whole terms."""
        bases, deep = self._switches(rows), ["edge", "deep"]
        for stretch in self._stretches(_LONG):
            yield self._first(bases, stretch, *self._values("near_one"))
        for size in _DEEP_SIZES:
            for stretch in self._stretches(size):
                yield self._first(bases, stretch, tags=deep)
        for stretch in self._stretches(_DEEP_SIZES[0]):
            yield self._first(bases, stretch, *self._values("near_one"), tags=deep)

    def nonfinite(self, rows: list[Row]) -> Iterator[Case | None]:
        """One NaN or infinity in the data, under each switch, in long axes and by far values."""
        name = next(iter(float_inputs(self.spec)), None)
        if name is None or self.spec.inputs[name].finite:
            return
        bases = self._switches(rows)
        keys: dict[str, Any] = {"tags": ["edge", "deep"], "grad": False}

        # Where the spec defines NaN, it has one meaning. An honest algorithm may turn an infinity
        # into NaN, as a compensated sum does, so those wait for --deep.
        floats = [dtype for dtype in self.spec.dtypes if dtype in ANY_FLOAT]
        usual = sorted(floats, key=lambda dtype: dtype not in ("float32", "bfloat16"))
        settled = keys | {"tags": ["edge", "quick"], "dtypes": usual, "max_dtypes": 2}

        def with_value(word: str, at: str) -> _Setting:
            change = Change(inputs={name: {"set": [{"at": at, "value": _NONFINITE[word]}]}})
            return _Setting(f"{name}.{at}", word, change)

        places = ("first", "middle", "last")
        for word in _NONFINITE:
            own = settled if word == "nan" else keys
            for at in places:
                yield self._first(bases, with_value(word, at), **own)
            for index, base in enumerate(bases[1:]):
                yield self._first([base], with_value(word, places[index % 3]), **own)
        for stretch in self._stretches(_DEEP_SIZES[0]):
            for at in places:
                yield self._first(bases, stretch, with_value("nan", at), **keys)
        if name in free_inputs(self.spec)[:1]:
            for at in places:
                yield self._first(bases, *self._values("negative"), with_value("-inf", at), **keys)
