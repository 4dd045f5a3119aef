"""The kernels of `cumsum`, `reduce_max`, `reduce_mean`, `reduce_prod` and `reduce_sum`."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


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
