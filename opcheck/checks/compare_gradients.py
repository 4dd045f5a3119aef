"""Compares a backend's gradients with the oracle's, whole or a slice at a time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from opcheck.checks.compare import as_verdict, biased, input_label, merged, misshapen
from opcheck.checks.mismatch import Misses, misses_of, place
from opcheck.checks.verdict import PASS, Verdict, worst
from opcheck.oracle.cached import cached_property
from opcheck.oracle.gradient_rules import GradientRule
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.proposals import Proposer
from opcheck.oracle.rounded_gradients import Judgement
from opcheck.oracle.sliced_gradients import JudgeWhole, SlicedGradients
from opcheck.oracle.small_elements import small_elements
from opcheck.oracle.split import take
from opcheck.oracle.subgradients import SubgradientRule
from opcheck.results import Grade
from opcheck.tensors.dtypes import name_of
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, values_of

_SLICES_AT_KINKS = 4  # of a large case; each costs some fifty calls of the reference


class GradientJudge:
    """For one backend and one set of cotangents. Raises BrokenReference."""

    def __init__(
        self, gradients: Gradients | SlicedGradients, proposers: Sequence[Proposer]
    ) -> None:
        self.gradients, self.oracle, self.proposers = gradients, gradients.oracle, proposers

    @cached_property
    def _whole(self) -> GradientRule:
        whole = self.gradients
        if isinstance(whole, SlicedGradients):
            whole = Gradients(self.oracle, whole.cotangents)
        return GradientRule(whole, self.proposers)

    def _misshapen(self, grads: Mapping[str, Array]) -> Verdict | None:
        for key, got in grads.items():
            like = values_of(self.oracle.inputs[key])
            if text := misshapen(f"grad {key}", got, name_of(like.dtype), like.shape):
                return Verdict("fail", text)
        return None

    def judge(self, grads: Mapping[str, Array], tight: bool = False) -> Verdict:
        if verdict := self._misshapen(grads) or self._by_slices(grads, tight):
            return verdict
        verdict = _judged(self._whole, grads, tight)
        return verdict if verdict.failed else self._among_small(grads) or verdict

    def _among_small(self, grads: Mapping[str, Array]) -> Verdict | None:
        """A failure that huge results of an elementwise op would hide."""
        oracle = self.oracle
        if len(oracle.float_keys) != 1 or oracle.case.rule(oracle.dtype).grad:
            return None
        ((key, w),) = self.gradients.cotangents.items()
        if any(got.shape != w.shape for got in grads.values()):
            return None
        if (small := small_elements(oracle, key)) is None or (other := small.oracle()) is None:
            return None
        gradients = Gradients(other, {key: np.where(small.is_small, w, np.zeros_like(w))})
        is_asked = gradients.cotangents[key] != 0
        kept = {name: np.where(is_asked, got, np.zeros_like(got)) for name, got in grads.items()}
        verdict = _judged(GradientRule(gradients, self.proposers), kept, tight=False)
        return verdict if verdict.failed else None

    def _by_slices(self, grads: Mapping[str, Array], tight: bool) -> Verdict | None:
        """None if the case must be judged whole."""
        sliced = self.gradients
        if (
            not isinstance(sliced, SlicedGradients)
            or not self.oracle.split
            or "_whole" in vars(self)
        ):
            return None
        axes = sliced.split.inputs
        found = (
            (key, rows, each)
            for part, judgement in sliced.judge(grads, self.proposers, tight)
            if (rows := part.oracle.rows)
            for key, each in _findings(part, judgement, take(grads, axes, rows), tight)
        )
        try:
            verdict = merged(found, grads, axes)
        except JudgeWhole:
            return None
        return None if verdict.failed and not self.oracle.is_split_sound else verdict

    def at_kinks(self, grads: Mapping[str, Array]) -> Verdict:
        """Of a call with the `kink_cotangents`."""
        gradients, cotangents = self.gradients, self.gradients.kink_cotangents or {}
        if verdict := self._misshapen(grads):
            return verdict
        if isinstance(gradients, Gradients):
            return _as_subgradient(gradients, cotangents, grads, grads)
        split = gradients.split
        parts = ((part, part.rows or slice(0)) for part in self.oracle.slices())
        with_kinks = (
            (gradients.of(part), w, take(grads, split.inputs, rows))
            for part, rows in parts
            if any(map(np.any, (w := take(cotangents, split.outputs, rows)).values()))
        )
        return worst(
            _as_subgradient(*each, gradients.split_keys)
            for each in islice(with_kinks, _SLICES_AT_KINKS)
        )


def _judged(rule: GradientRule, grads: Mapping[str, Array], tight: bool) -> Verdict:
    found = _findings(rule.gradients, rule.judge(grads, tight), grads, tight)
    return worst(as_verdict(each) for _, each in found)


def _as_subgradient(
    gradients: Gradients,
    cotangents: Mapping[str, Array],
    grads: Mapping[str, Array],
    keys: Collection[str],
) -> Verdict:
    oracle, inputs = gradients.oracle, gradients.differences.inputs
    rule = SubgradientRule(gradients, gradients.differences.outputs.pack(cotangents), keys)
    if (violation := rule.violation(inputs.pack(grads))) is None:
        return PASS
    where = f"grad {', '.join(dict.fromkeys(map(name_in, keys)))}"
    for key, span in inputs.spans.items():
        if violation.index is not None and span.start <= violation.index < span.stop:
            index = list(
                map(int, np.unravel_index(violation.index - span.start, inputs.shapes[key]))
            )
            if oracle.rows:
                index[oracle.split_axes[key]] += oracle.rows.start
            where = place(input_label(oracle, key, "grad "), index)
    text = f"{where}\n{violation.text}\nat a tie or a kink any subgradient passes, but this is none"
    return Verdict("fail", text, violation.ratio)


def _findings(
    gradients: Gradients, judgement: Judgement, grads: Mapping[str, Array], tight: bool
) -> Iterator[tuple[str, Verdict | Misses]]:
    """Each after the key of its gradient, if it is about one."""
    oracle, comparisons = gradients.oracle, judgement.comparisons
    missed = {
        key: each
        for key, each in comparisons.items()
        if each.ratio > 1 or (tight and each.grade == "standard")
    }
    is_off = bool(missed or judgement.diffuse or judgement.biases)
    is_stray = any(each.stray.any() for each in missed.values())
    is_tight = all(each.grade == "tight" for each in comparisons.values())
    is_sharp = judgement.is_plain or (oracle.is_large and is_tight and not is_off)
    notes = Verdict("pass", coverage=judgement.coverage, warning=judgement.warning)
    if doubt := judgement.doubt or _doubt(gradients, is_off, is_stray, is_sharp):
        yield "", replace(notes, status="inconclusive", message=doubt)
    elif is_off and not is_stray and gradients.has_hidden_kinks:
        keys = list(comparisons or grads)
        verdict = _as_subgradient(gradients, gradients.cotangents, grads, keys)
        text = "some outputs lie on ties, so it was judged as a subgradient"
        coverage = SubgradientRule.coverage(gradients.differences.x.size)
        yield "", verdict if verdict.failed else replace(notes, message=text, coverage=coverage)
    elif judgement.diffuse:
        text = "its slope along a random direction is off, though no one element stands out"
        yield "", Verdict("fail", f"grad {judgement.diffuse}: {text}", judgement.slope_ratio)
    elif judgement.biases and all(each.ratio <= 1 for each in missed.values()):
        for key, bias in judgement.biases.items():
            yield key, biased(input_label(oracle, key, "grad "), bias)
    elif missed:
        for key, each in missed.items():
            yield key, misses_of(input_label(oracle, key, "grad "), each, tight)
    else:
        grades = {each.grade for each in comparisons.values()}
        grade: Grade | None = "tight" if is_tight else None if None in grades else "standard"
        ratio = max([judgement.slope_ratio, *(each.ratio for each in comparisons.values())])
        yield "", Verdict("pass", "", ratio, grade, coverage=notes.coverage, warning=notes.warning)


def _doubt(gradients: Gradients, is_off: bool, is_stray: bool, is_sharp: bool) -> str:
    """A gradient `is_sharp` if it is so close that the conditioning need not be measured."""
    oracle = gradients.oracle
    if is_off and oracle.overflows:
        return f"the outputs come too close to the largest {oracle.dtype}"
    if is_stray:
        is_finite = all(np.isfinite(values_of(t)).all() for t in oracle.wide.values())
        is_defined = is_finite and not gradients.leaves_domain
        return "" if is_defined else "the gradient is not finite, where the op is not either"
    if gradients.masked > 0.5 and gradients.leaves_domain and not is_off:
        return f"{gradients.masked:.0%} of the outputs are not finite, or lie at kinks"
    if oracle.case.rule(oracle.dtype).grad or is_sharp:
        return ""
    asked = [key for key in oracle.floats if name_in(key) in oracle.case.grad_outputs]
    if any(map(oracle.ill_conditioned, asked)):
        return f"rounding to {oracle.dtype} can swamp the outputs"
    return ""
