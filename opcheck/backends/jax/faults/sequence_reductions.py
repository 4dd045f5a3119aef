"""Known faults in `sequence_pool`."""

import numpy as np

from opcheck.backends.fault_effects import half_sum
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "sequence_pool",
    checks=["output"],
    reason="segment_sum adds up in the half type itself, so long sums lose terms",
    dtypes=["float16", "bfloat16"],
    kind="documented limit",
    evidence="JAX documents the argument bucket_size as the way to a more stable sum.",
)
def long_segment(x: Ragged[Array], pool: str, dtype: str) -> Effects:
    """
    x = jnp.ones(4096, jnp.bfloat16)
    jax.ops.segment_sum(x, jnp.zeros(4096, int), 1)  # 256
    x.sum()  # 4096
    """
    if pool == "sum":
        count = len(x.lengths[-1])
        rows = np.repeat(np.arange(count), x.lengths[-1])
        yield Wrong("out", values=half_sum(count, rows, x.values, dtype))
