"""The kernel of `isin`."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


@kernel("isin", calls="jnp.isin")
def isin(x: Array, test_elements: Array, invert: bool) -> Array:
    return jnp.isin(x, test_elements, invert=invert)
