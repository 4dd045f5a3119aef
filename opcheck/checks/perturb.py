"""The same call on other values: in every float input, or only in some of its sequences."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opcheck.cases.case import ROWS
from opcheck.checks.compare import judge_outputs
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict
from opcheck.interface.calls import Reply
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import fitted, is_float, name_of, widen
from opcheck.tensors.ragged import Array, Tensor, map_values, offsets_of, values_of, with_values

QUIET = 0.75


@dataclass(frozen=True)
class Perturbed:
    oracle: Oracle  # of the other values
    reply: Reply | None  # None if the kernel refused them: they may be outside the op's domain


def other_values(values: Array, factor: float) -> Array:
    """Different floats that stay in most domains: the same ones, moved along and scaled."""
    # Half types go through float32, which holds their product with the factor exactly.
    wide = values.astype(np.float32) if values.itemsize <= 2 else widen(values)
    if np.count_nonzero(flat := wide.ravel()):
        moved = (np.concatenate([flat[-1:], flat[:-1]]) * factor).reshape(wide.shape)
    else:
        moved = np.full(wide.shape, factor / 2)
    return fitted(moved, name_of(values.dtype))


def judge_on_other_values(oracle: Oracle, outputs: Mapping[str, Tensor]) -> Verdict:
    """What a case asks beyond its spec may hold for its own values alone, as `exact` for zeros."""
    verdict, case = judge_outputs(oracle, outputs), oracle.case
    if not verdict.failed or not case.rule(oracle.dtype).general:
        return verdict
    general = oracle.on(oracle.inputs, oracle.compute)
    general.case = replace(case, rules={key: r.general or r for key, r in case.rules.items()})
    return judge_outputs(general, outputs)


def owner(tensor: Tensor, axis: int) -> Array:
    """The sequence that each element belongs to, in a shape that broadcasts to the tensor's."""
    shape = values_of(tensor).shape
    if axis == ROWS:
        ends = offsets_of(tensor)[-1]
        along, axis = np.arange(ends.size - 1).repeat(ends[1:] - ends[:-1]), 0
    else:
        along = np.arange(shape[axis])
    return along.reshape(-1, *[1] * (len(shape) - axis - 1))


def halves(trial: Trial) -> list[Array]:
    """Every second sequence that holds floats, and the rest, as two masks over all sequences.

    A case of a series gets one of the two. There are none without a sequence to spare.
    """
    return trial.once("halves", lambda: _halves(trial))


def _halves(trial: Trial) -> list[Array]:
    batch, inputs = trial.case.batch, trial.oracle.inputs
    keys = [key for key in batch.inputs if is_float(values_of(inputs[key]))] if batch else []
    if batch is None or batch.count < 2 or not keys:
        return []
    filled = np.flatnonzero(np.bincount(owner(inputs[keys[0]], batch.inputs[keys[0]]).ravel()))
    masks = np.zeros((min(2, filled.size), batch.count), bool)
    for parity, mask in enumerate(masks):
        mask[filled[parity::2]] = True
    return trial.share("halves", list(masks))


def perturb(trial: Trial, chosen: Array | None = None, factor: float = QUIET) -> Perturbed:
    """Changes the `chosen` sequences, or else everything. Asked twice, it calls once."""
    name = ("perturbed", chosen is None or chosen.tobytes(), factor)
    oracle, batch, (call, _) = trial.oracle, trial.case.batch, trial.fullest
    if chosen is None or batch is None:
        other, cotangents = oracle.varied(name, lambda: _everything(oracle)), call.cotangents
    else:
        inputs = oracle.inputs
        other = oracle.varied(name, lambda: _some(inputs, inputs, batch.inputs, chosen, factor))
        cotangents = call.cotangents and call.cotangents | _some(
            call.cotangents, oracle.output_shapes, batch.outputs, chosen, QUIET
        )
    changes = {"inputs": other.inputs, "cotangents": cotangents, "show_held": True}
    return Perturbed(other, trial.once(name, lambda: trial.attempt(call, **changes)))


def _everything(oracle: Oracle) -> dict[str, Tensor]:
    floats = {key: t for key, t in oracle.inputs.items() if is_float(values_of(t))}
    if floats:
        return {key: map_values(lambda v: other_values(v, QUIET), t) for key, t in floats.items()}
    return {key: map_values(lambda v: np.roll(v, 1), t) for key, t in oracle.inputs.items()}


def _some(
    tensors: Mapping[str, Any],
    shaped_like: Mapping[str, Tensor],
    axes: Mapping[str, int],
    chosen: Array,
    factor: float,
) -> dict[str, Any]:
    changed = {}
    for key, axis in axes.items():
        if key in tensors and is_float(values := values_of(tensors[key])):
            is_chosen = chosen[owner(shaped_like[key], axis)]
            mixed = np.where(is_chosen, other_values(values, factor), values)
            changed[key] = with_values(tensors[key], mixed)
    return changed
