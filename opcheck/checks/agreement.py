"""Whether a second reply, got under some other circumstance, is as right as the plain one."""

from opcheck.backends.calls import Reply
from opcheck.checks.trial import Trial, identical
from opcheck.checks.verdict import PASS, Verdict

WRONG_ALREADY = Verdict("inconclusive", "the result differs, but the plain one is wrong already")


def as_right(trial: Trial, plain: Reply, other: Reply) -> Verdict:
    """One fault makes one failure: what `output` or `grad` has to report is not reported again."""
    for ours, theirs, judge in (
        (other.outputs, plain.outputs, trial.judge_outputs),
        (other.grads, plain.grads, trial.judge_gradients),
    ):
        if not identical(ours, theirs) and (verdict := judge(ours)).failed:  # type: ignore[operator]
            return WRONG_ALREADY if judge(theirs).failed else verdict  # type: ignore[operator]
    return PASS
