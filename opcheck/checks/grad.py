"""`grad`: gradients match numeric ones, asked for all at once, a second time, and one by one."""

from collections.abc import Iterator
from dataclasses import replace

from opcheck.checks.expectations import identical
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict, worst
from opcheck.interface.calls import CallFailed
from opcheck.results import Status
from opcheck.tensors.ragged import Array


def applies(trial: Trial) -> bool:
    return bool(trial.case.grad) and any(o.has_gradient for o in trial.case.spec.outputs.values())


def check(trial: Trial) -> Verdict | None:
    forward = trial.forward
    if not trial.wrt:
        return Verdict("unsupported", f"it declares no_grad for {', '.join(trial.case.grad)}")
    if not trial.has_gradients:
        return None
    if not trial.kernel.has_gradient:
        return Verdict("unsupported", "the backend has no vjp for this op")
    first = trial.backward
    verdict = trial.judge_gradients(first.grads, tight=trial.tight)
    if verdict.failed:
        return verdict
    if not identical(first.outputs, forward.outputs) and (found := _tracked_outputs(trial)):
        return found
    verdicts = [verdict]
    for circumstance, grads in _other_ways(trial):
        if not identical(grads, first.grads):
            found = trial.judge_gradients(first.grads | grads, tight=trial.tight)
            if found.failed:
                return found.noting(circumstance)
            verdicts.append(found)
    verdict = worst(verdicts)
    return _at_kinks(trial, verdict) if verdict.status == "pass" else verdict


def _at_kinks(trial: Trial, smooth: Verdict) -> Verdict:
    """The outputs at ties and kinks had no cotangent so far. Now only they have one."""
    gradients = trial.expectations.gradients
    if not gradients.masked:
        return smooth
    share = f"{gradients.masked:.0%} of the outputs lie at kinks"
    if gradients.kink_cotangents is None:
        return replace(smooth, message=f"{share} or are not finite, and were left out")
    try:
        reply = trial.send(trial.backward_call, cotangents=gradients.kink_cotangents)
    except CallFailed as failed_call:
        if failed_call.status != "unsupported":
            raise
        status: Status = "inconclusive" if gradients.masked > 0.5 else "pass"
        return replace(smooth, status=status, message=f"{share}, and were left out")
    if (verdict := trial.judge_at_kinks(reply.grads)).failed:
        return verdict
    return replace(smooth, message=f"{share}, where it is a subgradient")


def _tracked_outputs(trial: Trial) -> Verdict | None:
    """A kernel may take another path for gradients. A plain call shows whether it is that."""
    tracked = trial.judge_outputs(trial.backward.outputs)
    if not tracked.failed or trial.judge_outputs(trial.send(trial.forward_call).outputs).failed:
        return None
    return tracked.noting("when gradients are asked for, the outputs go wrong")


def _other_ways(trial: Trial) -> Iterator[tuple[str, dict[str, Array]]]:
    yield (
        "right at first, but wrong when the backward pass runs again\n"
        "if a forward call can be differentiated only once, declare backward_once=True",
        trial.backward.grads_again,
    )
    names = trial.wrt
    if len(names) < 2 or not trial.kernel.selects_gradients:
        return
    for name in trial.share("alone", list(names)):
        alone = f"when only the gradient of {name} is asked for"
        try:
            yield (
                f"right beside the others, but wrong {alone}",
                trial.send(trial.backward_call, wrt=(name,)).grads,
            )
        except CallFailed as failed_call:
            if failed_call.status != "unsupported":
                raise CallFailed(
                    failed_call.status, f"{alone}\n{failed_call.message}", failed_call.log
                ) from None
