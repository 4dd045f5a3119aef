"""Faults of `lax.conv_general_dilated`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "conv2d",
    reason="a float64 depthwise convolution lets a NaN or an infinity reach every channel",
    seen=SEEN,
    checks=["output"],
    dtypes=["float64"],
    message="(?i)got +nan",
)
def nonfinite_in_one_channel(x: Array, groups: int) -> bool:
    """
    x, weight = jnp.array([jnp.inf, 1], jnp.float64).reshape(1, 2, 1, 1), jnp.ones((2, 1, 1, 1))
    lax.conv_general_dilated(x, weight, (1, 1), "VALID", feature_group_count=2)  # inf, NaN; not 1
    """
    return 1 < groups == x.shape[1] and not np.isfinite(x).all()
