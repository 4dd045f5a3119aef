"""Single elements of a gradient by finite differences, for a case that has no proposal.

Where the op treats rows separately, one pair of calls gives an element of every row. Where not all
elements can be afforded, directions are halved until they point at those most likely to be wrong.
"""

from dataclasses import dataclass

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.oracle.conditioning import signed
from opcheck.oracle.gradients import Gradients, Point
from opcheck.oracle.split import find_split
from opcheck.tensors.ragged import Array

_SMALL = 64  # an input of no more elements is not worth dividing into rows
_BUDGET, _CALL = 2**25, 2**14  # elements through the reference for one input; a call's overhead
_DIRECTIONS = 3
_LARGEST = 4


@dataclass(frozen=True)
class _Rows:
    """The elements of one input, in groups that reach separate outputs."""

    elements: Array  # their places in the packed vector, a row for each group
    of_output: Array | None = None  # the group of each output element, where there are several


class NumericGradient:
    is_complete = False

    def __init__(self, gradients: Gradients) -> None:
        self.gradients, self.differences = gradients, gradients.differences
        self._rows: dict[str, _Rows] = {}
        self._known: dict[Point, Array] = {}

    def choose(self, gradient: Array) -> Array:
        """The elements of this gradient to judge."""
        differences, chosen = self.differences, [self.gradients.sample]
        if chosen[0].size == gradient.size:
            return chosen[0]
        cost = 2 * (differences.x.size + differences.y.size + _CALL)
        for name, span in self.gradients.spans.items():
            if name not in self._rows:
                self._rows[name] = self._rows_of(name, span)
            rows = self._rows[name]
            if rows.elements.shape[1] * cost <= _BUDGET and (
                rows.of_output is not None or rows.elements.size <= _SMALL
            ):
                chosen.append(rows.elements.ravel())
            else:
                chosen.append(self._suspects(name, rows, gradient))
        return np.unique(np.concatenate(chosen))

    def _rows_of(self, name: str, span: slice) -> _Rows:
        oracle, places = self.gradients.oracle, np.arange(span.start, span.stop)
        is_divisible = name in oracle.inputs and places.size > _SMALL
        if not is_divisible or not (split := find_split(oracle.reference, oracle.inputs, name)):
            return _Rows(places[None])
        grid = np.moveaxis(
            places.reshape(self.differences.inputs.shapes[name]), split.inputs[name], 0
        )
        groups: dict[str, Array] = {
            key: np.broadcast_to(np.indices(shape, sparse=True)[split.outputs[key]], shape)
            for key, shape in self.differences.outputs.shapes.items()
        }
        return _Rows(
            grid.reshape(split.rows, -1), self.differences.outputs.pack(groups).astype(int)
        )

    def _slopes(self, rows: _Rows, direction: Array, x: Array, w: Array) -> tuple[Array, Array]:
        """What <gradient, direction> must be in each row, and the direction as it was taken."""
        step, change = self.gradients.step, np.zeros(x.size)
        start = finite(x[rows.elements])
        change[rows.elements] = taken = (start + step * direction) - start
        rise = self.differences.at(x + change) - self.differences.at(x - change)
        terms = np.where(w != 0, rise * w, 0.0) / (2 * step)
        if rows.of_output is None:
            return terms.sum(keepdims=True), taken / step
        return np.bincount(rows.of_output, terms, len(rows.elements)), taken / step

    def _suspects(self, name: str, rows: _Rows, gradient: Array) -> Array:
        """In each row, the element most to blame, unless rounding explains all the slopes."""
        oracle, got = self.gradients.oracle, gradient[rows.elements]
        reach = self.differences.reach[rows.elements]
        if (odd := rows.elements[~np.isfinite(got) & (reach > 0)]).size:
            return odd[:1]
        got, found = finite(got), [np.zeros(0, int)]

        def gaps(direction: Array) -> Array:
            want, taken = self._slopes(rows, direction, self.differences.x, self.gradients.w)
            return finite((got * taken).sum(1) - want)

        for attempt in range(_DIRECTIONS):
            direction = signed(oracle.rng("suspects", name, attempt), got.size).reshape(got.shape)
            direction *= reach
            rounding = 2 * oracle.precision.roundoff * np.linalg.norm(got * direction, axis=1)
            if len(found) > 2 or (np.abs(gap := gaps(direction)) <= rounding).all():
                continue
            if len(found) == 1:  # a row that is off by a factor shows it in its largest elements
                worst = np.argsort(-np.abs(gap) / np.maximum(rounding, 1e-300))[:_LARGEST]
                largest = np.argsort(-np.abs(got[worst]), axis=1)[:, :_LARGEST]
                found[0] = np.take_along_axis(rows.elements[worst], largest, axis=1).ravel()
            columns = np.arange(got.shape[1])
            start, stop = np.zeros(len(got), int), np.full(len(got), columns.size)
            while (stop - start > 1).any():
                middle = (start + stop + 1) // 2
                left = gaps(direction * ((start[:, None] <= columns) & (columns < middle[:, None])))
                is_left = (np.abs(left) >= np.abs(gap - left)) | (middle == stop)
                start, stop = np.where(is_left, start, middle), np.where(is_left, middle, stop)
                gap = np.where(is_left, left, gap - left)
            found.append(rows.elements[np.arange(len(got)), start])
        return np.concatenate(found)

    def at(self, point: Point, indices: Array | None = None) -> Array:
        """The whole vector, with NaN for the elements that nobody has asked for."""
        known = self._known.setdefault(point, np.full(self.differences.x.size, np.nan))
        is_due = np.zeros(known.size, bool)
        is_due[indices] = True
        is_due &= np.isnan(known) & (self.differences.reach > 0)
        x, w = self.gradients.point(point)
        for rows in (each for each in self._rows.values() if each.of_output is not None):
            due, reach = is_due[rows.elements], self.differences.reach[rows.elements]
            turn = np.cumsum(due, axis=1) * due
            for current in range(1, int(turn.max()) + 1):
                is_now = turn == current
                want, taken = self._slopes(rows, reach * is_now, x, w)
                known[rows.elements[is_now]] = want[is_now.any(1)] / taken[is_now]
            is_due[rows.elements] = False
        rest = np.flatnonzero(is_due)
        known[rest] = self.gradients.central(rest, point)
        return known

    def rounding(self) -> None:
        """Differences cannot show how the steps of a backward pass round."""
