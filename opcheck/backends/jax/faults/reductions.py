"""Known faults in `reduce_max`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_max",
    reason="from 4,096 elements on, max drops a NaN",
    seen=SEEN,
    checks=["output"],
    dtypes=["float64", "float32"],
    message="(?i)want +nan",
)
def nan_in_a_large_array(x: Array) -> bool:
    """The size of the whole array counts, not that of the axis.

    jnp.max(jnp.ones(4095).at[0].set(jnp.nan))  # NaN
    jnp.max(jnp.ones(4096).at[0].set(jnp.nan))  # 1
    """
    return x.size >= 4096 and bool(np.isnan(x).any())
