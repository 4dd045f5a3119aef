"""One input tensor while its case is being bound: what is written of it, and what follows."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from opcheck.suite.arrays import written_values
from opcheck.suite.case import Offsets, Slot
from opcheck.suite.entry import LodEntry, TensorEntry
from opcheck.suite.expression import Expression, Unevaluable
from opcheck.suite.fields import ANY_SIZE, Axes
from opcheck.suite.functions import Described
from opcheck.suite.mistakes import Invalid, Place
from opcheck.suite.patterns import PATTERNS, split
from opcheck.suite.sizes import Equation, Sizes, whole
from opcheck.suite.spec import Input, Variant
from opcheck.suite.validation import path_of
from opcheck.tensors import lod
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

MAX_ELEMENTS = 50_000_000


@dataclass(frozen=True)
class Setting:
    """What the tensors of one case share."""

    sizes: Sizes
    folder: Path
    lenient: bool  # a case with `raises` goes to the backend as written
    max_elements: int

    def limit(self, count: int, place: Place, what: str = "elements") -> None:
        if count > self.max_elements:
            text = f"{count:,} {what} are over the limit of {self.max_elements:,}"
            raise invalid(place, f"{text}; make it smaller, or raise --max-elements")


def invalid(place: Place, text: str) -> Invalid:
    return Invalid((place, f"{path_of(place)}: {text}" if place else text))


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise invalid(place, str(error)) from None


def written_offsets(entry: LodEntry | None, lenient: bool = False) -> Offsets | None:
    """Raises ValueError for a LoD that contradicts itself."""
    if entry is None or entry.pattern:
        return None
    if entry.offsets is not None:
        if not lenient:
            lod.from_offsets(entry.offsets)
        return tuple(map(tuple, entry.offsets))
    return _offsets(entry.lengths if lenient else lod.from_lengths(entry.lengths or []))


def _offsets(lengths: Any) -> Offsets:
    return tuple(tuple(accumulate(level, initial=0)) for level in lengths)


def shape_from(items: list[Any], sizes: Sizes, size: Callable[[Expression], Any]) -> list[Any]:
    shape: list[Any] = []
    for item in items:
        if not isinstance(item, Axes):
            shape.append(size(item))
        elif item.value is None:
            shape += sizes.symbol(item.name or "")
        else:
            shape += [whole(each, item.value) for each in np.ravel(sizes.value(item.value))]
    return shape


class Draft(Described):
    def __init__(
        self, key: str, index: int, place: Place, declared: Input, entry: TensorEntry, at: Setting
    ) -> None:
        self.key, self.index, self.place = key, index, place
        self.declared, self.entry, self.setting, self.sizes = declared, entry, at, at.sizes
        self.source = entry if entry.kind else declared
        self._generating = False
        folder = at.folder if entry.kind else at.sizes.spec.path.parent
        with blaming((*place, self.source.kind or "data")):
            self.written = written_values(self.source, folder)
        with blaming((*place, "lod")):
            self.written_offsets = written_offsets(entry.lod, at.lenient)
        self.written_shape = self._written_shape()
        self.variant = self._variant()

    def _written_shape(self) -> tuple[int, ...] | None:
        shape = None if self.entry.shape is None else tuple(self.entry.shape)
        if self.written is None or self.written.shape == ():
            return shape
        found = self.written.shape
        is_flat = shape is not None and len(found) == 1 and found[0] == math.prod(shape)
        if shape is not None and shape != found and not is_flat:
            text = f"`shape` says {list(shape)}, but the values have shape {list(found)}"
            raise invalid((*self.place, "shape"), f"{text}; correct one, or drop `shape`")
        return found if shape is None else shape

    def _variant(self) -> Variant:
        variants = self.declared.variants
        if self.entry.variant is not None:
            if self.entry.variant >= len(variants):
                raise invalid((*self.place, "variant"), f"choose from 0 to {len(variants) - 1}")
            return variants[self.entry.variant]
        fitting = [each for each in variants if self._lod_fits(each) and self._rank_fits(each)]
        if not fitting and not self.setting.lenient:
            raise invalid(self.place, self._misfit())
        if self.written_shape is not None and self.entry.lod is None:
            dense = [
                each for each in (variants if self.setting.lenient else fitting) if not each.lod
            ]
            fitting = [each for each in dense if each in fitting] or dense or fitting
        return max(fitting or variants, key=lambda each: len(each.names & self.sizes.scope.keys()))

    def _lod_fits(self, variant: Variant) -> bool:
        if "lod" not in self.entry.model_fields_set or isinstance(variant.lod, str):
            return True
        if self.written_offsets is not None:
            return len(variant.lod or ()) == len(self.written_offsets)
        return (variant.lod is None) == (self.entry.lod is None)

    def _rank_fits(self, variant: Variant) -> bool:
        if self.written_shape is None:
            return True
        items = variant.shape or []
        fixed = sum(not isinstance(item, Axes) for item in items)
        rank = len(self.written_shape)
        return rank == fixed or (rank > fixed and fixed < len(items))

    def _misfit(self) -> str:
        found = [f"shape {list(self.written_shape)}"] if self.written_shape is not None else []
        if "lod" in self.entry.model_fields_set:
            levels = len(self.written_offsets or ()) or ("a" if self.entry.lod else "no")
            found.append(f"a LoD of {levels} level(s)" if type(levels) is int else f"{levels} LoD")
        wanted = " or ".join(
            f"{each.shape} " + (f"with {len(each.lod)} LoD level(s)" if each.lod else "dense")
            if not isinstance(each.lod, str)
            else f"{each.shape} with the LoD of {each.lod}"
            for each in self.declared.variants
        )
        return f"it has {' and '.join(found)}, but the spec wants {wanted}"

    def constrain(self) -> None:
        """Tells the solver what is written."""
        if self.written_shape is not None:
            self.setting.limit(math.prod(self.written_shape), self.place)
        if self.written_offsets:
            self._constrain_lod(self.written_offsets)
        if self.written_shape is None or not self._rank_fits(self.variant):
            return
        items, shape = self.variant.shape or [], self.written_shape
        axis = 0
        for item in items:
            width = len(shape) - len(items) + 1 if isinstance(item, Axes) else 1
            if not isinstance(item, Axes):
                self._equate(item, shape[axis], self.place, f"axis {axis} of {self.key}")
            elif item.name:
                self.sizes.equate_axes(item.name, shape[axis : axis + width], self.place, self.key)
            axis += width

    def _equate(self, size: Expression, value: int, place: Place, what: str) -> None:
        self.sizes.equate(Equation(size, value, self.index, place, what))

    def _constrain_lod(self, offsets: Offsets) -> None:
        place, rows = (*self.place, "lod"), offsets[-1][-1] if offsets[-1] else 0
        if self.written_shape is not None and self.written_shape[:1] != (rows,):
            if not self.setting.lenient:
                has = f"has {self.written_shape[0]} rows" if self.written_shape else "is a scalar"
                raise invalid(place, f"the lengths add up to {rows}, but {self.key} {has}")
        elif isinstance(first := (self.variant.shape or [None])[0], Expression):
            self._equate(first, rows, place, f"the number of rows of {self.key}")
        counts = self.owner.variant.lod
        for count, level in zip(counts if isinstance(counts, tuple) else (), offsets, strict=False):
            self._equate(count, len(level) - 1, place, f"the number of sequences of {self.key}")

    @property
    def owner(self) -> "Draft":
        """The tensor whose offsets this one shares; else itself."""
        name = self.sizes.spec.lod_owner(self.variant)
        return (name and self.sizes.scope[name]) or self

    @cached_property
    def offsets(self) -> Offsets:
        if self.written_offsets is not None:
            return self.written_offsets
        if self.entry.lod is None and "lod" in self.entry.model_fields_set:
            return ()
        if self.owner is not self:
            return self.owner.offsets
        for other in self.sizes.scope.values():
            if isinstance(other, Draft) and other.written_offsets and other.owner is self:
                return other.written_offsets
        if not isinstance(self.variant.lod, tuple):
            return ()
        if self._generating:
            raise Unevaluable(f"the LoD of {self.key} depends on itself")
        self._generating = True
        with blaming(self.place):
            offsets = _offsets(lod.from_lengths(self._generate_lengths(self.variant.lod)))
        self._constrain_lod(offsets)
        return offsets

    def _generate_lengths(self, levels: tuple[Expression, ...]) -> list[list[int]]:
        if self.declared.lengths and self.entry.lod is None and self.written_shape is None:
            follows = np.ravel(self.sizes.value(self.declared.lengths, self.index))
            return [[whole(length, self.declared.lengths) for length in follows]]
        counts = [self._size(level) for level in levels]
        self.setting.limit(max(counts), self.place, "sequences")
        pattern = PATTERNS[(self.entry.lod and self.entry.lod.pattern) or "mixed"]
        inner = pattern(counts[-1])
        if self.entry.lod is None and inner:
            # Two ragged inputs get different lengths, unless the spec ties them together.
            turn = (self.index + self._earlier_ragged()) % len(inner)
            inner = inner[turn:] + inner[:turn]
        if (rows := self._known_rows()) is not None:
            inner = split(rows, inner)
        outer = [split(n, pattern(groups)) for groups, n in zip(counts, counts[1:], strict=False)]  # noqa: RUF007
        return [*outer, inner]

    def _earlier_ragged(self) -> int:
        inputs = list(self.sizes.spec.inputs.values())
        earlier = inputs[: next(n for n, each in enumerate(inputs) if each is self.declared)]
        return sum(any(isinstance(v.lod, tuple) for v in each.variants) for each in earlier)

    def _known_rows(self) -> int | None:
        if self.written_shape:
            return self.written_shape[0]
        first = (self.variant.shape or [None])[0]
        if not isinstance(first, Expression) or first.text == ANY_SIZE:
            return None
        dim = self.sizes.spec.dims.get(first.text)
        has_default = self.entry.lod is None and dim is not None and dim.default is not None
        return self._size(first) if has_default or self.sizes.is_known(first, self.index) else None

    def _size(self, size: Expression) -> int:
        try:
            return self.sizes.size(size, self.index)
        except Unevaluable:
            if self.setting.lenient:
                return 3
            raise

    @cached_property
    def shape(self) -> tuple[int, ...]:
        if self.written_shape is not None:
            return self.written_shape
        rows = [max(0, *self.offsets[-1][-1:], 0)] if self.offsets else []
        items = self.variant.shape or []
        with blaming(self.place):
            if rows and isinstance(items[0] if items else None, Axes):
                shape = rows + shape_from(items, self.sizes, self._size)[1:]
            else:
                shape = rows + shape_from(items[len(rows) :], self.sizes, self._size)
        self.setting.limit(math.prod(size or 1 for size in shape), self.place)
        return tuple(shape)

    @property
    def values(self) -> Array:
        if self.written is None or self.declared.is_float:
            raise TypeError(f"the values of {self.key} are not known while sizes are worked out")
        return np.asarray(self.written)

    def slot(self) -> Slot:
        if not self.setting.lenient:
            self._check()
        dtype = self.entry.dtype or self.declared.dtype
        if not self.setting.lenient and dtype in FLOATS and self.declared.dtype is None:
            dtype = None  # it has narrowed the case's dtypes instead
        inherited = () if self.entry.kind else self.declared.overwrite
        overwrite = (*inherited, *self.entry.overwrite)
        return Slot(
            self.shape, self.offsets, dtype, self.source, self.written, overwrite, self.entry.raw
        )

    def _check(self) -> None:
        wanted = self.declared.dtype
        if self.entry.dtype and (self.entry.dtype in FLOATS) != self.declared.is_float:
            text = f"the spec wants {wanted or 'a float dtype'} here"
            raise invalid((*self.place, "dtype"), f"{text}; to test a refusal, add `raises: true`")
        if self.owner is self or not isinstance(self.variant.lod, str):
            return
        if self.offsets != self.owner.offsets or not self.owner._lod_count_fits():
            text = f"it must have the offsets of {self.owner.key}; write the LoD on only one"
            raise invalid((*self.place, "lod"), text)
        if self.offsets:
            self._constrain_lod(self.offsets)

    def _lod_count_fits(self) -> bool:
        return len(self.offsets) == len(self.variant.lod or ())
