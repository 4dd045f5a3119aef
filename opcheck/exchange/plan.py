"""Every call that the checks of one case may make, worked out with no kernel to answer."""

from opcheck.checks import grad, isolation, unread
from opcheck.checks.perturb import QUIET, halves, perturb
from opcheck.checks.trial import Trial
from opcheck.oracle.unread import filled, unread_masks
from opcheck.results import Check


def make_calls(trial: Trial, checks: tuple[Check, ...]) -> None:
    """In the order of a live run, so that a runner's state goes from call to call as it does there.

    Raises CallFailed for a case that no runner can be given.
    """
    if trial.case.raises:
        if "error" in checks:
            trial.send(trial.forward_call)
        return
    isolates = "isolation" in checks and isolation.applies(trial)
    if {"output", "repeat"} & {*checks} or isolates:
        _ = trial.forward
    if "grad" in checks and grad.applies(trial):
        _gradients(trial)
    if "repeat" in checks:
        call, _ = trial.fullest
        perturb(trial, trial.share("B", [None, *halves(trial)[:1] * 3])[0])
        trial.send(call)
    if isolates:
        _isolation(trial)


def _isolation(trial: Trial) -> None:
    if unread.applies(trial) and (masks := unread_masks(trial.oracle)):
        trial.send(trial.fullest[0], inputs=filled(trial.oracle.inputs, masks))
    for chosen in halves(trial):
        for factor in (QUIET, isolation.LOUD):
            perturb(trial, chosen, factor)


def _gradients(trial: Trial) -> None:
    call, _ = trial.fullest
    if call.cotangents is None:
        return
    for name in trial.share("alone", list(call.wrt)) if len(call.wrt) > 1 else ():
        trial.send(call, wrt=(name,))
    gradients = trial.expectations.gradients
    if gradients.masked and gradients.kink_cotangents is not None:
        trial.send(call, cotangents=gradients.kink_cotangents)
