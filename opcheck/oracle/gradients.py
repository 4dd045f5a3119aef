"""The numeric gradients of one case in one dtype, shared by every backend that is checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import TypeAlias

import numpy as np

from opcheck.oracle.allowance import all_finite, finite, rms
from opcheck.oracle.cached import cached_property
from opcheck.oracle.conditioning import jitter, signed
from opcheck.oracle.differences import Differences, Slope, U, norm
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import cast
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, offsets_of

ALL_ELEMENTS = 192  # a case with no more elements than this has every one differenced
SAMPLE = 32  # of each input of a larger one, beside its ends

# Near the case's values: the number of a draw, and by about what share each element is off.
Point: TypeAlias = tuple[int, float] | None

PLAINLY = 0.25  # a first look settles a ratio up to this, beside which its upper bound is fair
_OWN = 9 * U  # the rounding of a float64 gradient


@dataclass(frozen=True)
class Probe:
    """What differencing along the case's random direction has shown, without any tensor."""

    step: float
    masked: float  # the share of the outputs that lie at kinks
    leaves_domain: bool
    # Span, step, <gradient, direction> and its error; with a first look, the least that can be.
    slopes: list[tuple[slice, float, float, float]]


def _ratio(gap: float, allowed: float) -> float:
    return abs(gap) / allowed if allowed else np.inf if gap else 0.0


