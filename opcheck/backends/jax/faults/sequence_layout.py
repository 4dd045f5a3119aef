"""Known faults in `sequence_expand_as`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, half_sum
from opcheck.backends.jax.faults import known_fault
from opcheck.backends.jax.faults.embedding import HALF_ACCUMULATOR
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged


@known_fault("sequence_expand_as", checks=["grad"], **HALF_ACCUMULATOR)
def row_repeated_often(y: Ragged[Array], cotangents: Tensors, dtype: str) -> Effects:
    """
    total = lambda x: jnp.repeat(x, jnp.array([4096]), total_repeat_length=4096).sum()
    jax.grad(total)(jnp.ones(1, jnp.bfloat16))  # 256, not 4096
    """
    count = len(y.lengths[0])
    rows = np.repeat(np.arange(count), y.lengths[0])
    yield Wrong("grad x", values=half_sum(count, rows, cotangents["out"], dtype))
    yield Workaround(dtype="float64")
