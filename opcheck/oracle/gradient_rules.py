"""Judges a backend's gradient: by a written tolerance, by directions, or element by element."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from opcheck.oracle import allowance
from opcheck.oracle.allowance import Comparison, Expected, finite, rms
from opcheck.oracle.differences import U
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.rounded_gradients import Float64Gradient, RoundedRule
from opcheck.results import Grade
from opcheck.spec.tolerance import Written
from opcheck.tensors.ragged import Array

_CHEAP = 32  # so few elements are differenced one by one in float64, beside the directions
_MAPPED = 256  # a wrong input this small is differenced whole, to show the pattern


@dataclass(frozen=True)
class Judgement:
    ratio: float
    grade: Grade | None
    comparisons: dict[str, Comparison] = field(default_factory=dict)  # by key; they locate a miss
    doubt: str = ""  # why a miss may be no fault
    diffuse: str = ""  # the input whose gradient is off as a whole, though no one element shows it


def rule_for(
    gradients: Gradients, twin: Float64Gradient | None
) -> Callable[[Mapping[str, Array]], Judgement]:
    """A judge for one backend. `twin` is its own float64 gradient, used only once verified."""
    oracle = gradients.oracle
    rounded = RoundedRule(gradients, twin)

    def judge(grads: Mapping[str, Array]) -> Judgement:
        with np.errstate(all="ignore"):
            gradient = gradients.differences.inputs.pack(grads)
            if written := oracle.case.rule(oracle.dtype).grad:
                return _summed_up(_by_written(gradients, gradient, written))
            if oracle.dtype == "float64":
                return _by_directions(gradients, gradient)
            comparisons, doubt = rounded.compare(gradient)
            return replace(_summed_up(comparisons), doubt=doubt)

    return judge


def _summed_up(comparisons: dict[str, Comparison]) -> Judgement:
    grades = {each.grade for each in comparisons.values()}
    grade: Grade | None = (
        None if None in grades else "standard" if "standard" in grades else "tight"
    )
    return Judgement(max(each.ratio for each in comparisons.values()), grade, comparisons)


def _split(gradients: Gradients, expected: Expected, gradient: Array) -> dict[str, Comparison]:
    """From packed vectors to one comparison per tensor."""
    unpack = gradients.differences.inputs.unpack
    checked = np.isfinite(expected.values)
    parts = map(unpack, (finite(expected.values), expected.standard, checked, gradient))
    want, allowed, known, got = parts
    return {
        key: Expected(want[key], expected.dtype, allowed[key], checked=known[key]).compare(got[key])
        for key in want
    }


def _by_written(gradients: Gradients, gradient: Array, bounds: Written) -> dict[str, Comparison]:
    dtype = gradients.oracle.dtype
    want, slack = gradients.central(np.arange(gradient.size)), np.zeros(gradient.size)
    # The difference has an error of its own, which must not be laid at the kernel's door.
    misses = np.flatnonzero(allowance.written(want, dtype, bounds).compare(gradient).wrong())
    want[misses], slack[misses] = gradients.careful(misses)
    return _split(gradients, allowance.written(want, dtype, bounds, slack), gradient)


def _by_elements(gradients: Gradients, gradient: Array, indices: Array) -> dict[str, Comparison]:
    want, allowed = np.full(gradient.size, np.nan), np.zeros(gradient.size)
    want[indices], noise = gradients.careful(indices)
    known = finite(want[indices])
    # Outputs that a step leaves unmoved may still hide a slope below their own rounding.
    unseen = max(slope.along(gradients.w)[1] for slope in gradients.slopes)
    unseen /= np.sqrt(max(gradients.w.size, 1)) * np.maximum(
        gradients.differences.reach[indices], U
    )
    allowed[indices] = noise + unseen + 9 * U * (np.abs(known) + rms(known))
    return _split(gradients, Expected(want, "float64", allowed), gradient)


def _by_directions(gradients: Gradients, gradient: Array) -> Judgement:
    misses = [gradients.miss(gradient, slope) for slope in gradients.slopes]
    ratio, worst = max(misses), int(np.argmax(misses))
    span = gradients.slopes[worst].span
    if gradient.size <= _CHEAP:
        indices = np.arange(gradient.size)
    elif ratio <= 1:
        return Judgement(ratio, "tight")
    elif span.stop - span.start <= _MAPPED:
        indices = np.arange(span.start, span.stop)
    else:
        indices = np.array([gradients.suspect(gradient, span)])
        if gradients.differences.y.size <= 20_000:
            sample = gradients.sample
            indices = np.union1d(indices, sample[(span.start <= sample) & (sample < span.stop)])
    found = _summed_up(_by_elements(gradients, gradient, indices))
    if found.ratio > 1:
        return found
    diffuse = list(gradients.spans)[worst] if ratio > 1 else ""
    return Judgement(max(ratio, found.ratio), None if diffuse else "tight", diffuse=diffuse)
