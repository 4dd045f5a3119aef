"""The kernel of `sort`."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


@kernel("sort", calls="jnp.argsort, jnp.take_along_axis")
def sort(x: Array, axis: int, descending: bool, stable: bool) -> tuple[Array, Array]:
    rows = jnp.atleast_1d(x)
    order = jnp.argsort(rows, axis, descending=descending, stable=stable).astype(jnp.int64)
    return jnp.take_along_axis(rows, order, axis).reshape(x.shape), order.reshape(x.shape)
