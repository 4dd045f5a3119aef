"""`output`: every output's shape, dtype, LoD and values match the reference."""

from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    return trial.judge_outputs(trial.forward.outputs, trial.tight)
