"""Faults of `lax.ragged_dot`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "grouped_matmul",
    reason="ragged_dot lets a NaN or an infinity in one matrix reach the rows of every group",
    seen=SEEN,
    checks=["output"],
    message="(?i)got +nan",
)
def nonfinite_matrix(weight: Array) -> bool:
    """
    weight = jnp.array([1.0, jnp.inf]).reshape(2, 1, 1)
    lax.ragged_dot(jnp.ones((2, 1)), weight, jnp.array([1, 1], jnp.int32))  # NaN, inf; not 1, inf
    """
    return len(weight) > 1 and not np.isfinite(weight).all()
