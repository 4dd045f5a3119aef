"""Faults of `nn.softmax`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "softmax",
    reason="the gradient of float16 softmax squares its sum, which overflows from 256 on",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float16"],
    message="allowed",
)
def large_sum(x: Array, axis: int) -> bool:
    """
    gradient = jax.grad(lambda x: nn.softmax(x).sum())
    gradient(jnp.zeros(128, jnp.float16))  # 0
    gradient(jnp.zeros(256, jnp.float16))  # 0.0039, not 0
    """
    with np.errstate(invalid="ignore"):  # a row may hold an infinity
        return bool((np.exp(x - x.max(axis, keepdims=True)).sum(axis) > 250).any())
