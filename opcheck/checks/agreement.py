"""Whether a second reply, got under some other circumstance, is as right as the plain one."""

from opcheck.backends.calls import Reply
from opcheck.checks.trial import Trial, identical
from opcheck.checks.verdict import PASS, Verdict

WRONG_ALREADY = Verdict("inconclusive", "the result differs, but the plain one is wrong already")


def as_right(trial: Trial, plain: Reply, other: Reply) -> Verdict:
    """One fault makes one failure: what `output` or `grad` has to report is not reported again."""
    if not identical(other.outputs, plain.outputs):
        if (verdict := trial.judge_outputs(other.outputs)).failed:
            return WRONG_ALREADY if trial.judge_outputs(plain.outputs).failed else verdict
    if not identical(other.grads, plain.grads):
        if (verdict := trial.judge_gradients(other.grads)).failed:
            return WRONG_ALREADY if trial.judge_gradients(plain.grads).failed else verdict
    return PASS
