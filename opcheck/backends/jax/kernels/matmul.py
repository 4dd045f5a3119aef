"""The matrix product, alone and with something added to it."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require_shape


@kernel("matmul", calls="jnp.matmul")
def matmul(a: Array, b: Array) -> Array:
    return jnp.matmul(a, b)


@kernel("linear", calls="jnp.matmul")
def linear(x: Array, weight: Array, bias: Array | None) -> Array:
    require_shape("bias", bias, len(weight))
    return x @ weight.T if bias is None else x @ weight.T + bias


@kernel("addmm", calls="jnp.matmul")
def addmm(x: Array, mat1: Array, mat2: Array, beta: float, alpha: float) -> Array:
    out = alpha * (mat1 @ mat2)
    return out + beta * jnp.broadcast_to(x, out.shape) if beta else out


@kernel("baddbmm", calls="jnp.matmul")
def baddbmm(x: Array, batch1: Array, batch2: Array, beta: float, alpha: float) -> Array:
    return addmm(x, batch1, batch2, beta, alpha)
