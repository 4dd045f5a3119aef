"""Comparisons of two operands."""

from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.binary import binary

_NAMES = {
    "eq": "equal",
    "ne": "not_equal",
    "lt": "less",
    "le": "less_equal",
    "gt": "greater",
    "ge": "greater_equal",
}
for op, name in _NAMES.items():
    kernel(op, calls=f"jnp.{name}")(binary(getattr(jnp, name)))
