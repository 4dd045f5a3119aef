"""Gradients below float64: each element against a float64 one, by the rule for outputs.

The work is done in stages, and a gradient that an early stage accepts never pays for a later one.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from opcheck.oracle import allowance
from opcheck.oracle.allowance import ROUNDINGS, Comparison, finite, rms
from opcheck.oracle.bias import Bias, find_bias
from opcheck.oracle.cached import cached_property
from opcheck.oracle.conditioning import root_of_squares
from opcheck.oracle.first_look import first_look_at_gradients
from opcheck.oracle.gradients import Gradients, Point
from opcheck.tensors.dtypes import name_of
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, values_of

_NUDGE = 2.0**-20
_DRAWS = 3
_KINK_PAIRS = 5
_DOUBTED = 8  # how many of the worst differenced elements must lie near a kink, to excuse them all
_REFINED = 8  # how many of the worst differenced elements are differenced again, by five points


class Float64Gradient(Protocol):
    """The right gradient, as a packed vector with NaN where it is not known."""

    is_complete: bool

    def at(self, point: Point, indices: Array | None = None) -> Array:
        """Unless it is complete, only `indices` need be known."""

    def rounding(self) -> Array | None:
        """How far it moves when every step of the backward pass rounds, where that is known."""


@dataclass
class Judgement:
    comparisons: dict[str, Comparison] = field(default_factory=dict)  # by key
    biases: dict[str, Bias] = field(default_factory=dict)
    doubt: str = ""  # why a miss may be no fault
    slope_ratio: float = 0.0  # where directions judge the elements that no comparison does
    diffuse: str = ""  # the input whose gradient is off as a whole, though no one element shows it
    coverage: float | None = None  # the share of the elements that were judged, if not all
    warning: str = ""
    is_plain: bool = False  # a first look has found it tight, so it has only a `slope_ratio`


class RoundedRule:
    """Judges the gradients named by `keys`. Each is a sum over so many `slices` of the case."""

    def __init__(
        self, gradients: Gradients, right: Float64Gradient, keys: Collection[str], slices: int = 1
    ) -> None:
        self.gradients, self.right, self.keys, self.slices = gradients, right, keys, slices
        self.differences, self.oracle = gradients.differences, gradients.oracle

    def judge(
        self, gradient: Array, indices: Array | None = None, tight: bool = False
    ) -> Judgement:
        want = self.right.at(None, indices)
        if self.oracle.looks_first and (ratio := self._first_look(gradient, want)) is not None:
            return Judgement(slope_ratio=ratio, is_plain=True)
        if self.oracle.looks_first and not (np.count_nonzero(want) or np.count_nonzero(gradient)):
            return Judgement()
        slack, spread = np.zeros(gradient.size), np.zeros(gradient.size)
        found = self._compare(gradient, want, spread, slack)
        if all(each.grade == "tight" for each in found.values()):
            return Judgement(found)
        if not tight and self._is_plainly_standard(found) and not self._biases(found, spread):
            return Judgement(found)
        changes = [finite(self.right.at((n, _NUDGE), indices) - want) for n in range(_DRAWS)]
        spread = root_of_squares(changes) / (_NUDGE * np.sqrt(_DRAWS))
        found = self._compare(gradient, want, spread, slack)
        if not self.right.is_complete and (misses := self._misses(found, tight=True)).size:
            want, worst = want.copy(), misses[:_REFINED]
            want[worst], noise = self.gradients.careful(worst)
            slack[misses] = noise.max()
            slack[worst] = noise
            found = self._compare(gradient, want, spread, slack)
        biases = self._biases(found, spread)
        if biases or any(each.needs_second_look(tight) for each in found.values()):
            rounding = self.right.rounding()
            found = self._widened(found, rounding)
            biases = self._biases(found, spread if rounding is None else np.hypot(spread, rounding))
        return Judgement(found, biases, self._doubt(found, want))

    def _first_look(self, gradient: Array, want: Array) -> float | None:
        oracle, inputs = self.oracle, self.differences.inputs
        keys = [
            key for key, span in inputs.spans.items() if key in self.keys and span.stop > span.start
        ]
        dtypes = {values_of(oracle.inputs[key]).dtype for key in keys}
        if len(dtypes) != 1:
            return None
        if len(keys) < len(inputs.spans):
            spans = [inputs.spans[key] for key in keys]
            gradient, want = (np.concatenate([v[s] for s in spans]) for v in (gradient, want))
        dtype, floors = name_of(dtypes.pop()), self._floors
        return first_look_at_gradients(
            gradient,
            want,
            tuple(inputs.shapes[key] for key in keys),
            dtype,
            oracle.arithmetic,
            max(self.slices**0.5, oracle.case.rule(oracle.dtype).growth),
            [floors[key] * self.slices**0.5 for key in keys],
            ROUNDINGS * oracle.arithmetic.roundoffs(dtype)[1] * oracle.grad_floor,
        )

    def _is_plainly_standard(self, found: dict[str, Comparison]) -> bool:
        """Whether the grade is plain without the sensitivity, which only widens allowances."""
        if any(each.ratio > 0.25 for each in found.values()):
            return False
        # Far outside in many elements of a well conditioned case: rounded along the way.
        ratios = np.concatenate([each.ratios(tight=True).ravel() for each in found.values()])
        if np.count_nonzero(ratios > 50) <= max(4, ratios.size / 50):
            return False
        noise = max(each.max(initial=0) for each in self.oracle.sensitivity.values())
        return bool(noise <= 16 * np.abs(finite(self.differences.y)).max(initial=0))

    def _compare(
        self, gradient: Array, want: Array, spread: Array, slack: Array
    ) -> dict[str, Comparison]:
        oracle, found = self.oracle, {}
        # A backward pass repeats the sums of the forward pass, or reuses them.
        least_growth = max([oracle.case.rule(oracle.dtype).growth, *oracle.growth.outputs.values()])
        parts = [self.differences.inputs.unpack(each) for each in (gradient, want, spread, slack)]
        for key in self.keys:
            got, values, moved, unsure = (part[key] for part in parts)
            is_known = np.asarray(np.isfinite(values))
            checked = None if is_known.all() else is_known
            dtype, values = name_of(values_of(oracle.inputs[key]).dtype), finite(values)
            size = np.asarray(np.abs(values) + moved)
            floor = self._floor(key) + rms(size if checked is None else size[checked])
            growth = oracle.growth.gradients.get(name_in(key), 1.0) * np.sqrt(self.slices)
            accumulator = oracle.arithmetic.roundoffs(dtype)[1]
            found[key] = allowance.derived(
                values,
                dtype,
                oracle.arithmetic,
                allowance.magnitude(size, floor, checked),
                max(growth, least_growth),
                unsure + ROUNDINGS * accumulator * oracle.grad_floor,
                checked,
            ).compare(got)
        return found

    def _floor(self, key: str) -> float:
        return self._floors[key] * float(np.sqrt(self.slices))

    @cached_property
    def _floors(self) -> dict[str, float]:
        """An intermediate's rounding reaches an input's gradient times the other inputs.

        A floor that follows the values has their size in it already, so it is not multiplied.
        """
        least, wide = self.oracle.floor, self.oracle.wide
        floor = min(least, self.oracle.case.rule(self.oracle.dtype).floor)
        floats = {key: x for key in wide if floor and (x := values_of(wide[key])).dtype.kind == "f"}
        sizes = {key: rms(finite(x)) for key, x in floats.items()}
        largest = sorted(sizes, key=sizes.__getitem__)[-2:]
        return {
            key: max([least, *(floor * sizes[other] for other in largest if other != key)])
            for key in self.differences.inputs.spans
        }

    def _widened(
        self, found: dict[str, Comparison], rounding: Array | None
    ) -> dict[str, Comparison]:
        """A backward pass reuses the outputs, so their error comes back in it too."""
        oracle, widened = self.oracle, {}
        errors = [np.abs(y) * oracle.condition(key) for key, y in oracle.floats.items()]
        condition = max(float(np.max(oracle.condition(key), initial=0)) for key in oracle.floats)
        error = min(condition, max(float(finite(each).max(initial=0)) for each in errors))
        roundings = {} if rounding is None else self.differences.inputs.unpack(rounding)
        for key, comparison in found.items():
            expected = allowance.widened(
                comparison.expected, oracle.arithmetic, roundings.get(key), self._gain * error
            )
            widened[key] = expected.compare(comparison.got)
        return widened

    @cached_property
    def _gain(self) -> float:
        """The size of a cotangent, which large inputs scale down on its way to the gradient."""
        return min(1.0, float(np.abs(self.gradients.w).max(initial=0)))

    def _biases(self, found: dict[str, Comparison], spread: Array) -> dict[str, Bias]:
        moved, roundoff = self.differences.inputs.unpack(spread), self.oracle.precision.roundoff
        biases = {
            key: find_bias(c, moved[key] + self._floor(key), roundoff) for key, c in found.items()
        }
        return {key: bias for key, bias in biases.items() if bias}

    def _pack(self, parts: dict[str, Array]) -> Array:
        inputs = self.differences.inputs
        return inputs.pack({key: np.zeros(shape) for key, shape in inputs.shapes.items()} | parts)

    def _misses(self, found: dict[str, Comparison], tight: bool = False) -> Array:
        """Worst first."""
        ratios = self._pack({key: each.ratios(tight) for key, each in found.items()})
        misses = np.flatnonzero(ratios > 1)
        return misses[np.argsort(-ratios[misses], kind="stable")]

    def _doubt(self, found: dict[str, Comparison], want: Array) -> str:
        if all(each.ratio <= 1 for each in found.values()):
            return ""
        misses, dtype, precision = self._misses(found), self.oracle.dtype, self.oracle.precision
        if np.abs(finite(want)).max() > precision.largest / 4:
            return f"the gradient is too close to the largest {dtype}"
        excess = self._pack({key: each.error - each.allowed() for key, each in found.items()})
        if not np.isfinite(excess[misses]).all():
            return ""
        if self._vanishes(misses, want, excess):
            return f"the gradient vanishes in the rounding of the outputs to {dtype}"
        # Without a proposal each element costs many calls of the reference, and one can settle it.
        batches = [misses] if self.right.is_complete else misses[:_DOUBTED, None]
        is_near = all((excess[each] <= 2 * self._jump(each, want)).all() for each in batches)
        return f"rounding to {dtype} can carry this case across a kink" if is_near else ""

    def _jump(self, indices: Array, want: Array) -> Array:
        """How far these elements leave a straight line when the inputs move by a few roundings."""
        jump, size = np.zeros(indices.size), 4 * self.oracle.precision.roundoff
        for draw in range(_KINK_PAIRS):
            up, down = (self.right.at((draw, sign * size), indices)[indices] for sign in (1, -1))
            jump = np.maximum(jump, finite(np.abs(up + down - 2 * want[indices])))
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
