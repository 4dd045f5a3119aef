"""Known faults in `sequence_expand_as`."""

from opcheck.backends.fault_conditions import SHORT_SUM
from opcheck.backends.jax.faults import known_fault
from opcheck.backends.jax.faults.sequence_reductions import HALF_ACCUMULATOR
from opcheck.tensors.ragged import Array, Ragged


@known_fault("sequence_expand_as", checks=["grad"], **HALF_ACCUMULATOR)
def row_repeated_often(y: Ragged[Array]) -> bool:
    """
    total = lambda x: jnp.repeat(x, jnp.array([4096]), total_repeat_length=4096).sum()
    jax.grad(total)(jnp.ones(1, jnp.bfloat16))  # 256, not 4096
    """
    return bool((y.lengths[0] > SHORT_SUM).any())
