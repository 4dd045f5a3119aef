"""Reductions, and the running sum, along one axis."""

from opcheck.tensors.ragged import Array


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
