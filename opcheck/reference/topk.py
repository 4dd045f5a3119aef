"""The largest elements of each row, and which indices are right for them."""

from types import NotImplementedType

import numpy as np

from opcheck.reference.sorting import is_same, point_at, right_values, sort
from opcheck.tensors.ragged import Array


def topk(x: Array, k: int) -> tuple[Array, Array]:
    """The k largest along the last axis, descending, and where they stand."""
    indices = np.flip(np.argsort(x), axis=-1)[..., :k]
    return np.take_along_axis(x, indices, axis=-1), indices


def wrong_indices(got: Array, want: Array, x: Array) -> str:
    """Tied elements may come in any order, but none twice. Says what is wrong, if anything."""
    if (outside := (got < 0) | (got >= x.shape[-1])).any():
        return f"{_first(got, outside)}, outside a row of {x.shape[-1]}"
    picked, largest = (np.take_along_axis(x, each, axis=-1) for each in (got, want))
    if (other := ~np.isclose(picked, largest, rtol=0, atol=0, equal_nan=True)).any():
        return f"{_first(got, other)}, where x is {picked[other][0]}; want {largest[other][0]}"
    ordered = np.sort(got)
    if (twice := np.diff(ordered) == 0).any():
        row = np.argwhere(twice)[0][:-1].tolist()
        return f"{ordered[..., 1:][twice][0]} comes twice" + (f" in row {row}" if row else "")
    return ""


def _first(indices: Array, wrong: Array) -> str:
    return f"the entry at {np.argwhere(wrong)[0].tolist()} is {indices[wrong][0]}"


def topk_along_axis(
    x: Array, k: int, axis: int, largest: bool, sorted: bool
) -> tuple[Array, Array]:
    values, indices = sort(x, axis, descending=largest, stable=True)
    if not x.ndim:
        return values, indices
    return values.take(range(k), axis), indices.take(range(k), axis)


def in_any_order(got: Array, want: Array, axis: int, sorted: bool) -> bool | NotImplementedType:
    if not sorted and got.ndim:
        return bool(is_same(np.sort(got, axis), np.sort(want, axis)).all())
    return right_values(got, want, stable=False)


def right_indices(got: Array, x: Array, axis: int, outputs: dict[str, Array]) -> Array:
    return point_at(got, outputs["values"], x, axis)


def if_sorted(sorted: bool) -> float:
    """The gradient follows the order of the values, so it is as open as that is."""
    return 1.0 if sorted else np.nan
