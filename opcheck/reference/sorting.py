"""Putting elements in order, and into bins."""

from types import NotImplementedType

import numpy as np

from opcheck.tensors.dtypes import FLOATS, rounded, widen
from opcheck.tensors.ragged import Array

_ROUNDINGS = 4  # on the way from an element to its place among the bins


def sort(x: Array, axis: int, descending: bool, stable: bool) -> tuple[Array, Array]:
    """A stable order is also a right answer where any would do."""
    rows = np.atleast_1d(x)
    if descending:  # reversed before and after, so that equal elements keep their order
        backwards = np.argsort(np.flip(rows, axis), axis, kind="stable")
        indices = rows.shape[axis] - 1 - np.flip(backwards, axis)
    else:
        indices = np.argsort(rows, axis, kind="stable")
    return np.take_along_axis(rows, indices, axis).reshape(x.shape), indices.reshape(x.shape)


def is_same(a: Array, b: Array) -> Array:
    """NaN is the same as NaN."""
    return np.asarray((a == b) | ((a != a) & (b != b)))


def point_at(indices: Array, values: Array, x: Array, axis: int) -> Array:
    """Which indices find their value in x, and do not repeat an earlier one."""
    rows, places, wanted = (np.moveaxis(np.atleast_1d(a), axis, -1) for a in (x, indices, values))
    is_inside = (places >= 0) & (places < rows.shape[-1])
    is_right = is_inside & is_same(np.take_along_axis(rows, places * is_inside, -1), wanted)
    order = np.argsort(places, kind="stable")
    is_new = np.diff(np.take_along_axis(places, order, -1), prepend=-1) != 0
    np.put_along_axis(is_new, order, is_new.copy(), -1)
    return np.moveaxis(is_right & is_new, -1, axis).reshape(indices.shape)


def right_values(got: Array, want: Array, stable: bool) -> bool | NotImplementedType:
    """Zeros of both signs are equal, so only a stable sort must keep their order."""
    return True if not stable and is_same(got, want).all() else NotImplemented


def right_order(
    got: Array, want: Array, x: Array, axis: int, stable: bool, outputs: dict[str, Array]
) -> Array:
    return np.asarray(got == want) if stable else point_at(got, outputs["values"], x, axis)


def _ends(x: Array, min: float, max: float) -> tuple[float, float]:
    if min == max and x.size:
        min, max = float(x.min()), float(x.max())
    return (min - 1, max + 1) if min == max else (min, max)


def _counts(places: Array, bins: int) -> Array:
    return np.bincount(np.clip(places, 0, bins - 1).astype(np.int64), minlength=bins)


def histc(x: Array, bins: int, min: float, max: float) -> Array:
    low, high = _ends(x, min, max)
    inside = x[(low <= x) & (x <= high)].astype(np.float64)
    return _counts((inside - low) * bins / (high - low), bins).astype(x.dtype)


def right_counts(got: Array, x: Array, bins: int, min: float, max: float, dtype: str) -> Array:
    """An element within a few roundings of an edge may fall on either side of it."""
    low, high = _ends(x, min, max)
    values = x[np.isfinite(x)].astype(np.float64)
    width, offsets = (high - low) / bins, values - low
    places, roundoff = offsets / width, FLOATS.get(dtype, FLOATS["float64"]).roundoff
    doubt = _ROUNDINGS * roundoff * (np.abs(offsets) + abs(low)) / width
    if np.frexp(width)[0] == 0.5 and _is_held(np.array([low, high]), dtype).all():
        # Then no step rounds for an element on an edge, whichever way it is computed.
        doubt[(places % 1 == 0) & _is_held(offsets * bins, dtype)] = 0
    is_inside = (low <= values) & (values <= high)
    may_be_inside = is_inside | np.isin(values, _held(np.array([low, high]), dtype))
    first, last = (np.clip(np.floor(places + d), 0, bins - 1) for d in (-doubt, doubt))
    least = _counts(first[is_inside & (first == last)], bins)
    begun, ended = (_counts(each[may_be_inside], bins) for each in (first, last))
    most = begun.cumsum() - ended.cumsum() + ended
    is_right = (_held(least, dtype) <= got) & (got <= _held(most, dtype)) & (got % 1 == 0)
    if not _is_held(np.arange(most.max() + 1), dtype).all():
        return is_right | (got == np.inf) & (_held(most, dtype) == np.inf)
    # An element in doubt is still counted once.
    return is_right & (is_inside.sum() <= got.sum() <= may_be_inside.sum() or not is_right.all())


def _held(values: Array, dtype: str) -> Array:
    return widen(rounded(values.astype(np.float64), dtype)) if dtype in FLOATS else values


def _is_held(values: Array, dtype: str) -> Array:
    return np.asarray(_held(values, dtype) == values)
