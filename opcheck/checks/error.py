"""`error`: the kernel itself refuses an invalid call."""

from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict
from opcheck.interface.calls import CallFailed
from opcheck.interface.device_errors import DeviceFault


def applies(trial: Trial) -> bool:
    return True


def check(trial: Trial) -> Verdict:
    names = trial.case.raises if isinstance(trial.case.raises, tuple) else ()
    wanted = " or ".join(names) or "an exception"
    try:
        trial.send(trial.forward_call)
    except DeviceFault as fault:
        message = f"the device failed on an invalid call; want {wanted}, got {fault.message}"
        return Verdict("fail", message, log=fault.log)
    except CallFailed as failed_call:
        if failed_call.raised:
            if not names or any(name.rpartition(".")[2] in failed_call.raised for name in names):
                return PASS
            return Verdict("fail", f"want {wanted}, got {failed_call.message}", log=failed_call.log)
        if failed_call.status != "fail":  # a malformed result is a result all the same
            raise
    return Verdict("fail", f"the kernel accepted an invalid call; want {wanted}")
