"""Decides whether one of a backend's known faults accounts for a failure."""

from dataclasses import replace

from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict
from opcheck.interface.calls import Failure
from opcheck.results import Check


def excuse(trial: Trial, check: Check, verdict: Verdict) -> dict[str, str] | Verdict:
    """The fields of an `xfail` result, if any; or the failure that remains beside the fault."""
    if not (reason := _known(trial, check, verdict)):
        return {}
    return verdict.behind if verdict.behind and verdict.behind.failed else {"known": reason}


def _known(trial: Trial, check: Check, verdict: Verdict) -> str:
    """The backend's reason for a failure, if it has one."""
    # The case's own inputs, with the gradients that the last call asked for.
    last = trial.last_call or trial.forward_call
    call = replace(trial.forward_call, wrt=last.wrt, cotangents=last.cotangents)
    failure = Failure(call, trial.oracle.dtype, check, verdict.status, verdict.message)
    reason = trial.client.known_fault(failure)
    if reason or verdict.inputs is None:
        return reason
    # Values of opcheck's own making can meet a fault of the output that the case itself misses.
    other = replace(call, inputs=dict(verdict.inputs))
    return trial.client.known_fault(replace(failure, call=other, check="output"))
