"""Faults of the scatter that is `segment_sum`, and the backward pass of `take` and `repeat`."""

from typing import Any

from opcheck.backends.fault_conditions import SHORT_SUM, repeats_often
from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged

_HALF_ACCUMULATOR: dict[str, Any] = {
    "reason": "a scatter adds up in the half type itself, so long sums lose terms",
    "seen": SEEN,
    "dtypes": ["float16", "bfloat16"],
    "message": "allowed",
}


@known_fault("sequence_pool", checks=["output"], **_HALF_ACCUMULATOR)
def long_segment(x: Ragged[Array], pool: str) -> bool:
    """
    x = jnp.ones(4096, jnp.bfloat16)
    jax.ops.segment_sum(x, jnp.zeros(4096, int), 1)  # 256
    x.sum()  # 4096
    """
    return pool == "sum" and bool((x.lengths[-1] > SHORT_SUM).any())


@known_fault("embedding", checks=["grad"], **_HALF_ACCUMULATOR)
def row_taken_often(indices: Array) -> bool:
    """
    total = lambda weight: jnp.take(weight, jnp.zeros(4096, int), axis=0).sum()
    jax.grad(total)(jnp.ones(1, jnp.bfloat16))  # 256, not 4096
    """
    return repeats_often(indices)


@known_fault("sequence_expand_as", checks=["grad"], **_HALF_ACCUMULATOR)
def row_repeated_often(y: Ragged[Array]) -> bool:
    """
    total = lambda x: jnp.repeat(x, jnp.array([4096]), total_repeat_length=4096).sum()
    jax.grad(total)(jnp.ones(1, jnp.bfloat16))  # 256, not 4096
    """
    return bool((y.lengths[0] > SHORT_SUM).any())