class Gradients:
    """Gradients are vectors here, packed like `differences.x`."""

    def __init__(
        self,
        oracle: Oracle,
        cotangents: Mapping[str, Array] | None = None,
        probe: Probe | None = None,
    ) -> None:
        """`probe` is from an earlier instance on these very cotangents, and spares its work."""
        self.oracle = oracle
        self.differences = differences = Differences(oracle, oracle.case.grad)
        spans = {name: differences.inputs.span_of(name) for name in differences.names}
        self.spans = {name: span for name, span in spans.items() if span.stop > span.start}
        self._central: dict[tuple[Point, int], float] = {}
        self._elements: dict[int, tuple[float, float]] = {}
        self._halves: dict[tuple[int, int], tuple[Array, float, float]] = {}
        # For a call of its own, and of one sign, so that the shares of tied elements add up.
        self.kink_cotangents: dict[str, Array] | None = None
        if probe and cotangents:
            self.cotangents, self.w = dict(cotangents), differences.outputs.pack(cotangents)
        self.probe = probe or self._probe(cotangents)
        self.step, self.masked = self.probe.step, self.probe.masked
        self.leaves_domain = self.probe.leaves_domain

    @cached_property
    def _smoothest(self) -> list[tuple[float, Slope]]:
        # Only float64 is judged by directions. Elsewhere one will do, to find the kinks.
        probed = list(self.spans.values()) if self.oracle.dtype == "float64" else []
        whole = slice(0, self.differences.x.size)
        return [self.differences.smoothest(span) for span in probed or [whole]]

    @property
    def slopes(self) -> list[Slope]:
        return [slope for _, slope in self._smoothest]

    def _probe(self, cotangents: Mapping[str, Array] | None) -> Probe:
        """Also decides the cotangents, which are 0 at kinks."""
        drawn = self._draw() if cotangents is None else self.differences.outputs.pack(cotangents)
        kinks, masked = reduce(np.logical_or, [slope.kinks for slope in self.slopes]), 0.0
        if is_rough := bool(np.count_nonzero(kinks)):
            kinks = kinks & (drawn != 0)
            masked = int(np.count_nonzero(kinks)) / max(int(np.count_nonzero(drawn)), 1)
        leaves_domain = is_rough and not all(slope.is_finite.all() for slope in self.slopes)
        self.cotangents = self._rounded(np.where(kinks, 0.0, drawn) if masked else drawn)
        self.w = self.differences.outputs.pack(self.cotangents)
        if cotangents is None and masked and not leaves_domain:
            self.kink_cotangents = self._rounded(np.where(kinks, np.abs(drawn), 0.0))
        least = self.differences.least_rounding if self.oracle.looks_first else None
        slopes = [(each.span, step, *each.along(self.w, least)) for step, each in self._smoothest]
        return Probe(min(step for step, _ in self._smoothest), masked, leaves_domain, slopes)

    def misses(self, gradient: Array) -> list[float]:
        """For each of `slopes`, how far <gradient, direction> is off, over what is allowed."""
        found = self.first_misses(gradient)
        if self.oracle.looks_first and max(found) > PLAINLY:
            return [self.miss(gradient, slope) for slope in self.slopes]
        return found

    def first_misses(self, gradient: Array) -> list[float]:
        """The same from the `probe` alone."""
        return [self.miss_of(gradient, *slope) for slope in self.probe.slopes]

    def miss_of(
        self, gradient: Array, span: slice, step: float, want: float, noise: float
    ) -> float:
        """For a slope along the case's own direction."""
        direction = self.differences.change(span, step) / step
        return _ratio(*self._gap(gradient, span, (direction, want, noise), _OWN))

    def _rounded(self, w: Array) -> dict[str, Array]:
        parts = self.differences.outputs.unpack(w)
        return {key: cast(part, self.oracle.dtype_of(key)) for key, part in parts.items()}

    def point(self, point: Point) -> tuple[Array, Array]:
        """The inputs and the cotangents there."""
        x, w = self.differences.x, self.w
        if point is None:
            return x, w
        rng, size = self.oracle.rng("gradient", point[0]), point[1]
        return x + jitter(x, size, rng), w + jitter(w, size, rng)

    def _draw(self) -> Array:
        outputs = self.differences.outputs
        drawn = self.oracle.signed("cotangent", outputs.size).copy()
        if "one_signed" in self.oracle.case.tags:
            drawn = np.abs(drawn)  # nothing cancels, so a half accumulator stalls
        for key, span in outputs.spans.items():
            if name_in(key) not in self.oracle.case.grad_outputs:
                drawn[span] = 0
        return drawn

    @cached_property
    def input_slopes(self) -> list[Slope]:
        """One for each input, where `slopes` has only one for all."""
        return [self.differences.slope(span, self.step) for span in self.spans.values()]

    @cached_property
    def has_hidden_kinks(self) -> bool:
        """Whether slopes fail to add up, as a median's do among ties, though each looks smooth."""
        differences, whole = self.differences, slice(0, self.differences.x.size)
        one = differences.direction
        other = signed(self.oracle.rng("other direction"), one.size) * differences.reach
        a, b, both = (differences.slope(whole, self.step, v) for v in (one, other, one + other))
        allowed = 1e-3 * (np.abs(a.values) + np.abs(b.values)) + 16 * (
            a.noise + b.noise + both.noise
        )
        is_odd = np.abs(both.values - a.values - b.values) > allowed
        return bool((is_odd & (self.w != 0)).any())

    def miss(self, gradient: Array, slope: Slope) -> float:
        return _ratio(
            *self._gap(gradient, slope.span, (slope.direction, *slope.along(self.w)), _OWN)
        )

    def _gap(
        self, gradient: Array, span: slice, along: tuple[Array, float, float], roundoff: float
    ) -> tuple[float, float]:
        direction, want, noise = along
        part = gradient[span]
        if np.count_nonzero(direction) < direction.size:
            part = np.where(direction != 0, part, 0.0)
        if not all_finite(part):
            return np.inf, 1.0
        allowed = noise + roundoff * norm((np.abs(part) + rms(part)) * direction)
        return float(part.dot(direction)) - want, allowed

    def suspect(self, gradient: Array, span: slice) -> int:
        """The element that is most to blame for a miss, found by halving the direction."""
        if (odd := np.flatnonzero(~np.isfinite(gradient[span]))).size:
            return int(span.start + odd[0])
        gap = self._gap(gradient, span, self._along(span), 0)[0]
        while span.stop - span.start > 1:
            left = slice(span.start, (span.start + span.stop) // 2)
            left_gap = self._gap(gradient, left, self._along(left), 0)[0]
            if abs(left_gap) >= abs(gap - left_gap):
                span, gap = left, left_gap
            else:
                span, gap = slice(left.stop, span.stop), gap - left_gap
        return int(span.start)

    def _along(self, span: slice) -> tuple[Array, float, float]:
        if (key := (span.start, span.stop)) not in self._halves:
            slope = self.differences.slope(span, self.step)
            self._halves[key] = (slope.direction, *slope.along(self.w))
        return self._halves[key]

    def central(self, indices: Array, point: Point = None) -> Array:
        """These elements by two points each; at the case's own values or near them."""
        x, w = self.point(point)
        for index in indices.tolist():
            if (point, index) not in self._central:
                self._central[point, index] = self.differences.central(x, w, index, self.step)
        return np.array([self._central[point, index] for index in indices.tolist()])

    def careful(self, indices: Array) -> tuple[Array, Array]:
        """These elements by five points each, and bounds on their errors."""
        for index in indices.tolist():
            if index not in self._elements:
                self._elements[index] = self.differences.element(self.w, index, self.step)
        found = np.array([self._elements[index] for index in indices.tolist()]).reshape(-1, 2)
        return found[:, 0], finite(found[:, 1])

    @cached_property
    def sample(self) -> Array:
        """The elements worth differencing: corners, ends of sequences, and some by lot."""
        inputs, rng = self.differences.inputs, self.oracle.rng("sample")
        if inputs.size <= ALL_ELEMENTS:
            return np.arange(inputs.size)
        # Each one costs calls of the reference, and in a large case the directions do the finding.
        count, chosen = SAMPLE if inputs.size + self.w.size <= 50_000 else 4, []
        for span in self.spans.values():
            size = span.stop - span.start
            by_lot = np.arange(size) if size <= count else (rng.random(count) * size).astype(int)
            chosen.append(span.start + by_lot)
        for key, shape in inputs.shapes.items():
            if shape and all(shape):
                ends = [[0, size - 1] for size in shape]
                for level in offsets_of(self.oracle.wide[key])[-1:]:
                    ends[0] += np.clip([*level[:5], *level[:5] - 1], 0, shape[0] - 1).tolist()
                corners = np.ravel_multi_index(np.ix_(*ends), shape)
                chosen.append(inputs.spans[key].start + np.unique(corners)[-count:])
        return np.unique(np.concatenate(chosen))
