"""`error`: the kernel itself refuses an invalid call."""

from opcheck.backends.calls import Stopped
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    names = trial.case.raises if isinstance(trial.case.raises, tuple) else ()
    wanted = " or ".join(names) or "an exception"
    try:
        trial.send(trial.forward_call)
    except Stopped as stopped:
        if stopped.raised:
            if not names or any(name.rpartition(".")[2] in stopped.raised for name in names):
                return PASS
            return Verdict("fail", f"want {wanted}, got {stopped.message}", log=stopped.log)
        if stopped.status != "fail":  # a malformed result is a result all the same
            raise
    return Verdict("fail", f"the kernel accepted an invalid call; want {wanted}")
