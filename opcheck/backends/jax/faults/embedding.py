"""Known faults in `embedding`."""

from typing import Any

from opcheck.backends.fault_effects import Tensors, half_embedding_gradient
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array

HALF_ACCUMULATOR: dict[str, Any] = {
    "reason": "a scatter adds up in the half type itself, so long sums lose terms",
    "dtypes": ["float16", "bfloat16"],
}


@known_fault("embedding", checks=["grad"], **HALF_ACCUMULATOR)
def row_taken_often(weight: Array, indices: Array, cotangents: Tensors, dtype: str) -> Effects:
    """
    total = lambda weight: jnp.take(weight, jnp.zeros(4096, int), axis=0).sum()
    jax.grad(total)(jnp.ones(1, jnp.bfloat16))  # 256, not 4096
    """
    yield from half_embedding_gradient(weight, indices, cotangents, dtype)
