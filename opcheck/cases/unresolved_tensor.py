"""The input tensors of a case while it is being bound: what follows for their shapes and LoDs."""

from collections.abc import Iterator, Mapping

from opcheck.cases.case import InputInfo, Offsets
from opcheck.cases.lengths import bounded, generate_lengths
from opcheck.cases.parsed_input import CaseContext, ParsedInput, check_rows, rank_fits
from opcheck.cases.sizes import Equation, Sizes, wholes
from opcheck.cases.written_view import written_view
from opcheck.errors import KeyPath
from opcheck.expr.expression import Expression, NeedsValues
from opcheck.expr.functions import TensorLike
from opcheck.expr.shape_functions import replaced
from opcheck.formats.arrays import filled
from opcheck.formats.model import ErrorLocation, invalid
from opcheck.spec.shapes import ANY_SIZE, Axes
from opcheck.spec.spec import Variant
from opcheck.spec.tensor_dtype import T
from opcheck.tensors import lod
from opcheck.tensors.dtypes import ANY_FLOAT
from opcheck.tensors.keys import key_of
from opcheck.tensors.ragged import Array

_MADE_UP = 3  # in an invalid call, for a size that has no value


class UnresolvedTensor(TensorLike):
    """Its shape and offsets are worked out when first asked for, by whichever size needs them."""

    def __init__(
        self,
        name: str,
        index: int,
        parsed: ParsedInput,
        variant: Variant,
        sizes: Sizes,
        context: CaseContext,
    ) -> None:
        self.name, self.index, self.parsed, self.variant = name, index, parsed, variant
        self.sizes, self.limits, self.declared = sizes, context.limits, context.spec.inputs[name]
        self.key = key_of(name, index) if self.declared.count else name
        self.place = parsed.place
        self._shape, self._offsets = parsed.shape, parsed.offsets
        self.is_written = parsed.values is not None and not parsed.entry.overwrite

    def constrain(self) -> None:
        """Tells the solver what is written."""
        if self.parsed.shape is not None and rank_fits(self.variant, self.parsed.shape):
            self._constrain_shape(self._like_the_first(self.parsed.shape))
        if self.parsed.offsets:
            self._constrain_lod(self.parsed.offsets)

    def _varying_axis(self, rank: int) -> int | None:
        """Along which it may differ from the first of its list. A bad one is left to `where`."""
        if not self.index or not self.declared.varying_axis:
            return None
        axis = self.sizes.value(self.declared.varying_axis)
        return axis if type(axis) is int and -rank <= axis < rank else None

    def _like_the_first(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        if (axis := self._varying_axis(len(shape))) is None:
            return shape
        first = self.sizes.scope[self.name][0].parsed.shape or ()
        return replaced(shape, axis, first[axis]) if len(first) == len(shape) else shape

    def _constrain_shape(self, shape: tuple[int, ...]) -> None:
        items, entry = self.variant.shape or [], self.parsed.entry
        place = (*self.place, "shape" if entry.shape is not None else entry.kind or "shape")
        axis = 0
        for item in items:
            if not isinstance(item, Axes):
                self._equate(item, shape[axis], place, f"axis {axis}")
                axis += 1
                continue
            axes = shape[axis : axis + len(shape) - len(items) + 1]
            if item.value:
                self._equate(item.value, axes, place, "the `...`")
            else:
                self.sizes.equate_axes(item.name or "", axes, place, self.key)
            axis += len(axes)

    def _constrain_lod(self, offsets: Offsets) -> None:
        place = (*self.place, "lod")
        if self.parsed.shape is None and (rows := self._rows_size):
            self._equate(rows, _rows(offsets), place, "the number of rows")
        counts = self.owner.variant.lod
        for count, level in zip(counts if isinstance(counts, tuple) else (), offsets, strict=False):
            self._equate(count, max(len(level) - 1, 0), place, "the number of sequences")

    def _equate(
        self, size: Expression, value: int | tuple[int, ...], place: KeyPath, what: str
    ) -> None:
        self.sizes.equate(Equation(size, value, self.index, place, f"{what} of {self.key}"))

    @property
    def _rows_size(self) -> Expression | None:
        first = self.variant.shape[0] if self.variant.shape else None
        return first if isinstance(first, Expression) and first.text != ANY_SIZE else None

    @property
    def owner(self) -> "UnresolvedTensor":
        """The tensor whose offsets this one shares; else itself."""
        name = self.sizes.spec.lod_owner(self.variant)
        return (name and self.sizes.scope[name]) or self

    def _sharers(self) -> Iterator[ParsedInput]:
        """What is written of this tensor, then of those that share its offsets."""
        yield self.parsed
        for name in self.sizes.spec.sharing_lod:
            found = self.sizes.scope[name] or ()
            for other in found if isinstance(found, tuple) else [found]:
                if other.owner is self:
                    yield other.parsed

    @property
    def offsets(self) -> Offsets:
        if self._offsets is None:
            self._offsets = self._unwritten_offsets()
            if self._offsets:
                self._constrain_lod(self._offsets)
                self.sizes.propagate()
        return self._offsets

    def _unwritten_offsets(self) -> Offsets:
        if not self.variant.lod:
            return ()
        if isinstance(self.variant.lod, str):
            return () if self.owner is self else self.owner.offsets
        sharers = list(self._sharers())
        if written := next((each.offsets for each in sharers if each.offsets), None):
            return written
        pattern = next((each.entry.lod.pattern for each in sharers if each.entry.lod), None)
        rows = next((each.shape[0] for each in sharers if each.shape), None)
        with ErrorLocation(*self.place):
            if rows is None and (size := self._rows_size) and self.sizes.is_known(size, self.index):
                rows = self._size(size)
            follows = None if pattern else self._lengths_from(self.declared.lengths)
            if follows and rows in (None, sum(follows)):
                return lod.to_offsets([follows])
            lengths = self._generated(self.variant.lod, pattern, rows)
            return lod.to_offsets(lod.from_lengths(lengths))

    def _generated(
        self, levels: tuple[Expression, ...], pattern: str | None, rows: int | None
    ) -> list[list[int]]:
        counts = [self._size(level) for level in levels]
        self.limits.sequences(max(counts), self.place)
        if rows is None and (size := self._rows_size):
            dim = self.sizes.spec.dims.get(size.text)
            has_default = pattern is None and dim is not None and dim.default is not None
            if has_default or self.sizes.is_known(size, self.index):
                rows = self._size(size)
        if pattern:
            return generate_lengths(pattern, counts, rows, 0)
        # Two ragged inputs get different lengths, unless the spec ties them together.
        turn = self.index + self.sizes.spec.owning_lod.index(self.name)
        *outer, inner = generate_lengths("mixed", counts, rows, turn)
        least, most = map(self._lengths_from, (self.declared.at_least, self.declared.at_most))
        return [*outer, bounded(inner, least, most, keep_total=rows is not None)]

    def _lengths_from(self, lengths: Expression | None) -> list[int] | None:
        if lengths:
            with self.sizes.forgiving:
                return list(wholes(self.sizes.value(lengths, self.index), lengths))
        return None

    @property
    def shape(self) -> tuple[int, ...]:
        if self._shape is None:
            shape = [_rows(self.offsets)] if self.offsets else []
            with ErrorLocation(*self.place):
                for item in (self.variant.shape or [])[len(shape) :]:
                    shape += self._axes(item) if isinstance(item, Axes) else [self._size(item)]
            if (axis := self._varying_axis(len(shape))) is not None:
                shape[axis] = shape[axis] // (self.index + 1) + self.index % 3
            self.limits.shape(shape, self.place)
            self._shape = tuple(shape)
        return self._shape

    def written_shape(self, default: tuple[int, ...]) -> tuple[int, ...]:
        return default if self.parsed.shape is None else self.parsed.shape

    def _size(self, size: Expression) -> int:
        with self.sizes.forgiving:
            return self.sizes.size(size, self.index)
        return _MADE_UP

    def _axes(self, axes: Axes) -> tuple[int, ...]:
        with self.sizes.forgiving:
            return self.sizes.axes(axes, self.index)
        return (_MADE_UP,)

    @property
    def values(self) -> Array:
        if self.parsed.values is None or not self.is_written:
            raise NeedsValues(f"a size needs the values of {self.key}; write them as `data`")
        is_one_number = self.parsed.values.shape == ()
        values = filled(self.parsed.values, self.shape if is_one_number else self._shape or ())
        return values if self.dtype in (T, *ANY_FLOAT) else values.astype("int64", copy=False)

    @property
    def dtype(self) -> str:
        return self.parsed.dtype or T

    def info(self) -> InputInfo:
        parsed, entry = self.parsed, self.parsed.entry
        if not self.sizes.lenient:
            self._check_shared_lod()
        inherited = self.declared.overwrite if parsed.source is self.declared else ()
        overwrite = (*inherited, *entry.overwrite)
        return InputInfo(
            self.shape,
            self.offsets,
            parsed.dtype,
            parsed.source,
            parsed.values,
            overwrite,
            entry.raw,
            written_view(parsed, self.shape),
            unique=entry.unique if "unique" in entry.model_fields_set else self.declared.unique,
            is_flexible=len(self.declared.dtypes) > 1,
        )

    def _check_shared_lod(self) -> None:
        if self.parsed.offsets is None:
            check_rows(self.parsed.shape, self.offsets, self.place)
        elif (owner := self.owner) is not self:
            place, levels = (*self.place, "lod"), owner.variant.lod or ()
            if isinstance(levels, tuple) and len(levels) != len(self.offsets):
                text = f"it must have the {len(levels)} LoD level(s) of {owner.key}"
                raise invalid(place, f"{text}, but has {len(self.offsets)}; correct it")
            if self.offsets != owner.offsets:
                text = f"it must have the offsets of {owner.key}; write the LoD on only one"
                raise invalid(place, text)


def _rows(offsets: Offsets) -> int:
    """The offsets of an invalid call may be empty, or end below 0."""
    return max(offsets[-1][-1], 0) if offsets[-1] else 0


def unresolved_tensors(
    inputs: Mapping[str, list[ParsedInput]], listed: set[str], sizes: Sizes, context: CaseContext
) -> list[UnresolvedTensor]:
    """Puts them in the scope. `listed` names the lists whose tensors are written one by one."""
    declared = context.spec.inputs
    has_choice = any(len(parsed.variants) > 1 for each in inputs.values() for parsed in each)
    hints = _hints(inputs, sizes) if has_choice else set()
    pending: dict[str, list[UnresolvedTensor]] = {}
    # A list of unwritten length comes last, since a written size may decide its `count`.
    late = [name for name in inputs if declared[name].count and name not in listed]
    for names in ([name for name in inputs if name not in late], late):
        for name in names:
            tensors = _counted(name, inputs[name], name in listed, sizes, context)
            pending[name] = [
                UnresolvedTensor(name, index, parsed, _variant(parsed, hints), sizes, context)
                for index, parsed in enumerate(tensors)
            ]
            sizes.scope[name] = tuple(pending[name]) if declared[name].count else pending[name][0]
        for name in names:
            for unresolved in pending[name]:
                unresolved.constrain()
        sizes.propagate()
    return [unresolved for name in inputs for unresolved in pending[name]]


def _counted(
    name: str, tensors: list[ParsedInput], is_listed: bool, sizes: Sizes, context: CaseContext
) -> list[ParsedInput]:
    count, place = context.spec.inputs[name].count, ("inputs", name)
    if count is None:
        return tensors
    if is_listed:
        sizes.equate(Equation(count, len(tensors), 0, place, f"the length of {name}"))
        return tensors
    length = 0
    with ErrorLocation(*place), sizes.forgiving:
        length = sizes.size(count)
    context.limits.tensors(length, place)
    return tensors * length


def _hints(inputs: Mapping[str, list[ParsedInput]], sizes: Sizes) -> set[str]:
    """The symbols that tell which variants a case means: its dims, and those of sure variants."""
    hints = set(sizes.scope).intersection(sizes.spec.symbols)
    for name, tensors in inputs.items():
        if variants := sizes.spec.inputs[name].one_of:
            shared = frozenset.intersection(*(each.names for each in variants))
            hints.update(*(t.variants[0].names - shared for t in tensors if len(t.variants) == 1))
    return hints


def _variant(parsed: ParsedInput, hints: set[str]) -> Variant:
    if len(parsed.variants) == 1:
        return parsed.variants[0]
    return max(parsed.variants, key=lambda each: len(each.names & hints))
