"""Draws the LoDs of a case whose other sizes are decided."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from opcheck.cases.bind import bind
from opcheck.cases.case import InputInfo
from opcheck.cases.raw_case import RawCase
from opcheck.cases.scan_ranges import Ranges
from opcheck.expr.expression import Expression
from opcheck.formats.model import validate
from opcheck.generate.factors import counting_symbols
from opcheck.scan import strategies
from opcheck.spec.shapes import ANY_SIZE
from opcheck.spec.spec import Spec, Variant
from opcheck.tensors.keys import name_in


class Lods:
    """`drawn` are the symbols that no expression decides."""

    def __init__(self, spec: Spec, ranges: Ranges, drawn: set[str]) -> None:
        self.spec, self.ranges, self.drawn = spec, ranges, drawn
        self._length = strategies.among(strategies.options_of(ranges.lengths, strategies.LENGTHS))
        self._open_rows = drawn - counting_symbols(spec) | {ANY_SIZE}
        self._sizes = {
            name: strategies.sizes_of(spec, name, ranges.dims.get(name))
            for name in drawn - spec.axes
        }

    def add(self, draw: st.DrawFn, entry: dict[str, Any], variants: dict[str, Variant]) -> None:
        """Writes them into `entry`, whose `dims` they overrule. Raises InvalidEntry."""
        for variant in variants.values():
            if variant.lod and _rows(variant) in self._open_rows:
                entry["dims"].pop(_rows(variant), None)
        tensors = self._tensors(entry, variants)
        rows = {key: _rows(variants[name_in(key)]) for key in tensors}
        counts = {key: _count(variants[name_in(key)]) for key in tensors}
        free = self._free(rows)
        lengths: dict[str, list[int]] = {}
        for symbol in dict.fromkeys(counts[key] for key in free if counts[key] in self.drawn):
            keys = [key for key in free if counts[key] == symbol]
            sequences = draw(self._sequences(symbol, len(keys)))
            entry["dims"][symbol] = len(sequences)
            lengths |= {key: [each[n] for each in sequences] for n, key in enumerate(keys)}
        for key in sorted(tensors, key=lambda key: key not in lengths):
            levels = [lengths.get(key, [])]
            if key not in lengths or len(variants[name_in(key)].lod or ()) > 1:
                info = self._outline(entry)[key]
                levels = self._levels(draw, info, lengths.get(key), key in free)
            if key in free:
                levels[-1] = self._fitted(levels[-1], rows[key])
            tensors[key]["lod"] = {"lengths": levels}

    def _tensors(self, entry: dict[str, Any], variants: dict[str, Variant]) -> dict[str, Any]:
        """The entries of the tensors with a LoD of their own, by key. Spells out their lists."""
        tensors = {}
        for name, variant in variants.items():
            declared, keys = self.spec.inputs[name], entry["inputs"][name]
            if declared.lengths or not isinstance(variant.lod, tuple):
                continue
            if declared.count is None:
                tensors[name] = keys
            else:
                items = {key: dict(keys) for key in self._outline(entry) if name_in(key) == name}
                entry["inputs"][name] = list(items.values())
                tensors |= items
        return tensors

    def _free(self, rows: dict[str, str]) -> list[str]:
        """The tensors whose lengths decide their number of rows, rather than follow from it."""
        first = {symbol: key for key, symbol in reversed(rows.items())}
        return [
            key
            for key, symbol in rows.items()
            if symbol == ANY_SIZE or (symbol in self._open_rows and first[symbol] == key)
        ]

    def _sequences(self, symbol: str, width: int) -> st.SearchStrategy[list[tuple[int, ...]]]:
        """The lengths of one sequence in all tensors together, so that it can be dropped whole."""
        counts = self._sizes[symbol]
        sequence = st.tuples(*[self._length] * width)
        some = st.lists(sequence, min_size=counts[0], max_size=counts[-1])
        return some.map(lambda drawn: drawn[: _at_most(counts, len(drawn))])

    def _outline(self, entry: dict[str, Any]) -> dict[str, InputInfo]:
        """The sizes so far. With `raises`, the LoDs that are still to come break no condition."""
        return bind(self.spec, validate(RawCase, entry | {"raises": True})).input_infos

    def _levels(
        self, draw: st.DrawFn, info: InputInfo, inner: list[int] | None, is_free: bool
    ) -> list[list[int]]:
        counts = [len(level) - 1 for level in info.offsets]
        if inner is None and is_free:
            inner = [draw(self._length) for _ in range(counts[-1])]
        elif inner is None:
            inner = draw(strategies.parts(info.shape[0], counts[-1]))
        outer = [draw(strategies.parts(counts[n + 1], counts[n])) for n in range(len(counts) - 1)]
        return [*outer, inner]

    def _fitted(self, lengths: list[int], rows: str) -> list[int]:
        """Brings their sum into the range of the rows, where these have one."""
        dim = self.spec.dims.get(rows)
        if not lengths or not (rows in self.ranges.dims or (dim and dim.range)):
            return lengths
        room, fitted = _at_most(self._sizes[rows], sum(lengths)), []
        for length in lengths[:-1]:
            fitted.append(min(length, room))
            room -= fitted[-1]
        return [*fitted, room]


def _at_most(sizes: Sequence[int], most: int) -> int:
    """The largest that is no larger, or else the least."""
    return sizes[max(bisect_right(sizes, most) - 1, 0)]


def _rows(variant: Variant) -> str:
    first = variant.shape[0] if variant.shape else None
    return first.text if isinstance(first, Expression) else ANY_SIZE


def _count(variant: Variant) -> str:
    assert isinstance(variant.lod, tuple)
    return variant.lod[-1].text
