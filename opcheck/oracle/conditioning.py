"""Measures, on the reference, how much rounding must show in a case's outputs."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from opcheck.oracle.allowance import all_finite, finite
from opcheck.oracle.noisy_array import with_rounding
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor, values_of, with_values

_NUDGE = 2.0**-30
_DRAWS = 4


def jitter(values: Array, size: float, rng: np.random.Generator) -> Array:
    """A relative change of every element, with a root mean square of `size`."""
    draws = rng.random(values.shape)
    draws -= 0.5
    draws *= 2 * math.sqrt(3) * size
    return finite(values) * draws


def signed(rng: np.random.Generator, size: int) -> Array:
    """Random signs on sizes from 0.5 to 1: no element is too small to count."""
    draws = rng.random(size)
    draws -= 0.5
    draws += np.copysign(0.5, draws)
    return draws


def root_of_squares(parts: Sequence[Array]) -> Array:
    """Element by element. `np.hypot` takes ten times as long, so it is kept for extreme values."""
    with np.errstate(over="ignore", under="ignore"):
        total = np.asarray(sum(each * each for each in parts))
        if all_finite(total) and np.count_nonzero(total > 1e-280) == total.size:
            return np.asarray(np.sqrt(total))
        is_extreme = ~((total > 1e-280) & (total < np.inf))
        total = np.asarray(np.sqrt(total))
        extremes = [np.asarray(each)[is_extreme] for each in parts]
        total[is_extreme] = np.hypot.reduce(extremes, initial=0.0)
    return total


def _floats(tensors: Mapping[str, Tensor]) -> dict[str, Array]:
    arrays = {key: values_of(tensor) for key, tensor in tensors.items()}
    return {key: array for key, array in arrays.items() if array.dtype.kind == "f"}


def _changes(
    reference: Reference,
    inputs: Mapping[str, Tensor],
    outputs: Mapping[str, Array],
    moved: Mapping[str, Array],
) -> dict[str, Array]:
    """How the outputs move; nothing, if the inputs leave the op's domain or change a shape."""
    try:
        after = reference({**inputs, **{k: with_values(inputs[k], v) for k, v in moved.items()}})
    except BrokenReference:
        return {}
    with np.errstate(all="ignore"):
        return {
            key: finite(values_of(after[key]) - before)
            for key, before in outputs.items()
            if values_of(after[key]).shape == before.shape
        }


def sensitivity(
    reference: Reference,
    inputs: Mapping[str, Tensor],
    outputs: Mapping[str, Tensor],
    rng: np.random.Generator,
    draws: int = _DRAWS,
) -> dict[str, Array]:
    """How far each output element moves, per unit of relative change in all inputs."""
    floats, results = _floats(inputs), _floats(outputs)
    found: dict[str, list[Array]] = {key: [] for key in results}
    for _ in range(draws if floats and results else 0):
        moved = {key: np.asarray(x + jitter(x, _NUDGE, rng)) for key, x in floats.items()}
        for key, change in _changes(reference, inputs, results, moved).items():
            found[key].append(change)
    total = {k: root_of_squares(found[k] or [np.zeros(y.shape)]) for k, y in results.items()}
    with np.errstate(over="ignore"):
        return {key: np.asarray(each / (_NUDGE * math.sqrt(draws))) for key, each in total.items()}


def rounding(
    reference: Reference,
    inputs: Mapping[str, Tensor],
    outputs: Mapping[str, Tensor],
    rng: np.random.Generator,
) -> dict[str, Array]:
    """How far each output element moves, per unit of roundoff in every step of the reference."""
    noisy = reference.with_rounding(_NUDGE, rng) or with_rounding(reference, _NUDGE, rng)
    results = _floats(outputs)
    tensors = (*_floats(inputs).values(), *results.values())
    # A change beyond this is a jump, as of a `floor`, and no measure of rounding.
    largest = 2.0**20 * max((np.abs(finite(each)).max(initial=0) for each in tensors), default=0)
    total = {key: np.zeros(values.shape) for key, values in results.items()}
    with np.errstate(over="ignore"):
        for _ in range(_DRAWS):
            for key, change in _changes(noisy, inputs, results, {}).items():
                size = np.abs(change) / _NUDGE
                total[key] = np.hypot(total[key], np.where(size < largest, size, 0.0))
    return {key: np.asarray(each / math.sqrt(_DRAWS)) for key, each in total.items()}


