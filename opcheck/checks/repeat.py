"""`repeat`: call A, B, A. The first result survives B, and the last agrees with it."""

from dataclasses import replace

from opcheck.checks.agreement import as_right
from opcheck.checks.compare import input_label, output_label
from opcheck.checks.expectations import identical
from opcheck.checks.mismatch import marked
from opcheck.checks.perturb import Perturbed, halves, judge_on_other_values, perturb
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict
from opcheck.interface.calls import Reply
from opcheck.interface.memory import differing
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.ragged import values_of


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    call, first = trial.fullest
    # In a series, the call that `isolation` needs mostly serves as B too. It keeps the parameters.
    chosen = trial.share("B", [None, *halves(trial)[:1] * 3])[0]
    between = perturb(trial, chosen)
    last = trial.send(call)
    for before, held in zip((trial.forward, first), between.reply.held if between.reply else ()):  # noqa: B905
        if found := _difference(trial, before, held, "a later call overwrote this result"):
            return found
    if found := _stale(trial, first, between, chosen is None):
        return found
    if not identical(first.outputs, trial.forward.outputs):
        # Either gradients make a difference, or only the very first call was right.
        found = as_right(trial, trial.forward, trial.send(trial.forward_call))
        if found.failed:
            return found.noting("when the call is repeated")
    verdict = as_right(trial, first, last).noting("when the call is repeated")
    if verdict.failed or not trial.client.description.deterministic:
        return verdict
    found = _difference(trial, first, last, "it differs between two equal calls")
    if found and verdict is PASS:
        hint = "if the order of a sum may vary, pass deterministic=False to the backend"
        return replace(found, message=f"{found.message}\n{hint}")
    return found or PASS


def _stale(trial: Trial, first: Reply, between: Perturbed, is_whole: bool) -> Verdict | None:
    """Where every input changed, any one of them may have been kept from the call before."""
    if between.reply is None or not (is_whole or identical(between.reply.outputs, first.outputs)):
        return None
    try:
        verdict = judge_on_other_values(between.oracle, between.reply.outputs)
    except BrokenReference:
        return None
    if not verdict.failed or trial.judge_outputs(first.outputs).failed:
        return None
    verdict = replace(verdict, inputs=between.oracle.inputs)
    return verdict.noting("right at first, but wrong on other values")


def _difference(trial: Trial, before: Reply, after: Reply, what: str) -> Verdict | None:
    oracle = trial.oracle
    for ones, others, shaped_like, label_of in (
        (before.outputs, after.outputs, oracle.output_shapes, lambda k: output_label(oracle, k)),
        (before.grads, after.grads, oracle.inputs, lambda k: input_label(oracle, k, "grad ")),
    ):
        for key in (key for key in ones if not identical({key: ones[key]}, others)):
            a, b = values_of(ones[key]), values_of(others[key])
            is_alike = a.shape == b.shape == values_of(shaped_like[key]).shape
            if is_alike and a.dtype == b.dtype and (changed := differing(a, b)).any():
                return marked(label_of(key), changed, what)
            return Verdict("fail", f"{label_of(key).name}: {what}")
    return None
