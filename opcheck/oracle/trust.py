"""Finds, by trying it, a reference that cannot say what is right: random, or not in float64."""

from collections.abc import Mapping

import numpy as np

from opcheck.cases.lazy_values import generator
from opcheck.oracle.allowance import finite
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.tensors.ragged import Array, Tensor, values_of, with_values

# Relative steps in the inputs: float32 follows the first, and rounds the second away.
_COARSE, _FINE = 2.0**-21, 2.0**-32
_ORDER_OF_A_SUM = 1e-11
_FLOAT64 = 2.0**-44  # its roundoff, with room to pile up
_ENOUGH = 0.5  # the share of the outputs that must show a fault


def require_trust(reference: Reference, inputs: Mapping[str, Tensor]) -> None:
    """Raises BrokenReference. The inputs are in float64."""
    outputs = _values(reference, inputs)
    for key, again in _values(reference, inputs).items():
        if not _agree(outputs[key], again):
            raise BrokenReference(
                f"{reference} cannot be trusted: it is random, or keeps state, since two equal "
                f"calls give different values of {key}; pass what varies as an argument"
            )
    # A second direction tells rounding from a real step that the first happened to cross.
    suspects = _rounded(reference, inputs, outputs, 0)
    for key in sorted(suspects and suspects & _rounded(reference, inputs, outputs, 1)):
        raise BrokenReference(
            f"{reference} cannot be trusted: it is not lifted to float64, since {key} does not "
            "follow small changes of the inputs; look for a cast that opcheck cannot see, as in "
            "np.asarray(x, np.float32) or in compiled code"
        )


def _values(reference: Reference, inputs: Mapping[str, Tensor]) -> dict[str, Array]:
    return {key: values_of(tensor) for key, tensor in reference(inputs).items()}


def _agree(first: Array, second: Array) -> bool:
    if first.shape != second.shape or first.dtype.kind != "f":
        return np.array_equal(first, second)
    slack = _ORDER_OF_A_SUM * np.abs(finite(first)).max(initial=0)
    return np.allclose(first, second, 0, slack, equal_nan=True)


def _rounded(
    reference: Reference, inputs: Mapping[str, Tensor], outputs: dict[str, Array], attempt: int
) -> set[str]:
    """The outputs whose change under a fine step is not in proportion to that under a coarse."""
    rng = generator(attempt, "trust")
    floats = {key: x for key in inputs if (x := values_of(inputs[key])).dtype == np.float64}
    directions = {key: finite(x) * rng.uniform(-1, 1, x.shape) for key, x in floats.items()}

    def changes(step: float) -> dict[str, Array]:
        moved = {key: np.asarray(x + step * directions[key]) for key, x in floats.items()}
        after = _values(
            reference, {**inputs, **{k: with_values(inputs[k], moved[k]) for k in moved}}
        )
        return {
            key: finite(after[key].astype(np.float64) - y) / step
            for key, y in outputs.items()
            if y.dtype.kind == "f" and after[key].shape == y.shape
        }

    # What cancels, as in log(1 + tiny), shows float64's own rounding, which is no fault.
    noise = _FLOAT64 * max([1, *(np.abs(finite(x)).max(initial=0) for x in floats.values())])
    found: set[str] = set()
    with np.errstate(all="ignore"):
        try:
            coarse, fine = changes(_COARSE), changes(_FINE)
        except BrokenReference:  # the step left the op's domain
            return found
        for key in coarse.keys() & fine.keys():
            gain = np.abs(coarse[key] / outputs[key])
            # With less gain float64 hides the fine step too; with more, the op is not smooth.
            telling = (gain > 2.0**-7) & (gain < 2.0**7)
            telling &= np.abs(coarse[key]) * _FINE > noise
            is_off = telling & (np.abs(fine[key] - coarse[key]) > 0.1 * np.abs(coarse[key]))
            if is_off.sum() > _ENOUGH * max(telling.sum(), 0.1 * np.count_nonzero(outputs[key])):
                found.add(key)
    return found