def condition_numbers(values: Array, sensitivity: Array) -> Array:
    """For each row, the median of its elements' relative sensitivity.

    The largest output of a saturated softmax hardly moves with the logits, but a kernel that goes
    through their logsumexp gives it the same relative error as all the others.
    """
    size = np.abs(finite(values))
    if not size.size:
        return np.zeros(size.shape)
    with np.errstate(all="ignore"):
        relative = np.where(size > 0, finite(sensitivity / size), np.nan).reshape(
            -1, *size.shape[-1:]
        )
    ordered = np.sort(relative.reshape(len(relative), -1))
    middle = np.count_nonzero(~np.isnan(ordered), axis=1)[:, None] // 2
    medians = finite(np.take_along_axis(ordered, middle, axis=1))
    # Along another axis than the last, a row may hold nothing but large outputs.
    return np.maximum(medians, np.median(medians)).reshape((*size.shape[:-1], 1)[: size.ndim])


@dataclass(frozen=True)
class Growth:
    """By what factor a sum's rounding grows with its terms, for each output and each gradient."""

    outputs: dict[str, float]
    gradients: dict[str, float]  # by input name


def growth(
    reference: Reference,
    inputs: Mapping[str, Tensor],
    outputs: Mapping[str, Tensor],
    rng: np.random.Generator,
) -> Growth:
    """Counts the terms by changing an element of an input, and seeing how many outputs follow."""
    floats, results = _floats(inputs), _floats(outputs)
    if not all(map(all_finite, floats.values())):
        # An output that is NaN shows no change, though its clean neighbours have as many terms.
        floats = {key: finite(x) for key, x in floats.items()}
        inputs = {**inputs, **{key: with_values(inputs[key], x) for key, x in floats.items()}}
        with suppress(BrokenReference):
            results = {key: values_of(t) for key, t in reference(inputs).items() if key in results}
    found = Growth(dict.fromkeys(results, 1.0), {})
    for name in dict.fromkeys(map(name_in, floats)):
        keys = [key for key in floats if name_in(key) == name and floats[key].size]
        if not keys:
            continue
        x = floats[key := keys[int(rng.random() * len(keys))]]
        moved = x.copy()
        # In a long causal op, only an element near one end reaches many outputs.
        for at in {int(rng.random() * x.size), *([0, x.size - 1] if x.size > 256 else [])}:
            moved.flat[at] = 0.75 * x.flat[at] or 0.25
        changes = _changes(reference, inputs, results, {key: moved})
        reach = {out: int(np.count_nonzero(change)) for out, change in changes.items()}
        leaning = 1.0 if _is_monotonic(x) else 0.25 if _has_outliers(x) else 0.0
        for out, count in reach.items():
            terms = x.size * max(count, 1) / max(results[out].size, 1)
            factor = max(math.sqrt(terms), terms * leaning)
            found.outputs[out] = max(found.outputs[out], factor)
        spread = sum(each.size for each in results.values()) / x.size
        found.gradients[name] = math.sqrt(max(sum(reach.values()), spread, 1))
    return found


def _is_monotonic(x: Array) -> bool:
    """Over constant or sorted terms, a sum's rounding errors all lean one way."""
    with np.errstate(invalid="ignore"):
        steps = (np.diff(x, axis=axis) for axis in range(x.ndim) if x.shape[axis] > 8)
        return any((each >= 0).all() or (each <= 0).all() for each in steps)


def _has_outliers(x: Array) -> bool:
    """After a few huge terms, a sum drops the small ones altogether."""
    if x.size < 256:
        return False
    size = np.abs(x).ravel()
    usual = np.median(size[:: 1 + size.size // 255])
    return bool(0 < np.count_nonzero(size > 200 * usual) < size.size / 64 and usual > 0)
