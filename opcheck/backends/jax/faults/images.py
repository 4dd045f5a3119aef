"""Known faults in `conv2d` and `max_pool2d`."""

import numpy as np

from opcheck.backends.jax.faults import SEEN, known_fault
from opcheck.backends.jax.faults.reductions import nan_in_a_large_array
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
