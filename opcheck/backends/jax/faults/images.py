"""Known faults in `conv2d` and `max_pool2d`."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.jax.faults import known_fault
from opcheck.backends.jax.faults.reductions import nan_in_a_large_array
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "conv2d",
    reason="a float64 depthwise convolution lets a NaN or an infinity reach every channel",
    checks=["output"],
    dtypes=["float64"],
)
def nonfinite_in_one_channel(
    x: Array, weight: Array, stride: list[int], padding: list[int], dilation: list[int], groups: int
) -> Effects:
    """
    x, weight = jnp.array([jnp.inf, 1], jnp.float64).reshape(1, 2, 1, 1), jnp.ones((2, 1, 1, 1))
    lax.conv_general_dilated(x, weight, (1, 1), "VALID", feature_group_count=2)  # inf, NaN; not 1
    """
    if 1 < groups == x.shape[1] and not np.isfinite(x).all():
        sides = [(0, 0), (0, 0), *((pad, pad) for pad in padding)]
        is_odd = np.pad(~np.isfinite(x).all(1, keepdims=True), sides)
        spans = [gap * (taps - 1) + 1 for gap, taps in zip(dilation, weight.shape[2:], strict=True)]
        windows = sliding_window_view(is_odd, spans, (2, 3))
        taps = windows[:, :, :: stride[0], :: stride[1], :: dilation[0], :: dilation[1]]
        yield Wrong("out", taps.any((4, 5)), values=np.nan)


@known_fault(
    "max_pool2d",
    reason="from 4,096 elements on, max pooling drops a NaN if its windows do not overlap",
    checks=["output"],
    dtypes=["float64", "float32"],
)
def nan_in_large_images(
    x: Array, kernel: list[int], stride: list[int], padding: list[int], outputs: Tensors, dtype: str
) -> Effects:
    """
    x = jnp.ones((64, 64)).at[0, 0].set(jnp.nan)
    lax.reduce_window(x, -jnp.inf, lax.max, (2, 2), (1, 1), "VALID")  # NaN first
    lax.reduce_window(x, -jnp.inf, lax.max, (2, 2), (2, 2), "VALID")  # 1 first
    """
    axes = zip(x.shape[2:], kernel, stride, padding, strict=True)
    if all(step >= taps or size + 2 * pad < taps + step for size, taps, step, pad in axes):
        yield from nan_in_a_large_array(x, outputs, dtype)
