"""Faults of `lax.ragged_dot`."""

import numpy as np

from opcheck.backends.jax.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "grouped_matmul",
    reason="ragged_dot lets a NaN or an infinity in one matrix reach the rows of every group",
    checks=["output"],
)
def nonfinite_matrix(x: Ragged[Array], weight: Array) -> Effects:
    """
    weight = jnp.array([1.0, jnp.inf]).reshape(2, 1, 1)
    lax.ragged_dot(jnp.ones((2, 1)), weight, jnp.array([1, 1], jnp.int32))  # NaN, inf; not 1, inf
    """
    is_odd = ~np.isfinite(weight).all(1)  # by matrix and column
    if len(weight) > 1 and is_odd.any():
        yield Wrong("out", np.repeat(is_odd.any(0) & ~is_odd, x.lengths[0], 0), values=np.nan)
        yield Workaround(weight=np.where(np.isfinite(weight), weight, 0))
