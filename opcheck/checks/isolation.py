"""`isolation`: changing some sequences leaves the results and gradients of the others alone."""

from collections.abc import Iterator, Mapping

import numpy as np

from opcheck.backends.calls import Call, Reply, Stopped
from opcheck.checks.judge import input_subject, output_subject
from opcheck.checks.mismatch import Subject, failure
from opcheck.checks.trial import Trial, other_values
from opcheck.checks.verdict import PASS, Verdict
from opcheck.oracle import allowance
from opcheck.suite.case import ROWS
from opcheck.tensors.dtypes import is_float, name_of, same_bits, widen
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of, with_values

_LOUD = 256  # how much larger the changed sequences get, to tell a leak from rounding


def applies(trial: Trial) -> bool:
    return trial.case.batch is not None and trial.case.batch.count > 1


def check(trial: Trial) -> Verdict | None:
    call, plain = trial.fullest
    batch = trial.case.batch
    assert batch is not None
    owners = _owners(call.inputs, batch.inputs)
    floats = [owners[key] for key in owners if is_float(values_of(call.inputs[key]))]
    filled = np.unique(np.concatenate([np.empty(0, int), *(each.ravel() for each in floats[:1])]))
    tried = False
    for victims in (filled[0::2], filled[1::2]):
        if not victims.size or not (quiet := _changed(trial, call, victims, 0.75)):
            continue
        pairs = list(_spared(trial, plain, quiet, victims))
        tried |= any(spared.any() for _, _, _, spared in pairs)
        if all(same_bits(before[spared], after[spared]) for _, before, after, spared in pairs):
            continue
        loud = _changed(trial, call, victims, _LOUD)
        for reply in (quiet, loud) if loud else (quiet,):
            if verdict := _leak(trial, plain, reply, victims, is_loud=reply is loud):
                return verdict
    return PASS if tried else None


def _owners(tensors: Mapping[str, Tensor], axes: Mapping[str, int]) -> dict[str, Array]:
    """For each element, the sequence that it belongs to."""
    found = {}
    for key in (key for key in tensors if key in axes):
        shape, axis = values_of(tensors[key]).shape, axes[key]
        if axis == ROWS:
            lengths = np.diff(offsets_of(tensors[key])[-1])
            along, axis = np.repeat(np.arange(lengths.size), lengths), 0
        else:
            along = np.arange(shape[axis])
        found[key] = np.broadcast_to(along.reshape(-1, *[1] * (len(shape) - axis - 1)), shape)
    return found


def _changed(trial: Trial, call: Call, victims: Array, factor: float) -> Reply | None:
    batch = trial.case.batch
    assert batch is not None

    def change(
        tensors: Mapping[str, Tensor], owners: dict[str, Array], by: float
    ) -> dict[str, Tensor]:
        changed = dict(tensors)
        for key in (key for key in owners if key in tensors and is_float(values_of(tensors[key]))):
            values = values_of(tensors[key])
            mixed = np.where(
                np.isin(owners[key], victims), values_of(other_values(values, by)), values
            )
            changed[key] = with_values(tensors[key], mixed)
        return changed

    inputs = change(call.inputs, _owners(call.inputs, batch.inputs), factor)
    owners = _owners(trial.oracle.outputs, batch.outputs)
    cotangents = call.cotangents and change(call.cotangents, owners, 0.75)
    try:
        return trial.send(call, inputs=inputs, cotangents=cotangents)
    except Stopped as stopped:
        if stopped.status in ("crash", "timeout"):
            raise
        return None  # the other values are outside this op's domain


def _spared(
    trial: Trial, before: Reply, after: Reply, victims: Array
) -> Iterator[tuple[Subject, Array, Array, Array]]:
    """Each tensor before and after, and its elements that belong to unchanged sequences."""
    oracle, batch = trial.oracle, trial.case.batch
    assert batch is not None
    found = [
        (output_subject(oracle, key), before.outputs[key], after.outputs[key], owner)
        for key, owner in _owners(oracle.outputs, batch.outputs).items()
    ] + [
        (input_subject(oracle, key, "grad "), before.grads[key], after.grads[key], owner)
        for key, owner in _owners(oracle.inputs, batch.inputs).items()
        if key in before.grads
    ]
    for subject, one, other, owner in found:
        if values_of(one).shape == values_of(other).shape == owner.shape:
            yield subject, values_of(one), values_of(other), ~np.isin(owner, victims)


def _leak(
    trial: Trial, plain: Reply, reply: Reply, victims: Array, is_loud: bool
) -> Verdict | None:
    """Each of the two results may be off by an allowance, so they may differ by two."""
    oracle = trial.oracle
    for subject, before, after, spared in _spared(trial, plain, reply, victims):
        want, dtype = widen(before), name_of(before.dtype)
        if not is_float(before):
            allowed = np.zeros(want.shape)
        elif subject.name in oracle.floats:
            allowed = oracle.derived(subject.name).standard
        else:
            size = np.abs(allowance.finite(want))
            floor = allowance.rms(size) + trial.case.rule(oracle.dtype).floor
            growth = max(oracle.growth.gradients.values(), default=1.0)
            scale = allowance.magnitude(2 * size, floor)
            allowed = allowance.derived(want, dtype, oracle.precision, scale, growth).standard
        comparison = allowance.Expected(want, dtype, 2 * allowed).compare(
            np.where(spared, after, before)
        )
        if comparison.ratio > 1:
            which = f"sequence{'s' * (victims.size > 1)} {', '.join(map(str, victims[:8]))}"
            how = f"{_LOUD} times larger values" if is_loud else "other values"
            return failure(subject, comparison).noting(f"{how} in {which} changed another sequence")
    return None
