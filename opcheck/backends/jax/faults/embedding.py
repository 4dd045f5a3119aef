"""Known faults in `embedding`."""

from opcheck.backends.fault_effects import Tensors, half_embedding_gradient
from opcheck.backends.jax.faults import known_fault
from opcheck.backends.jax.faults.sequence_reductions import HALF_ACCUMULATOR
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array


@known_fault("embedding", checks=["grad"], **HALF_ACCUMULATOR)
def row_taken_often(weight: Array, indices: Array, cotangents: Tensors, dtype: str) -> Effects:
    """
    total = lambda weight: jnp.take(weight, jnp.zeros(4096, int), axis=0).sum()
    jax.grad(total)(jnp.ones(1, jnp.bfloat16))  # 256, not 4096
    """
    yield from half_embedding_gradient(weight, indices, cotangents, dtype)
