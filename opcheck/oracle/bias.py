"""Errors that lean one way over a whole tensor, though each is within its element's allowance."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from opcheck.oracle.allowance import Comparison
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

_DISTINCT = 128  # so many values, all rounded the same way, are no accident
_MEANINGFUL = 0.25  # values that are known less well than this have no scale to speak of
_DIRECTED: dict[str, Callable[[Array], Array]] = {
    "truncated (rounded toward zero)": np.trunc,
    "rounded down": np.floor,
    "rounded up": np.ceil,
    "rounded away from zero": lambda steps: np.copysign(np.ceil(np.abs(steps)), steps),
}


@dataclass(frozen=True)
class Bias:
    text: str
    ratio: float | None = None


def find_bias(comparison: Comparison, sensitivity: Array, roundoff: float) -> Bias | None:
    """Of a standard pass. `sensitivity` is how far each value moves, per unit of `roundoff`."""
    expected = comparison.expected
    if comparison.grade != "standard" or expected.tight is None or roundoff < 2.0**-20:
        return None
    normal = np.abs(expected.values) >= FLOATS[expected.dtype].smallest_normal
    usable = normal & np.isfinite(expected.values) & np.isfinite(comparison.got)
    usable &= True if expected.checked is None else expected.checked
    got, want, tight = comparison.got[usable], expected.values[usable], expected.tight[usable]
    with np.errstate(all="ignore"):
        return _directed_rounding(got, want, tight, expected.dtype) or _wrong_scale(
            got,
            want,
            tight + 2 * roundoff * sensitivity[usable],
            expected.standard[usable],
            roundoff,
        )


def _wrong_scale(
    got: Array, want: Array, shared: Array, allowed: Array, roundoff: float
) -> Bias | None:
    """Fits `got = (1 + slope) * want`. `shared` is the error that all elements may have at once."""
    y, error = want / allowed, (got - want) / allowed
    if not (weight := y @ y) > 0:
        return None
    slope = y @ error / weight
    scatter = np.linalg.norm(error - slope * y) / np.sqrt(max(y.size - 1, 1) * weight)
    # A constant or a row's divisor that is rounded to the dtype scales many elements alike.
    limit = 3 * roundoff + float(np.abs(y) @ (shared / allowed) / weight)
    # Many different values also average out the roundings that each has of its own.
    distinct = np.unique(want[:: 1 + want.size // 1024]).size
    if distinct < 8:
        limit *= 1.4
    elif distinct >= 64:  # but not the error of one sensitive intermediate, which they all share
        limit -= min(limit / 2, 4 * roundoff)
    limit += 5 * float(scatter)
    if not (abs(slope) > limit and limit < _MEANINGFUL):
        return None
    text = f"on average it is {1 + slope:.4g} times the right value"
    return Bias(f"{text}, and rounding explains at most {limit:.2%}", abs(slope) / limit)


def _directed_rounding(got: Array, want: Array, tight: Array, dtype: str) -> Bias | None:
    ulp = FLOATS[dtype].ulp(want)
    steps = want / ulp
    # Next to a value of the dtype, the accumulator's own error decides which neighbour is taken.
    clear = np.abs(steps - np.rint(steps)) > tight / ulp - 0.5
    steps, found = steps[clear], (got / ulp)[clear]
    for name, rounded in _DIRECTED.items():
        if steps.size < _DISTINCT or not np.array_equal(found, rounded(steps)):
            continue
        # On values of one size, a factor just below 1 would look the same.
        sizes = np.unique(np.abs(steps))
        if sizes.size >= _DISTINCT and sizes[-16] > 1.4 * sizes[15]:
            return Bias(f"every element is {name}, not rounded to the nearest {dtype}")
    return None
