"""Faults of `nn.gelu`."""

import numpy as np

from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "gelu",
    reason="the gradient of gelu by tanh is NaN where 3 * x^2 overflows: from 148 in float16",
    checks=["grad"],
)
def slope_of_the_cube(x: Array, approximate: bool, dtype: str) -> Effects:
    """
    jax.grad(nn.gelu)(jnp.float16(140))  # 1
    jax.grad(nn.gelu)(jnp.float16(150))  # NaN, not 1
    """
    if approximate and (is_large := np.abs(x) > 0.99 * np.sqrt(FLOATS[dtype].largest / 3)).any():
        yield Wrong("grad x", is_large, values=np.nan)
        yield Workaround(x=np.where(is_large, 100 * np.sign(x), x))
