"""Known faults in `sequence_pool`."""

from typing import Any

from opcheck.backends.fault_conditions import SHORT_SUM
from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged

HALF_ACCUMULATOR: dict[str, Any] = {
    "reason": "a scatter adds up in the half type itself, so long sums lose terms",
    "seen": SEEN,
    "dtypes": ["float16", "bfloat16"],
    "message": "allowed",
}


@known_fault("sequence_pool", checks=["output"], **HALF_ACCUMULATOR)
def long_segment(x: Ragged[Array], pool: str) -> bool:
    """
    x = jnp.ones(4096, jnp.bfloat16)
    jax.ops.segment_sum(x, jnp.zeros(4096, int), 1)  # 256
    x.sum()  # 4096
    """
    return pool == "sum" and bool((x.lengths[-1] > SHORT_SUM).any())
