"""Faults of `nn.gelu`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "gelu",
    reason="the gradient of gelu by tanh is NaN where 3 * x^2 overflows: from 148 in float16",
    seen=SEEN,
    checks=["grad"],
    message="(?i)got +nan",
)
def slope_of_the_cube(x: Array, approximate: bool, dtype: str) -> bool:
    """
    jax.grad(nn.gelu)(jnp.float16(140))  # 1
    jax.grad(nn.gelu)(jnp.float16(150))  # NaN, not 1
    """
    return approximate and bool((np.abs(x) > 0.99 * np.sqrt(FLOATS[dtype].largest / 3)).any())
