"""Reductions and running sums."""

from types import NotImplementedType

import numpy as np

from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

Axes = list[int] | None


def reduce_sum(x: Array, axis: int, keepdims: bool) -> Array:
    return x.sum(axis, keepdims=keepdims)


def reduce_mean(x: Array, axis: int, keepdims: bool) -> Array:
    return x.sum(axis, keepdims=keepdims) / x.shape[axis]


def reduce_max(x: Array, axis: int, keepdims: bool) -> Array:
    return x.max(axis, keepdims=keepdims)


def reduce_prod(x: Array, axis: int, keepdims: bool) -> Array:
    return x.prod(axis, keepdims=keepdims)


def cumsum(x: Array, axis: int) -> Array:
    return x.cumsum(axis)


def _over(x: Array, axes: Axes) -> tuple[int, ...] | None:
    return tuple(axes) if axes and x.ndim else None


def _along(x: Array, axis: int | None) -> int | None:
    return axis if x.ndim else None


def _terms(x: Array, out_dtype: str | None) -> Array:
    """In the dtype of the result."""
    if out_dtype is None:
        return x if x.dtype == np.float64 else x.astype(np.int64)
    return x.astype(np.float64 if out_dtype in FLOATS else out_dtype)


def _count(x: Array, axes: Axes) -> Array:
    """Of the elements behind one result."""
    return np.prod([x.shape[axis] for axis in _over(x, axes) or range(x.ndim)])


def sum_(x: Array, axes: Axes, keepdims: bool, out_dtype: str | None) -> Array:
    terms = _terms(x, out_dtype)
    return terms.sum(_over(x, axes), terms.dtype, keepdims=keepdims)


def mean(x: Array, axes: Axes, keepdims: bool, out_dtype: str | None) -> Array:
    return sum_(x, axes, keepdims, out_dtype) / _count(x, axes)


def prod(x: Array, axis: int | None, keepdims: bool, out_dtype: str | None) -> Array:
    terms = _terms(x, out_dtype)
    return terms.prod(_along(x, axis), terms.dtype, keepdims=keepdims)


def cumulative_sum(x: Array, axis: int, out_dtype: str | None) -> Array:
    terms = _terms(x, out_dtype)
    return terms.cumsum(axis, terms.dtype).reshape(x.shape)


def var(x: Array, axes: Axes, keepdims: bool, correction: float) -> Array:
    deviations = x - mean(x, axes, True, None)
    squares = sum_(deviations * deviations, axes, keepdims, None)
    return squares / np.maximum(_count(x, axes) - correction, 0)


def linalg_vector_norm(
    x: Array, ord: float, axes: Axes, keepdims: bool, out_dtype: str | None
) -> Array:
    sizes, over = np.abs(x), _over(x, axes)
    if ord == np.inf:
        return sizes.max(over, keepdims=keepdims)
    if ord == -np.inf:
        return sizes.min(over, keepdims=keepdims)
    if ord == 0:
        return (x != 0).sum(over, np.float64, keepdims=keepdims)
    return (sizes**ord).sum(over, keepdims=keepdims) ** (1 / ord)


def unless_counting(ord: float) -> float:
    """A count has the gradient 0, although it jumps where an element is 0."""
    return float(ord != 0)


def amax(x: Array, axes: Axes, keepdims: bool) -> Array:
    return x.max(_over(x, axes), keepdims=keepdims)


def amin(x: Array, axes: Axes, keepdims: bool) -> Array:
    return x.min(_over(x, axes), keepdims=keepdims)


def any_(x: Array, axes: Axes, keepdims: bool) -> Array:
    return np.asarray(x.any(_over(x, axes), keepdims=keepdims))


def all_(x: Array, axes: Axes, keepdims: bool) -> Array:
    return np.asarray(x.all(_over(x, axes), keepdims=keepdims))


def argmax(x: Array, axis: int | None, keepdims: bool) -> Array:
    return np.argmax(x, _along(x, axis), keepdims=keepdims)


def argmin(x: Array, axis: int | None, keepdims: bool) -> Array:
    return np.argmin(x, _along(x, axis), keepdims=keepdims)


def max_(x: Array, axis: int, keepdims: bool) -> tuple[Array, Array]:
    return amax(x, [axis], keepdims), argmax(x, axis, keepdims)


def min_(x: Array, axis: int, keepdims: bool) -> tuple[Array, Array]:
    return amin(x, [axis], keepdims), argmin(x, axis, keepdims)


def any_nan(got: Array, want: Array, x: Array, axis: int | None) -> Array | NotImplementedType:
    """Among several NaN, the index of any is right."""
    if not np.isnan(x).any():
        return NotImplemented
    rows = np.isnan(x.ravel() if axis is None or not x.ndim else np.moveaxis(x, axis, -1))
    is_chosen = np.arange(rows.shape[-1]) == got.reshape(*rows.shape[:-1], 1)
    return (got == want) | (rows & is_chosen).any(-1).reshape(got.shape)
