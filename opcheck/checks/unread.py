"""The part of `isolation` that fills the `unread` elements of the inputs with NaN."""

from dataclasses import replace

import numpy as np

from opcheck.checks.agreement import as_right
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict
from opcheck.interface.memory import differing
from opcheck.oracle.unread import confirm_unread, filled, unread_masks
from opcheck.tensors.dtypes import is_float, widen
from opcheck.tensors.ragged import Array, Tensor, values_of, with_values


def applies(trial: Trial) -> bool:
    return any(trial.case.spec.inputs[name].unread is not None for name in trial.case.given)


def check(trial: Trial) -> Verdict | None:
    """None if the case has no such element."""
    if not (masks := unread_masks(trial.oracle)):
        return None
    (call, plain), inputs = trial.fullest, filled(trial.oracle.inputs, masks)
    reply = trial.send(call, inputs=inputs)
    outputs = dict(reply.outputs)
    for key, tensor in reply.outputs.items():
        if (target := trial.case.updated(key)) and target in masks:
            # A NaN that the op writes there is a result, and not the filling.
            mask = masks[target] & ~np.isnan(values_of(trial.oracle.outputs[key]))
            outputs[key] = _restored(trial, tensor, target, values_of(inputs[target]), mask)
    verdict = as_right(trial, plain, replace(reply, outputs=outputs))
    if verdict.failed:
        confirm_unread(trial.oracle, masks)
    what = "NaN" if all(is_float(values_of(inputs[key])) for key in masks) else "other values"
    return verdict.noting(f"with {what} in the unread elements of {', '.join(masks)}")


def _restored(trial: Trial, output: Tensor, target: str, given: Array, mask: Array) -> Tensor:
    """An update rightly leaves the filling where it was, so that is taken out again."""
    values, before = values_of(output), values_of(trial.oracle.inputs[target])
    if (values.shape, values.dtype) != (before.shape, before.dtype):
        return output
    is_kept = ~differing(values, given) | (np.isnan(widen(values)) & np.isnan(widen(given)))
    return with_values(output, np.where(mask & is_kept, before, values))
