"""Reductions and running sums."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel

Axes = tuple[int, ...] | None


@kernel("reduce_sum", calls="jnp.sum")
def reduce_sum(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.sum(x, axis, keepdims=keepdims)


@kernel("reduce_mean", calls="jnp.mean")
def reduce_mean(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.mean(x, axis, keepdims=keepdims)


@kernel("reduce_max", calls="jnp.max")
def reduce_max(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.max(x, axis, keepdims=keepdims)


@kernel("reduce_prod", calls="jnp.prod")
def reduce_prod(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.prod(x, axis, keepdims=keepdims)


@kernel("cumsum", calls="jnp.cumsum")
def cumsum(x: Array, axis: int) -> Array:
    return jnp.cumsum(x, axis)


def _over(x: Array, axes: Axes) -> Axes:
    """JAX reduces nothing for an empty list, and gives a scalar no axis."""
    return axes if axes and x.ndim else None


def _along(x: Array, axis: int | None) -> int | None:
    return axis if x.ndim else None


def _terms(x: Array) -> Array:
    """JAX would widen uint8 to uint64, and not widen a running sum at all."""
    return x if jnp.issubdtype(x.dtype, jnp.floating) else x.astype(jnp.int64)


def _logical(x: Array, found: Array) -> Array:
    return found.astype(jnp.uint8 if x.dtype == jnp.uint8 else bool)


@kernel("sum", calls="jnp.sum")
def sum_(x: Array, axes: Axes, keepdims: bool) -> Array:
    return jnp.sum(_terms(x), _over(x, axes), keepdims=keepdims)


@kernel("mean", calls="jnp.mean")
def mean(x: Array, axes: Axes, keepdims: bool) -> Array:
    return jnp.mean(x, _over(x, axes), keepdims=keepdims)


@kernel("prod", calls="jnp.prod")
def prod(x: Array, axis: int | None, keepdims: bool) -> Array:
    return jnp.prod(_terms(x), _along(x, axis), keepdims=keepdims)


@kernel("cumulative_sum", calls="jnp.cumsum")
def cumulative_sum(x: Array, axis: int) -> Array:
    return jnp.cumsum(_terms(x), _along(x, axis)).reshape(x.shape)


@kernel("var", calls="jnp.var")
def var(x: Array, axes: Axes, keepdims: bool, correction: float) -> Array:
    return jnp.var(x, _over(x, axes), keepdims=keepdims, correction=correction)


@kernel("amax", calls="jnp.max")
def amax(x: Array, axes: Axes, keepdims: bool) -> Array:
    return jnp.max(x, _over(x, axes), keepdims=keepdims)


@kernel("amin", calls="jnp.min")
def amin(x: Array, axes: Axes, keepdims: bool) -> Array:
    return jnp.min(x, _over(x, axes), keepdims=keepdims)


@kernel("any", calls="jnp.any")
def any_(x: Array, axes: Axes, keepdims: bool) -> Array:
    return _logical(x, jnp.any(x, _over(x, axes), keepdims=keepdims))


@kernel("all", calls="jnp.all")
def all_(x: Array, axes: Axes, keepdims: bool) -> Array:
    return _logical(x, jnp.all(x, _over(x, axes), keepdims=keepdims))


@kernel("argmax", calls="jnp.argmax")
def argmax(x: Array, axis: int | None, keepdims: bool) -> Array:
    return jnp.argmax(x, _along(x, axis), keepdims=keepdims)


@kernel("argmin", calls="jnp.argmin")
def argmin(x: Array, axis: int | None, keepdims: bool) -> Array:
    return jnp.argmin(x, _along(x, axis), keepdims=keepdims)
