"""The kernel of `matmul`."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


@kernel("matmul", calls="jnp.matmul")
def matmul(a: Array, b: Array) -> Array:
    return jnp.matmul(a, b)
