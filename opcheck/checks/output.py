"""`output`: every output's shape, dtype, LoD and values match the reference."""

from opcheck.checks.compare import judge_outputs
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    return judge_outputs(trial.oracle, trial.forward.outputs, trial.tight)
