"""`isolation`: no result depends on the other sequences, or on `unread` elements."""

from collections.abc import Iterator

import numpy as np

from opcheck.checks import unread
from opcheck.checks.compare import input_label, output_label
from opcheck.checks.mismatch import TensorLabel, failure
from opcheck.checks.perturb import QUIET, halves, owner, perturb
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict, worst
from opcheck.interface.calls import Reply
from opcheck.oracle import allowance
from opcheck.tensors.dtypes import FLOATS, NARROW_FLOATS, name_of, same_bits, widen
from opcheck.tensors.ragged import Array, values_of

LOUD = 256  # how much larger the changed sequences get, to tell a leak from rounding


def applies(trial: Trial) -> bool:
    return trial.case.batch is not None or unread.applies(trial)


def check(trial: Trial) -> Verdict | None:
    if (first := unread.check(trial)) and first.failed:
        return first
    return worst([first, second]) if (second := _by_sequence(trial)) and first else first or second


def _by_sequence(trial: Trial) -> Verdict | None:
    is_tried = False
    for chosen in halves(trial):
        if (quiet := perturb(trial, chosen).reply) is None:
            continue
        pairs = list(_untouched(trial, quiet, chosen))
        is_tried |= bool(pairs)
        if all(same_bits(before, after) for _, before, after in pairs):
            continue
        for factor in (QUIET, LOUD):
            if verdict := _leak(trial, chosen, factor):
                return verdict
    return PASS if is_tried else None


def _untouched(
    trial: Trial, reply: Reply, chosen: Array
) -> Iterator[tuple[TensorLabel, Array, Array]]:
    """Each tensor before and after, with the changed sequences' elements put back as they were."""
    oracle, batch, plain = trial.oracle, trial.case.batch, trial.fullest[1]
    assert batch is not None
    found = [
        (output_label(oracle, k), oracle.output_shapes[k], axis, plain.outputs[k], reply.outputs[k])
        for k, axis in batch.outputs.items()
    ] + [
        (input_label(oracle, k, "grad "), oracle.inputs[k], axis, plain.grads[k], reply.grads[k])
        for k, axis in batch.inputs.items()
        if k in plain.grads
    ]
    for label, right, axis, one, other in found:
        before, after, is_chosen = values_of(one), values_of(other), chosen[owner(right, axis)]
        if before.shape == after.shape == values_of(right).shape and not is_chosen.all():
            yield label, before, np.where(is_chosen, before, after)


def _leak(trial: Trial, chosen: Array, factor: float) -> Verdict | None:
    """Each of the two results may be off by an allowance, so they may differ by two."""
    reply = perturb(trial, chosen, factor).reply
    for label, before, after in _untouched(trial, reply, chosen) if reply else ():
        allowed = 2 * _allowed(trial, label, before)
        expected = allowance.Expected(widen(before), name_of(before.dtype), allowed)
        if (comparison := expected.compare(after)).ratio > 1:
            changed = np.flatnonzero(chosen)[:8]
            which = f"sequence{'s' * (changed.size > 1)} {', '.join(map(str, changed))}"
            how = "other values" if factor == QUIET else f"{factor} times larger values"
            return failure(label, comparison).noting(f"{how} in {which} changed another one")
    return None


def _allowed(trial: Trial, label: TensorLabel, values: Array) -> Array:
    oracle = trial.oracle
    if (dtype := name_of(values.dtype)) not in FLOATS:
        # The order of a sum may decide to which neighbour a narrow value is rounded.
        if not trial.client.description.deterministic and oracle.is_narrow(label.name):
            narrow = NARROW_FLOATS.get(dtype)
            return narrow.ulp(allowance.finite(widen(values))) if narrow else np.ones(values.shape)
        return np.zeros(values.shape)
    if label.name in oracle.float_keys:
        return oracle.derived(label.name).standard
    want = widen(values)
    size = np.abs(allowance.finite(want))
    scale = allowance.magnitude(2 * size, allowance.rms(size) + oracle.floor)
    growth = max(oracle.growth.gradients.values(), default=1.0)
    return allowance.derived(want, dtype, oracle.arithmetic, scale, growth).standard
