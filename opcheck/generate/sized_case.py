"""From the sizes and options that a generated case asks for to the nearest valid case."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.lengths import generate_lengths
from opcheck.cases.raw_case import RawCase
from opcheck.cases.settings import label
from opcheck.errors import InvalidEntry
from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.formats.model import validate
from opcheck.generate.axes import Axis, AxisSizes, OpAxes
from opcheck.generate.factors import Change, factors_of, symbol_label, values_change
from opcheck.generate.pairwise import Factor, Level
from opcheck.spec.spec import Spec

_MAX_ELEMENTS = 5_000_000  # of one tensor, in case the estimate of the cost is far too low
_MASKED = Level("masked", Change())
Options = dict[str, int]  # a level of each switch, by name; 0 where it is left out


@dataclass(frozen=True)
class SizeRequest:
    kind: str  # the first word of the case's id
    sizes: AxisSizes
    dtypes: Sequence[str]  # in order of preference
    options: Options = field(default_factory=dict)
    max_dtypes: int = 1
    grad: bool = True
    tags: tuple[str, ...] = ("quick",)
    values: str = ""
    kept: Axis | None = None  # it may only grow a little, where others may also shrink


@dataclass(frozen=True, eq=False)
class SizedCase(Case):
    written: dict[str, Any] = field(default_factory=dict)  # as a case file would write it


def switches_of(spec: Spec) -> dict[str, Factor]:
    """The options that select a code path: attributes, optional inputs and masks."""
    switches = {}
    for factor in (factor for factor in factors_of(spec) if factor.is_switch):
        attr, levels = spec.attrs.get(factor.name), factor.levels
        if attr and attr.type == "float" and not attr.choices:
            # One other number stands for all, and zero would hide most of the result.
            levels = [levels[0], *[n for n in levels[1:] if n.value.attrs[factor.name]][:1]]
        if attr or levels[-1].value.supplies:
            switches[factor.name] = Factor(factor.name, levels)
    for name in (name for name, each in spec.inputs.items() if each.maskable and not each.added):
        level = Level(_MASKED.label, Change(supplies=name))
        first = switches.get(name, Factor(name, [Level("", Change())]))
        switches[name] = Factor(name, [*first.levels, level])
    return switches


class Builder:
    def __init__(self, axes: OpAxes) -> None:
        self.axes, self.spec = axes, axes.spec
        self.switches = switches_of(self.spec)

    @property
    def all_inputs(self) -> Options:
        inputs = self.spec.inputs.items()
        return {name: 1 for name, each in inputs if each.optional and name in self.switches}

    @property
    def choices(self) -> list[Options]:
        """The other algorithms of an op that has one attribute to choose among them."""
        named = [name for name, attr in self.spec.attrs.items() if attr.choices]
        if len(named) != 1 or named[0] not in self.switches:
            return []
        return [{named[0]: n} for n in range(1, len(self.switches[named[0]].levels))]

    @property
    def roles(self) -> list[Options]:
        """An op that works along an `axis` has one kernel for the last, and one for the others."""
        for name in (name for name in self.switches if name in ("axis", "dim")):
            labels = [level.label for level in self.switches[name].levels]
            if found := [{name: labels.index(each)} for each in ("-1", "0") if each in labels]:
                return found
        return [{}]

    def rotated(self, turn: int) -> Options:
        return {name: turn % len(each.levels) for name, each in self.switches.items()}

    def build(self, request: SizeRequest) -> Case | None:
        """Gives up a long sequence or some options, if they make the call invalid."""
        wanted = {name: level for name, level in request.options.items() if level}
        if case := self._attempt(request, wanted):
            return case
        if not (plain := self._attempt(request, {}) if wanted else None):
            kept = {a: n for a, n in request.sizes.items() if a is request.kept or not a.is_length}
            return None if kept == request.sizes else self.build(replace(request, sizes=kept))
        inputs = {name: level for name, level in wanted.items() if name in self.spec.inputs}
        attrs = {name: level for name, level in wanted.items() if name not in inputs}
        parts = (attrs, inputs) if attrs and inputs else ()
        return next(filter(None, (self._attempt(request, part) for part in parts)), plain)

    def _attempt(self, request: SizeRequest, options: Options) -> Case | None:
        with suppress(InvalidEntry, Unbound, Unevaluable):
            return self._bound(request, options)
        return None

    def _bound(self, request: SizeRequest, options: Options) -> Case:
        spec = self.spec
        levels = {name: each.levels[options.get(name, 0)] for name, each in self.switches.items()}
        attrs = {k: v for level in levels.values() for k, v in level.value.attrs.items()}
        sizes = self._allowed(request, attrs)
        dims = self.axes.dims(sizes)
        inputs = self._inputs(request, {level.value.supplies for level in levels.values()})
        words = {
            symbol_label(spec, name): label(dims[name])
            for name in (axis.name for axis in sizes if not axis.is_length)
        }
        for axis in (axis for axis in sizes if axis.is_length and axis.name in inputs):
            inputs[axis.name]["lod"] = {"lengths": self._lengths(axis, sizes[axis], dims | attrs)}
            words[f"{axis.name}.length"] = str(sizes[axis])
        words |= {name: levels[name].label for name in options if options[name]}
        words |= {f"{name}.variant": str(n) for name, n in self.axes.variants.items()}
        words |= {"values": request.values} if request.values else {}
        parts = [request.kind, *(f"{key}={words[key]}" for key in sorted(words))]
        preferred = [dtype for dtype in request.dtypes if dtype in spec.dtypes]
        entry = {
            "name": f"edge[{','.join(parts)}]",
            "dims": dims,
            "attrs": attrs,
            "inputs": inputs,
            "grad": request.grad,
            "dtypes": list(dict.fromkeys([*preferred, *spec.dtypes])),
            "max_dtypes": request.max_dtypes,
            "tags": ["edge", *request.tags],
        }
        case = self._bind(entry)
        masked = [name for name, level in levels.items() if level.label == _MASKED.label]
        for name in (name for name in masked if name in spec.inputs):
            inputs[name]["set"] = [_mask(case, name)]
            entry["grad"] = [each for each in case.grad if each not in masked] or request.grad
        return self._bind(entry) if masked else case

    def _bind(self, entry: dict[str, Any]) -> Case:
        case = bind(self.spec, validate(RawCase, entry), max_elements=_MAX_ELEMENTS, exploring=True)
        return SizedCase(**{f.name: getattr(case, f.name) for f in fields(case)}, written=entry)

    def _inputs(self, request: SizeRequest, supplied: set[str | None]) -> dict[str, dict[str, Any]]:
        values = values_change(self.spec, request.values).inputs if request.values else {}
        inputs = {}
        for name, declared in self.spec.inputs.items():
            if name in supplied or not declared.optional:
                inputs[name] = keys = dict(values.get(name, {}))
                if declared.one_of:
                    keys["variant"] = self.axes.variants.get(name, 0)
                if declared.integers and not (declared.is_float or declared.unique):
                    # A few random indices would seldom reach the end of a long axis.
                    keys["set"] = [{"at": "last", "value": "high"}]
        return inputs

    def _lengths(self, axis: Axis, length: int, scope: dict[str, Any]) -> list[list[int]]:
        """One sequence of this length, among short ones."""
        defaults = {name: dim.default or 3 for name, dim in self.spec.dims.items()}
        scope = defaults | {name: attr.default for name, attr in self.spec.attrs.items()} | scope
        levels = self.axes.inputs[axis.name].lod
        assert isinstance(levels, tuple)
        lengths = generate_lengths("mixed", [int(n.evaluate(scope)) for n in levels], None, 0)
        lengths[-1][len(lengths[-1]) // 2] = length
        return lengths

    def _allowed(self, request: SizeRequest, attrs: dict[str, Any]) -> AxisSizes:
        """Moves one size at a time, for as long as that meets another of the spec's conditions."""
        sizes = request.sizes
        broken = self._broken(sizes, attrs)
        while broken:
            for other in self._neighbours(sizes, broken[0], request.kept):
                if len(left := self._broken(other, attrs)) < len(broken):
                    sizes, broken = other, left
                    break
            else:
                raise InvalidEntry(((), f"no sizes nearby meet `{broken[0]}`"))
        return sizes

    def _broken(self, sizes: AxisSizes, attrs: dict[str, Any]) -> list[Expression]:
        """Of the conditions that need no tensor."""
        scope = {n: attr.default for n, attr in self.spec.attrs.items()} | attrs
        scope |= self.axes.dims(sizes)
        conditions = (*self.spec.where, *self.spec.explore_where)
        return [each for each in conditions if each.names <= scope.keys() and not each.holds(scope)]

    def _neighbours(
        self, sizes: AxisSizes, condition: Expression, kept: Axis | None
    ) -> Iterator[AxisSizes]:
        named = {
            axis: sizes.get(axis, axis.usual)
            for axis in self.axes.all
            if axis.name in condition.names
        }
        for step in range(1, 4):
            yield from (sizes | {axis: size + step} for axis, size in named.items())
        for axis in (axis for axis in named if axis is not kept):
            yield from (sizes | {axis: n} for n in (axis.usual, axis.least, *named.values()))
        for multiple in (8, 16, 32, 64, 128):
            yield from (sizes | {axis: size + -size % multiple} for axis, size in named.items())


def _mask(case: Case, name: str) -> dict[str, Any]:
    """Hides whole blocks from the start, but leaves the end of each line along every axis."""
    info = case.input_infos.get(name)
    if info is None or info.offsets or min(info.shape, default=0) < 2:
        raise InvalidEntry(((), f"{name} has too few elements to hide some"))
    return {"at": [[0, size * 2 // 3] for size in info.shape], "value": float("-inf")}
