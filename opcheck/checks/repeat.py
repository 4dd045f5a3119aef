"""`repeat`: call A, B, A. The first result survives B, and the last agrees with it."""

from dataclasses import replace

import numpy as np

from opcheck.backends.calls import Call, Reply, Stopped
from opcheck.backends.memory import differing
from opcheck.checks.agreement import as_right
from opcheck.checks.judge import input_subject, judge_outputs, output_subject
from opcheck.checks.mismatch import marked
from opcheck.checks.trial import Trial, identical, other_values
from opcheck.checks.verdict import PASS, Verdict
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.dtypes import is_float
from opcheck.tensors.ragged import Tensor, map_values, values_of


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    call, plain = trial.fullest
    other = trial.oracle.varied("other values", lambda: _other_inputs(trial.oracle))
    first = trial.send(call, hold=True)
    between = _between(trial, call, other)
    last = trial.send(call)
    if between and between.held:
        if found := _difference(trial, first, between.held, "the next call overwrote this result"):
            return found
        if found := _stale(trial, other, first, between):
            return found
    verdict = as_right(trial, plain, last).noting("when the call is repeated")
    if verdict.failed or not trial.callee.description.deterministic:
        return verdict
    text = "it differs between two equal calls"
    found = _difference(trial, first, last, text) or _difference(trial, plain, last, text)
    if found and verdict is PASS:
        hint = "if the order of a sum may vary, pass deterministic=False to the backend"
        return replace(found, message=f"{found.message}\n{hint}")
    return found or PASS


def _other_inputs(oracle: Oracle) -> dict[str, Tensor]:
    floats = {key: t for key, t in oracle.inputs.items() if is_float(values_of(t))}
    if floats:
        return {key: other_values(tensor) for key, tensor in floats.items()}
    return {key: map_values(lambda v: np.roll(v, 1), t) for key, t in oracle.inputs.items()}


def _between(trial: Trial, call: Call, other: Oracle) -> Reply | None:
    """The other values may be outside the op's domain, and then the kernel may refuse them."""
    try:
        return trial.send(call, inputs=other.inputs)
    except Stopped as stopped:
        if stopped.status in ("crash", "timeout"):
            raise
        return None


def _stale(trial: Trial, other: Oracle, first: Reply, between: Reply) -> Verdict | None:
    if not identical(between.outputs, first.outputs) or trial.judge_outputs(first.outputs).failed:
        return None
    try:
        verdict = judge_outputs(other, between.outputs)
    except BrokenReference:
        return None
    return (
        verdict.noting("other values gave the previous call's result") if verdict.failed else None
    )


def _difference(trial: Trial, before: Reply, after: Reply, what: str) -> Verdict | None:
    oracle = trial.oracle
    pairs = [
        *(
            (output_subject(oracle, k), oracle.outputs[k], t, after.outputs[k])
            for k, t in before.outputs.items()
        ),
        *(
            (input_subject(oracle, k, "grad "), oracle.inputs[k], g, after.grads[k])
            for k, g in before.grads.items()
        ),
    ]
    for subject, right, one, other in pairs:
        if identical({"": one}, {"": other}):
            continue
        a, b = values_of(one), values_of(other)
        is_alike = a.shape == b.shape == values_of(right).shape and a.dtype == b.dtype
        if is_alike and (changed := differing(a, b)).any():
            return marked(subject, changed, what)
        return Verdict("fail", f"{subject.name}: {what}")
    return None
