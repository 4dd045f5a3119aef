"""Ops along one axis: reductions, the running sum, top-k and softmax."""

from jax import Array, lax, nn
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


@kernel("reduce_sum")
def reduce_sum(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.sum(x, axis, keepdims=keepdims)


@kernel("reduce_mean")
def reduce_mean(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.mean(x, axis, keepdims=keepdims)


@kernel("reduce_max")
def reduce_max(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.max(x, axis, keepdims=keepdims)


@kernel("reduce_prod")
def reduce_prod(x: Array, axis: int, keepdims: bool) -> Array:
    return jnp.prod(x, axis, keepdims=keepdims)


@kernel("logsumexp")
def logsumexp(x: Array, axis: int, keepdims: bool) -> Array:
    return nn.logsumexp(x, axis, keepdims=keepdims)


@kernel("cumsum")
def cumsum(x: Array, axis: int) -> Array:
    return jnp.cumsum(x, axis)


@kernel("softmax")
def softmax(x: Array, axis: int) -> Array:
    return nn.softmax(x, axis)


@kernel("log_softmax")
def log_softmax(x: Array, axis: int) -> Array:
    return nn.log_softmax(x, axis)


@kernel("topk")
def topk(x: Array, k: int) -> tuple[Array, Array]:
    values, indices = lax.top_k(x, k)
    return values, indices.astype(jnp.int64)
