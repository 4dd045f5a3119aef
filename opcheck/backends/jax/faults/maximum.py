"""Faults of `jnp.max`, and of `lax.reduce_window` with `lax.max`."""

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


@known_fault(
    "max_pool2d",
    reason="from 4,096 elements on, max pooling drops a NaN if its windows do not overlap",
    seen=SEEN,
    checks=["output"],
    dtypes=["float64", "float32"],
    message="(?i)want +nan",
)
def nan_in_large_images(x: Array, kernel: list[int], stride: list[int], padding: list[int]) -> bool:
    """
    x = jnp.ones((64, 64)).at[0, 0].set(jnp.nan)
    lax.reduce_window(x, -jnp.inf, lax.max, (2, 2), (1, 1), "VALID")  # NaN first
    lax.reduce_window(x, -jnp.inf, lax.max, (2, 2), (2, 2), "VALID")  # 1 first
    """
    axes = zip(x.shape[2:], kernel, stride, padding, strict=True)
    apart = all(step >= taps or size + 2 * pad < taps + step for size, taps, step, pad in axes)
    return apart and nan_in_a_large_array(x)
