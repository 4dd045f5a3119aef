"""Selection among three operands."""

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.binary import either


@kernel("where", calls="jnp.where")
def where(condition: Array, x: Array, y: Array | None, y_scalar: float | None) -> Array:
    return jnp.where(condition, x, either(y, y_scalar))


@kernel("clamp", calls="jnp.clip")
def clamp(
    x: Array,
    min: Array | None,
    max: Array | None,
    min_scalar: float | None,
    max_scalar: float | None,
) -> Array:
    return jnp.clip(x, either(min, min_scalar), either(max, max_scalar))
