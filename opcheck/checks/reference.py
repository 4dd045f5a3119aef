"""`reference`: the reference matches the answer that a case carries."""

import numpy as np

from opcheck.cases.case import KnownAnswer
from opcheck.cases.known_answer import TOLERANCES
from opcheck.checks.compare import by_spec, input_label, output_label, wrong_lod
from opcheck.checks.mismatch import TensorLabel, failure
from opcheck.checks.verdict import Verdict, worst
from opcheck.oracle.allowance import Expected, finite
from opcheck.oracle.differences import Differences
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import nearest
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Ragged, Tensor, values_of


def check(oracle: Oracle, answer: KnownAnswer) -> Verdict:
    """`got` is the reference, and `want` the answer."""
    tolerance = TOLERANCES.get(answer.dtype, 0.0)
    shaped = [
        *((key, want, oracle.outputs[key]) for key, want in answer.outputs.items()),
        *((f"cotangent {key}", w, oracle.outputs[key]) for key, w in answer.cotangents.items()),
        *((f"grad {key}", g, oracle.inputs[key]) for key, g in answer.grads.items()),
    ]
    verdict = next(filter(None, (_misshapen(*each) for each in shaped)), None) or worst(
        [
            *(_output(oracle, answer, key, tolerance) for key in answer.outputs),
            *_grads(oracle, answer, tolerance),
        ]
    )
    return verdict.noting(f"the reference differs from {answer.source or 'the expected answer'}")


def _misshapen(name: str, want: Tensor, got: Tensor) -> Verdict | None:
    if values_of(got).shape != values_of(want).shape:
        shapes = list(values_of(got).shape), list(values_of(want).shape)
        return Verdict("fail", f"{name} has shape {shapes[0]}, want {shapes[1]}")
    text = wrong_lod(name, got, want) if isinstance(want, Ragged) else ""
    return Verdict("fail", text) if text else None


def _within(label: TensorLabel, got: Array, want: Array, tolerance: float) -> Verdict:
    allowed = np.asarray(tolerance * np.maximum(1, np.abs(finite(want))))
    comparison = Expected(want.astype(np.float64), "float64", allowed).compare(got)
    return (
        failure(label, comparison)
        if comparison.ratio > 1
        else Verdict("pass", ratio=comparison.ratio)
    )


def _output(oracle: Oracle, answer: KnownAnswer, key: str, tolerance: float) -> Verdict:
    has_compare = oracle.case.compare_of(key)
    if has_compare and (verdict := by_spec(oracle, key, oracle.outputs | answer.outputs)):
        return verdict
    got, want = values_of(oracle.outputs[key]), values_of(answer.outputs[key])
    got = nearest(got, oracle.dtype_of(key)) if oracle.is_narrow(key) else got
    return _within(output_label(oracle, key), got, want, tolerance * (key in oracle.floats))


def _grads(oracle: Oracle, answer: KnownAnswer, tolerance: float) -> list[Verdict]:
    if not answer.grads:
        return []
    differences = Differences(oracle, dict.fromkeys(map(name_in, answer.grads)))
    zeros = {key: np.zeros(values.shape) for key, values in oracle.floats.items()}
    w = differences.outputs.pack(zeros | answer.cotangents)
    verdicts = []
    for key, want in answer.grads.items():
        span = differences.inputs.spans[key]
        step, slope = differences.smoothest(span)
        along, noise = slope.along(w)
        # One element off by the tolerance would move the slope by at least this much.
        least = tolerance * np.abs(slope.direction).min(initial=1.0)
        if (gap := abs(want.ravel() @ slope.direction - along) + noise) <= least / 2:
            verdicts.append(Verdict("pass", ratio=float(gap / least) if least else 0.0))
            continue
        got = np.array([differences.element(w, i, step)[0] for i in range(span.start, span.stop)])
        label = input_label(oracle, key, "grad ")
        verdicts.append(_within(label, got.reshape(want.shape), want, tolerance))
    return verdicts
