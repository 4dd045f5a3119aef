"""Decides whether a backend's known faults account for a failure, and for all of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from opcheck.checks.expectations import identical
from opcheck.checks.remainder import Observation, is_left_open, remainder
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict
from opcheck.interface.calls import CallFailed, Failure
from opcheck.interface.known_faults import Claim, WrongValues
from opcheck.oracle.reference import BrokenReference
from opcheck.results import Check


class _Unexcused(Verdict):
    """What is left of a failure once the known faults have been asked about it."""


def excuse(trial: Trial, check: Check, verdict: Verdict) -> dict[str, str] | Verdict:
    """The fields of an `xfail` result, if any; or the verdict that remains beside the faults."""
    if isinstance(verdict, _Unexcused):
        return {}
    claims = _about_the_call(trial, check, verdict)
    if whole := next((claim for claim in claims if not claim.objection), None):
        return verdict.behind if verdict.behind and verdict.behind.failed else _fields(whole)
    try:
        has_values = verdict.failed and not trial.case.raises
        found = _by_effects(trial, check, verdict) if has_values else verdict
    except BrokenReference as error:
        found = _noted(verdict, f"no reference for the call that a known fault describes: {error}")
    except CallFailed as failed_call:
        # A fault that damages memory may crash any call of its case, and so this one too.
        later = _about_the_call(trial, check, Verdict(failed_call.status, failed_call.message))
        if damage := next((claim for claim in later if claim.corrupts), None):
            return _fields(damage)
        found = _noted(verdict, f"a call to judge a known fault failed: {failed_call.message}")
    if isinstance(found, Claim):
        return _fields(found)
    found = _objecting(found, claims)
    return {} if found is verdict else _Unexcused(**vars(found))


def _fields(claim: Claim) -> dict[str, str]:
    return {"known": claim.reason, "known_kind": claim.kind}


def _noted(verdict: Verdict, note: str) -> Verdict:
    return replace(verdict, message=f"{verdict.message}\n{note}")


def _objecting(verdict: Verdict, claims: Sequence[Claim]) -> Verdict:
    for claim in claims:
        if claim.objection:
            verdict = _noted(verdict, f"not excused as '{claim.reason}': {claim.objection}")
    return verdict


def _ask(trial: Trial, failure: Failure) -> list[Claim]:
    return list(trial.client.known_fault(failure))


def _about_the_call(trial: Trial, check: Check, verdict: Verdict) -> list[Claim]:
    """Asks the faults whose functions only say whether they apply."""
    # The case's own inputs, with the gradients and layouts of the last call.
    last = trial.last_call or trial.forward_call
    call = replace(
        trial.forward_call, wrt=last.wrt, cotangents=last.cotangents, layouts=last.layouts
    )
    failure = Failure(call, trial.oracle.dtype, check, verdict.status, verdict.message)
    claims = _ask(trial, failure)
    if claims or verdict.inputs is None:
        return claims
    # Values of opcheck's own making can meet a fault of the output that the case itself misses.
    other = replace(call, inputs=dict(verdict.inputs))
    return _ask(trial, replace(failure, call=other, check="output"))


def _by_effects(trial: Trial, check: Check, verdict: Verdict) -> Claim | Verdict:
    """Asks the faults that say what they do, and judges the values that they leave."""
    if check in ("repeat", "isolation") and verdict.inputs is None:
        return _between_replies(trial, check, verdict)
    for seen in _suspects(trial, check, verdict):
        if (found := _explained(trial, check, verdict, seen)) is None:
            continue
        if seen.part == "grad" and isinstance(found, Claim):
            # A kernel whose outputs are garbage can have a gradient of 0 by chance.
            outputs = _explained(trial, check, verdict, replace(seen, part="output"))
            if isinstance(outputs, Verdict) and outputs.failed:
                return _noted(verdict, f"not excused as '{found.reason}': the outputs are wrong")
        return found
    return verdict


def _suspects(trial: Trial, check: Check, verdict: Verdict) -> Iterator[Observation]:
    """The values that the check may have failed on, in the order in which it looks at them."""
    history = list(trial.history)
    if not history:
        return
    forward = Observation(trial.forward_call, trial.forward, "output")
    if check == "output":
        yield forward
    elif trial.reported and verdict.message.endswith(trial.reported[-1].message):
        # The call gave no reply, as when an output has the wrong shape for its cotangent.
        if trial.judge_outputs(trial.forward.outputs).behind is not None:
            yield forward
    elif check == "grad":
        call, first = trial.backward_call, trial.backward
        yield Observation(call, first, "grad")
        if not identical(first.grads_again, first.grads):
            yield Observation(call, replace(first, grads=first.grads_again), "grad", 2)
        alone = (each for each in history if each[0].wrt not in (call.wrt, ()))
        yield from (Observation(*each, "grad") for each in alone)
        yield from (Observation(*each, "grad") for each in history if trial.is_at_kinks(each[0]))
    elif check == "strides":
        for call, reply in reversed(history):
            if call.layouts != trial.forward_call.layouts:
                yield Observation(call, reply, "output")
                yield from [Observation(call, reply, "grad")] * bool(reply.grads)
    elif check == "repeat":
        others = (each for each in history if each[0].inputs is verdict.inputs)
        yield from (Observation(call, reply, "output") for call, reply in others)


def _claims(trial: Trial, check: Check, verdict: Verdict, seen: Observation) -> list[Claim]:
    failure = (seen.call, trial.oracle.dtype, check, verdict.status, verdict.message)
    reply = replace(seen.reply, held=[], grads_again={})
    return _ask(trial, WrongValues(*failure, reply, seen.part, seen.backward_pass))


def _explained(
    trial: Trial, check: Check, verdict: Verdict, seen: Observation
) -> Claim | Verdict | None:
    """The fault that explains these values, or else what is wrong. None if nothing is."""
    is_known_wrong = check == seen.part == "output"
    if not is_known_wrong and not remainder(trial, seen, ()).failed:
        return None
    answers = _claims(trial, check, verdict, seen)
    claims = [claim for claim in answers if claim.effects]
    if not claims:
        return _objecting(verdict, answers)
    # The result names the first fault that is enough alone, or else the first of them all.
    for group in [*([claim] for claim in claims if len(claims) > 1), claims]:
        left = remainder(trial, seen, [effect for claim in group for effect in claim.effects])
        if left.status == "pass":
            return group[0]
    reasons = "; ".join(f"'{claim.reason}'" for claim in claims)
    return _objecting(_noted(left, f"this remains after allowing for {reasons}"), answers)


def _between_replies(trial: Trial, check: Check, verdict: Verdict) -> Claim | Verdict:
    """Two replies may differ only in elements that a fault of this very check leaves open."""
    if verdict.mismatch is None:
        return verdict
    part = "grad" if verdict.mismatch.tensor.startswith("grad ") else "output"
    seen = Observation(*trial.fullest, part)
    for claim in _claims(trial, check, verdict, seen):
        if check in claim.checks and is_left_open(verdict.mismatch, claim.effects):
            found = _explained(trial, check, verdict, seen)
            return found if isinstance(found, Verdict) and found.failed else claim
    return verdict
