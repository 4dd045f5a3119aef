"""The axes of an op that can be made large, and what a choice of their sizes would cost."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

from opcheck.cases.case import Case
from opcheck.expr.expression import Expression
from opcheck.generate.factors import counting_symbols, free_symbols, has_own_lod
from opcheck.spec.shapes import Axes
from opcheck.spec.spec import Dim, Spec, Variant
from opcheck.tensors.keys import name_in

# What an axis is in real models, where the spec does not say.
_WIDTHS = (256, 1536, 4096, 128256)  # a last axis: a head, a hidden state, a vocabulary
_ROWS = (72, 1100)  # any other axis: a batch, heads, tokens
_LENGTHS = (300, 2100)  # of one sequence
_SEQUENCES = (72,)
_MEAN_LENGTH = 3  # of the sequences beside the one whose length is chosen
_PRODUCTS_PER_ELEMENT = 256  # so many multiplications cost as much as judging one element


@dataclass(frozen=True, eq=False)
class Axis:
    """A symbol, one of the axes that `...` stands for, or the length of one sequence."""

    name: str  # of the symbol, or of the ragged input
    usual: int
    least: int
    model: tuple[int, ...]
    depth: int  # the fewest axes that follow it in any required input
    is_length: bool = False
    counts_sequences: bool = False
    is_optional: bool = False  # it belongs to a `...` that has no axes by default

    @property
    def limits(self) -> list[int]:
        """The sizes above which a kernel may well take another path."""
        limits = dict.fromkeys([min(self.model) - 1, max(self.model) - 1, 2**16])
        return [limit for limit in limits if limit >= self.usual]


AxisSizes: TypeAlias = dict[Axis, int]  # an axis that is left out has its usual size


class OpAxes:
    """Of an op whose inputs are these entries of their `one_of`."""

    def __init__(self, spec: Spec, variants: Mapping[str, int]) -> None:
        self.spec, self.variants = spec, variants
        self.inputs = {n: each.variants[variants.get(n, 0)] for n, each in spec.inputs.items()}
        self._symbols = list(self._of_symbols())
        # Kernels vectorise and tile the innermost axes, so those come first.
        self.all = sorted([*self._symbols, *self._of_sequences()], key=lambda axis: axis.depth)
        outputs = [
            self.inputs[each.like] if each.like else each.variants[0]
            for each in spec.outputs.values()
        ]
        # An input that was added must not change the sizes, and so the ids, of older cases.
        inputs = [each for name, each in self.inputs.items() if not spec.inputs[name].added]
        self._tensors = [list(self._factors(each)) for each in (*inputs, *outputs)]

    @property
    def is_sequential(self) -> bool:
        """Ragged and recurrent ops cost the most, and their kernels have the fewest paths."""
        floats = [each for each in self.spec.inputs.values() if each.is_float]
        return bool(self.spec.owning_lod) or len(floats) > 5

    def _sources(self, names: frozenset[str]) -> set[str]:
        """These names, and those that the derived sizes among them follow from."""
        found, waiting = set(), list(names)
        while waiting:
            found.add(name := waiting.pop())
            if isinstance(default := self.spec.dims.get(name, Dim()).default, Expression):
                waiting += default.names - found
        return found

    def _of_symbols(self) -> Iterator[Axis]:
        spec, shapes = self.spec, [each.shape or [] for each in self.inputs.values()]
        bounds = [bound.names for each in spec.inputs.values() for bound in each.bounds]
        names = [v.names for name, v in self.inputs.items() if not spec.inputs[name].added]
        used = self._sources(frozenset().union(*names, *bounds))
        depths: dict[str, int] = {}
        required = [v.shape or [] for n, v in self.inputs.items() if not spec.inputs[n].optional]
        for depth, item in (pair for shape in required for pair in enumerate(shape[::-1])):
            depths |= {n: min(depths.get(n, depth), depth) for n in self._sources(_names(item))}
        counts = counting_symbols(spec)
        lists = {n for each in spec.inputs.values() if each.count for n in each.count.names}
        for name in (name for name in free_symbols(spec) if name in used - lists):
            dim = spec.dims.get(name, Dim())
            # Whoever lists a symbol's `edges` has chosen its sizes, unless `model` adds to them.
            if dim.model == [] or (dim.model is None and dim.edges is not None):
                continue
            least, depth = max(dim.range[0] if dim.range else 1, 1), depths.get(name, 2)
            if name in spec.axes:
                is_whole = any(len(shape) == 1 and name in _names(shape[0]) for shape in shapes)
                yield from _of_any_axes(name, dim, least, is_whole, depth)
                continue
            guess = _SEQUENCES if name in counts else _ROWS if depth else _WIDTHS
            model = tuple(size for size in dim.model or guess if isinstance(size, int))
            usual = dim.default if isinstance(dim.default, int) else max(least, 3)
            least = usual if least > 1 else least  # near such a bound, an op is ill-conditioned
            depth = 2 if name in counts else depth
            yield Axis(name, usual, least, model or guess, depth, counts_sequences=name in counts)

    def _of_sequences(self) -> Iterator[Axis]:
        for name, variant in self.inputs.items():
            if isinstance(variant.lod, tuple) and has_own_lod(self.spec.inputs[name]):
                yield Axis(name, _MEAN_LENGTH, 1, _LENGTHS, 1, is_length=True)

    def _named(self, names: frozenset[str]) -> list[Axis]:
        sources = self._sources(names)
        return [axis for axis in self._symbols if axis.name in sources]

    def _factors(self, variant: Variant) -> Iterator[list[tuple[Axis, int]]]:
        """For each axis of a tensor, the axes that it grows with, each with a weight."""
        items = variant.shape or []
        if variant.lod:
            owner = self.spec.lod_owner(variant)
            levels = self.inputs[owner].lod if owner else variant.lod
            counts = self._named(levels[-1].names) if isinstance(levels, tuple) else []
            lengths = [(axis, 1) for axis in self.all if axis.is_length]
            yield [(axis, _MEAN_LENGTH) for axis in counts] + lengths
        for item in items[bool(variant.lod) :]:
            found = [(axis, 1) for axis in self._named(_names(item))]
            yield from ([each] for each in found) if isinstance(item, Axes) else [found]

    def each(self, size: int) -> AxisSizes:
        """Every axis that a call must have, as near to this size as its range allows."""
        return {axis: max(axis.least, size) for axis in self._symbols if not axis.is_optional}

    def grown(self, sizes: AxisSizes, steps: Iterable[tuple[Axis, int]], budget: int) -> AxisSizes:
        """With each step that makes an axis larger, if the budget has room for it."""
        for axis, size in steps:
            if size > sizes.get(axis, 0) and self.cost(sizes | {axis: size}) <= budget:
                sizes = sizes | {axis: size}
        return sizes

    def cost(self, sizes: AxisSizes) -> int:
        """In elements: those of all tensors, and a share for a product over every axis."""
        elements = sum(
            math.prod(
                max([weight * sizes.get(axis, axis.usual) for axis, weight in factor], default=2)
                for factor in tensor
            )
            for tensor in self._tensors
        )
        products = math.prod(sizes.get(axis, axis.usual) for axis in self.all)
        return elements + products // _PRODUCTS_PER_ELEMENT

    def place(self, axis: Axis) -> int:
        """Among the axes of its `...`, counted from the end as -1, -2; 0 for any other."""
        if axis.is_length or axis.name not in self.spec.axes:
            return 0
        group = [each for each in self._symbols if each.name == axis.name]
        return group.index(axis) - len(group)

    def size_in(self, case: Case, axis: Axis) -> int:
        """0 where the case has no such axis."""
        if axis.is_length:
            infos = [info for key, info in case.input_infos.items() if name_in(key) == axis.name]
            levels = [info.offsets[-1] for info in infos if info.offsets]
            return max((b - a for level in levels for a, b in pairwise(level)), default=0)
        size, place = case.sizes.get(axis.name, 0), self.place(axis)
        if isinstance(size, tuple):
            return int(size[place]) if len(size) >= -place else 0
        return int(size)

    def dims(self, sizes: AxisSizes) -> dict[str, Any]:
        """As a case writes them. `...` keeps its default unless one of its axes is chosen."""
        dims: dict[str, Any] = {}
        chosen = {axis.name for axis in sizes if not axis.is_length}
        for axis in self._symbols:
            size = sizes.get(axis, axis.usual)
            if axis.name not in self.spec.axes:
                dims[axis.name] = size
            elif axis.name in chosen:
                dims[axis.name] = (*dims.get(axis.name, ()), size)
        return dims


def _names(item: Expression | Axes) -> frozenset[str]:
    if isinstance(item, Expression):
        return item.names
    return item.value.names if item.value else frozenset([item.name or ""])


def _of_any_axes(name: str, dim: Dim, least: int, is_whole: bool, depth: int) -> Iterator[Axis]:
    """`...` becomes rows and columns where it is a whole shape, and one axis elsewhere."""
    given = [sizes for sizes in dim.model or () if isinstance(sizes, tuple)]
    fewest, most = dim.rank or (0, 2)
    rank = max(map(len, given)) if given else min(max(1 + is_whole, fewest), most)
    for back in range(rank, 0, -1):
        model = tuple(dict.fromkeys(sizes[-back] for sizes in given if len(sizes) >= back))
        model = model or (_ROWS if depth + back > 1 else _WIDTHS)
        usual = 1 if dim.default == () else max(least, 3)
        yield Axis(name, usual, least, model, depth + back - 1, is_optional=dim.default == ())
