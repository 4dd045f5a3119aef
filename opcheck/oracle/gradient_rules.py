"""Judges a backend's gradient: by a written tolerance, by directions, or element by element."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from opcheck.oracle import allowance
from opcheck.oracle.allowance import Comparison, Expected, finite, rms
from opcheck.oracle.cached import cached_property
from opcheck.oracle.differences import U
from opcheck.oracle.gradients import ALL_ELEMENTS, PLAINLY, Gradients
from opcheck.oracle.numeric_gradient import NumericGradient
from opcheck.oracle.proposals import Proposal, Proposer, certify, from_reference
from opcheck.oracle.rounded_gradients import Judgement, RoundedRule
from opcheck.spec.tolerance import Written
from opcheck.tensors.ragged import Array

_CHEAP = 32  # so few elements are differenced one by one in float64, beside the directions
_MAPPED = 256  # a wrong input this small is differenced whole, to show the pattern


class GradientRule:
    """A judge for one backend. Raises BrokenReference."""

    def __init__(self, gradients: Gradients, proposers: Sequence[Proposer]) -> None:
        self.gradients, self._proposers = gradients, proposers

    @cached_property
    def _numeric(self) -> NumericGradient:
        return NumericGradient(self.gradients)

    @cached_property
    def certified(self) -> tuple[Proposal | None, str]:
        with np.errstate(all="ignore"):
            return certify(self.gradients, self._proposers)

    def judge(self, grads: Mapping[str, Array], tight: bool = False) -> Judgement:
        gradients, oracle = self.gradients, self.gradients.oracle
        with np.errstate(all="ignore"):
            gradient = gradients.differences.inputs.pack(grads)
            if written := oracle.case.rule(oracle.dtype).grad:
                return Judgement(self._by_written(gradient, written))
            if oracle.is_float64:
                judgement = _by_directions(gradients, gradient)
                if judgement.comparisons or judgement.diffuse:
                    from_reference(gradients)  # the kernel may only share the reference's mistake
                return judgement
            (proposal, warning), keys = self.certified, gradients.differences.inputs.spans
            if proposal:
                judgement = RoundedRule(gradients, proposal, keys).judge(gradient, tight=tight)
                return replace(judgement, warning=warning)
            indices = self._numeric.choose(gradient)
            judgement = RoundedRule(gradients, self._numeric, keys).judge(gradient, indices, tight)
            coverage = indices.size / gradient.size if indices.size < gradient.size else None
            return replace(judgement, warning=warning, coverage=coverage)

    def _by_written(self, gradient: Array, bounds: Written) -> dict[str, Comparison]:
        gradients, slack = self.gradients, np.zeros(gradient.size)
        dtype = gradients.oracle.dtype
        proposal = self.certified[0] if gradient.size > ALL_ELEMENTS else None
        want = proposal.at(None).copy() if proposal else gradients.central(np.arange(gradient.size))
        # The difference has an error of its own, for which the kernel must not fail.
        ratios = allowance.written(want, dtype, bounds).compare(gradient).ratios()
        misses = np.flatnonzero((ratios > 1) & np.isfinite(want))
        if proposal and misses.size:
            worst = misses[np.argsort(-ratios[misses])[:_CHEAP]]
            slack[misses] = gradients.careful(worst)[1].max()
        else:
            want[misses], slack[misses] = gradients.careful(misses)
        return _split(gradients, allowance.written(want, dtype, bounds, slack), gradient)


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


def _first_look(gradients: Gradients, gradient: Array) -> float | None:
    """The ratio of a float64 gradient that is right by the least error its numeric one can have."""
    differences = gradients.differences
    if (ratio := max(gradients.first_misses(gradient))) > PLAINLY or not differences.y.any():
        return None
    if 0 < gradient.size <= _CHEAP:  # by two points each, where `_by_elements` takes five
        want = gradients.central(np.arange(gradient.size))
        unseen = max(noise for *_, noise in gradients.probe.slopes) / np.sqrt(gradients.w.size)
        allowed = unseen / np.maximum(differences.reach, U) + 9 * U * (np.abs(want) + rms(want))
        ratio = max(float(np.max(np.abs(gradient - want) / allowed)), ratio)
    return ratio if ratio <= 2 * PLAINLY else None


def _by_directions(gradients: Gradients, gradient: Array) -> Judgement:
    if gradients.oracle.looks_first and (first := _first_look(gradients, gradient)) is not None:
        return Judgement(slope_ratio=first, is_plain=True)
    misses = gradients.misses(gradient)
    ratio, worst = max(misses), int(np.argmax(misses))
    span = gradients.slopes[worst].span
    if gradient.size <= _CHEAP:
        indices = np.arange(gradient.size)
    elif ratio <= 1:
        return Judgement(slope_ratio=ratio)
    elif span.stop - span.start <= _MAPPED:
        indices = np.arange(span.start, span.stop)
    else:
        indices = np.array([gradients.suspect(gradient, span)])
        if gradients.differences.y.size <= 20_000:
            sample = gradients.sample
            indices = np.union1d(indices, sample[(span.start <= sample) & (sample < span.stop)])
    found = _by_elements(gradients, gradient, indices)
    if (element_ratio := max(each.ratio for each in found.values())) > 1:
        return Judgement(found)
    diffuse = list(gradients.spans)[worst] if ratio > 1 else ""
    return Judgement(slope_ratio=max(ratio, element_ratio), diffuse=diffuse)
