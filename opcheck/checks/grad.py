"""`grad`: gradients match numeric ones, asked for all at once, a second time, and one by one."""

from collections.abc import Iterator

from opcheck.checks.trial import Trial, identical
from opcheck.checks.verdict import Verdict, worst
from opcheck.interface.calls import CallFailed
from opcheck.tensors.ragged import Array


def applies(trial: Trial) -> bool:
    return bool(trial.case.grad) and any(o.is_float for o in trial.case.spec.outputs.values())


def check(trial: Trial) -> Verdict | None:
    forward = trial.forward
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
    return worst(verdicts)


def _tracked_outputs(trial: Trial) -> Verdict | None:
    """A kernel may take another path for gradients. A plain call shows whether it is that."""
    tracked = trial.judge_outputs(trial.backward.outputs)
    if not tracked.failed or trial.judge_outputs(trial.send(trial.forward_call).outputs).failed:
        return None
    return tracked.noting("when gradients are asked for, the outputs go wrong")


def _other_ways(trial: Trial) -> Iterator[tuple[str, dict[str, Array]]]:
    yield "right at first, but wrong when the backward pass runs again", trial.backward.grads_again
    names = trial.case.grad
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
