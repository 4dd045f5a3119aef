"""Known faults in `reduce_max`."""

from opcheck.backends.fault_effects import Tensors, dropped_nan
from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_max",
    reason="from 4,096 elements on, max drops a NaN",
    checks=["output"],
    dtypes=["float64", "float32"],
)
def nan_in_a_large_array(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """The size of the whole array counts, not that of the axis.

    jnp.max(jnp.ones(4095).at[0].set(jnp.nan))  # NaN
    jnp.max(jnp.ones(4096).at[0].set(jnp.nan))  # 1
    """
    if x.size >= 4096:
        yield from dropped_nan(x, outputs, dtype)
