"""Gradients below float64: each element against a float64 one, by the rule for outputs.

The work is done in stages, and a gradient that an early stage accepts never pays for a later one.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TypeAlias

import numpy as np

from opcheck.oracle import allowance
from opcheck.oracle.allowance import ROUNDINGS, Comparison, finite, rms
from opcheck.oracle.conditioning import jitter
from opcheck.oracle.gradients import Gradients
from opcheck.tensors.dtypes import FLOATS, name_of
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, values_of

# From inputs and cotangents in float64 to gradients, or None where the backend gives none.
Float64Gradient: TypeAlias = Callable[
    [Mapping[str, Array], Mapping[str, Array]], Mapping[str, Array] | None
]

_NUDGE = 2.0**-20
_DRAWS = 3
_KINK_PAIRS = 5
_DOUBTED = 8  # how many of the worst differenced elements must lie near a kink, to excuse them all


class RoundedRule:
    def __init__(self, gradients: Gradients, twin: Float64Gradient | None) -> None:
        self.gradients, self.twin = gradients, twin
        self.differences, self.oracle = gradients.differences, gradients.oracle
        self._twin_at: dict[object, Array | None] = {}

    def compare(self, gradient: Array) -> tuple[dict[str, Comparison], str]:
        """One comparison per tensor, and why a miss among them may be no fault."""
        size = gradient.size
        indices = np.arange(size) if self._verified is not None else self._indices(gradient)
        want, slack, spread = np.full(size, np.nan), np.zeros(size), np.zeros(size)
        want[indices] = self._at(indices, None)
        found = self._compare(gradient, want, spread, slack)
        if all(each.ratio <= 0.25 for each in found.values()) and self._is_graded(found):
            return found, ""
        for draw in range(_DRAWS):
            change = finite(self._at(indices, self._point(draw, _NUDGE)) - want[indices])
            spread[indices] = np.hypot(spread[indices], change / (_NUDGE * np.sqrt(_DRAWS)))
        found = self._compare(gradient, want, spread, slack)
        if self._verified is None and (misses := self._misses(found, tight=True)).size:
            want[misses], slack[misses] = self.gradients.careful(misses)
            found = self._compare(gradient, want, spread, slack)
        return found, self._doubt(found, want)

    def _is_graded(self, found: dict[str, Comparison]) -> bool:
        """Whether the grade is plain without the sensitivity, which only widens allowances."""
        ratios = self.differences.inputs.pack({k: c.ratios(tight=True) for k, c in found.items()})
        if (ratios <= 1).all():
            return True
        # Far outside in many elements of a well conditioned case: rounded along the way.
        oracle = self.oracle
        noise = max(each.max(initial=0) for each in oracle.sensitivity.values())
        is_mild = noise <= 16 * np.abs(finite(self.differences.y)).max(initial=0)
        return bool(is_mild and np.count_nonzero(ratios > 50) > max(4, ratios.size / 50))

    @cached_property
    def _verified(self) -> Array | None:
        """The backend's float64 gradient, if the reference's slope bears it out."""
        gradient = self._from_twin((None, self.differences.x, self.gradients.w))
        if gradient is None or self.gradients.miss(gradient, self.gradients.slopes[0]) > 1:
            return None
        return np.where(self.differences.reach > 0, gradient, np.nan)

    def _from_twin(self, point: tuple[object, Array, Array]) -> Array | None:
        name, x, w = point
        if self.twin is not None and name not in self._twin_at:
            grads = self.twin(self.differences.inputs.unpack(x), self.differences.outputs.unpack(w))
            self._twin_at[name] = None if grads is None else self.differences.inputs.pack(grads)
        return self._twin_at.get(name)

    def _at(self, indices: Array, point: tuple[object, Array, Array] | None) -> Array:
        if self._verified is None:
            return self.gradients.central(indices, point)
        gradient = self._verified if point is None else self._from_twin(point)
        return np.full(indices.size, np.nan) if gradient is None else gradient[indices]

    def _point(self, draw: int, size: float) -> tuple[object, Array, Array]:
        """The inputs and cotangents, each element off by about `size` of itself."""
        rng, x, w = self.oracle.rng("gradient", draw), self.differences.x, self.gradients.w
        return (draw, size), x + jitter(x, size, rng), w + jitter(w, size, rng)

    def _indices(self, gradient: Array) -> Array:
        """The sample, and for each input whose slope is off, the element most to blame."""
        gradients, roundoff = self.gradients, 4 * self.oracle.precision.roundoff
        if gradients.sample.size == gradient.size:
            return gradients.sample
        suspects = [
            gradients.suspect(gradient, slope.span)
            for slope in gradients.input_slopes
            if gradients.miss(gradient, slope, roundoff) > 1
        ]
        return np.union1d(gradients.sample, np.array(suspects, dtype=int))

    def _compare(
        self, gradient: Array, want: Array, spread: Array, slack: Array
    ) -> dict[str, Comparison]:
        oracle, found = self.oracle, {}
        least_growth = oracle.case.rule(oracle.dtype).growth
        accumulator = min(oracle.precision.roundoff, FLOATS["float32"].roundoff)
        parts = [self.differences.inputs.unpack(each) for each in (gradient, want, spread, slack)]
        for key in self.differences.inputs.spans:
            got, values, moved, unsure = (part[key] for part in parts)
            checked = np.asarray(np.isfinite(values))
            values = finite(values)
            size = np.asarray(np.abs(values) + moved)
            floor = self._floors[key] + rms(size[checked])
            found[key] = allowance.derived(
                values,
                name_of(values_of(oracle.inputs[key]).dtype),
                oracle.precision,
                allowance.magnitude(size, floor, checked),
                max(oracle.growth.gradients.get(name_in(key), 1.0), least_growth),
                unsure + ROUNDINGS * accumulator * oracle.grad_floor,
                checked,
            ).compare(got)
        return found

    @cached_property
    def _floors(self) -> dict[str, float]:
        """An intermediate's rounding reaches an input's gradient times the other inputs.

        A floor that follows the values has their size in it already, so it is not multiplied.
        """
        least, wide = self.oracle.floor, self.oracle.wide
        floor = min(least, self.oracle.case.rule(self.oracle.dtype).floor)
        floats = {key: x for key in wide if floor and (x := values_of(wide[key])).dtype.kind == "f"}
        sizes = {key: rms(finite(x)) for key, x in floats.items()}
        return {
            key: max([least, *(floor * size for other, size in sizes.items() if other != key)])
            for key in self.differences.inputs.spans
        }

    def _misses(self, found: dict[str, Comparison], tight: bool = False) -> Array:
        """Worst first."""
        ratios = self.differences.inputs.pack({k: c.ratios(tight) for k, c in found.items()})
        misses = np.flatnonzero(ratios > 1)
        return misses[np.argsort(-ratios[misses], kind="stable")]

    def _doubt(self, found: dict[str, Comparison], want: Array) -> str:
        if not (misses := self._misses(found)).size:
            return ""
        dtype, precision = self.oracle.dtype, self.oracle.precision
        if np.abs(finite(want)).max() > precision.largest / 4:
            return f"the gradient is too close to the largest {dtype}"
        pack = self.differences.inputs.pack
        excess = pack({key: each.error - each.allowed() for key, each in found.items()})
        if not np.isfinite(excess[misses]).all():
            return ""
        if self._vanishes(misses, want, excess):
            return f"the gradient vanishes in the rounding of the outputs to {dtype}"
        # Without a twin each element costs many calls of the reference, and one can settle it.
        batches = [misses] if self._verified is not None else misses[:_DOUBTED, None]
        is_near = all((excess[each] <= 2 * self._jump(each, want)).all() for each in batches)
        return f"rounding to {dtype} can carry this case across a kink" if is_near else ""

    def _jump(self, indices: Array, want: Array) -> Array:
        """How far these elements leave a straight line when the inputs move by a few roundings."""
        jump, size = np.zeros(indices.size), 4 * self.oracle.precision.roundoff
        for draw in range(_KINK_PAIRS):
            up, down = (self._point(draw, sign * size) for sign in (1, -1))
            bend = self._at(indices, up) + self._at(indices, down) - 2 * want[indices]
            jump = np.maximum(jump, finite(np.abs(bend)))
        return jump

    def _vanishes(self, misses: Array, want: Array, excess: Array) -> bool:
        """Whether every miss is the rounding of a subtraction that leaves almost nothing.

        That is how a backward pass gets the slope of a saturated gate, of attention over many keys
        and of a norm over one element. Its terms are about an output over an input in size.
        """
        inputs, roundoff = self.differences.inputs, self.oracle.precision.roundoff

        def row_peaks(vector: Array) -> Array:
            parts = inputs.unpack(np.abs(finite(vector)))
            peaks = {
                key: part.max(axis=-1 if part.ndim else None, keepdims=True, initial=0)
                for key, part in parts.items()
            }
            return inputs.pack(
                {key: np.broadcast_to(peaks[key], parts[key].shape) for key in parts}
            )[misses]

        x = row_peaks(self.differences.x)
        terms = min(1.0, np.abs(finite(self.differences.y)).max(initial=0)) / np.where(
            (x > 0) & (x < 0.5), 2 * x, 1
        )
        summing = 2 * max(self.oracle.growth.outputs.values()) * min(roundoff, 2.0**-24)
        is_rounding = excess[misses] <= (ROUNDINGS * roundoff + summing) * terms
        return bool((is_rounding & (row_peaks(want) < terms / 8)).all())
