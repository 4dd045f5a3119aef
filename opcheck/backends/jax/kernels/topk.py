"""The kernel of `topk`."""

from jax import Array, lax
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


@kernel("topk", calls="lax.top_k")
def topk(x: Array, k: int) -> tuple[Array, Array]:
    values, indices = lax.top_k(x, k)
    return values, indices.astype(jnp.int64)
