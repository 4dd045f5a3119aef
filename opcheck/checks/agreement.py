"""Whether a second reply, got under some other circumstance, is as right as the plain one."""

from collections.abc import Callable
from typing import Any

from opcheck.checks.expectations import identical
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict
from opcheck.interface.calls import Reply

WRONG_ALREADY = Verdict("inconclusive", "the result differs, but the plain one is wrong already")


def as_right(trial: Trial, plain: Reply, other: Reply) -> Verdict:
    """One fault makes one failure: what `output` or `grad` has to report is not reported again."""
    parts: list[tuple[Any, Any, Callable[[Any], Verdict]]] = [
        (other.outputs, plain.outputs, trial.judge_outputs),
        (other.grads, plain.grads, trial.judge_gradients),
    ]
    for ours, theirs, judge in parts:
        if not identical(ours, theirs) and (verdict := judge(ours)).failed:
            return WRONG_ALREADY if judge(theirs).failed else verdict
    return PASS
