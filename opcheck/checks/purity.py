"""`purity`: inputs and cotangents are unchanged afterwards."""

from opcheck.checks.compare import input_label
from opcheck.checks.mismatch import TensorLabel, marked
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    return _judge(trial, backward=False) or _judge(trial, backward=True) or PASS


def _judge(trial: Trial, backward: bool) -> Verdict | None:
    reply = trial.fullest[1] if backward else trial.forward
    for name, changed in reply.changed.items():
        label = (
            input_label(trial.oracle, name) if name in trial.oracle.inputs else TensorLabel(name)
        )
        return marked(label, changed, f"the {'backward pass' if backward else 'kernel'} changed it")
    return None
