"""Convolution and pooling, by `lax.conv_general_dilated` and `lax.reduce_window`."""

from collections.abc import Sequence
from typing import Any

from jax import Array, lax
from jax import numpy as jnp

from opcheck import Unsupported
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require_shape, widened

Ints = Sequence[int]


def _filled(out: Array) -> Array:
    if 0 in out.shape[2:]:
        raise Unsupported("a window larger than the image is valid in JAX: the result is empty")
    return out


def _biased(out: Array, bias: Array | None) -> Array:
    require_shape("bias", bias, out.shape[1])
    return _filled(out if bias is None else out + bias.reshape(-1, *[1] * (out.ndim - 2)))


def conv(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    groups: int,
) -> Array:
    sides = [(each, each) for each in padding]
    out = lax.conv_general_dilated(
        x, weight, stride, sides, rhs_dilation=dilation, feature_group_count=groups
    )
    return _biased(out, bias)


def _sides(
    x: Array, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool
) -> list[tuple[int, int]]:
    """The padding before and after each axis. JAX has no ceil_mode, so that becomes padding."""
    sides = [(0, 0), (0, 0)]
    for size, taps, step, pad, gap in zip(
        x.shape[2:], kernel, stride, padding, dilation, strict=True
    ):
        if 2 * pad > taps:
            raise Unsupported("padding of more than half a window is valid in JAX")
        span = gap * (taps - 1) + 1
        last_start = min(size + 2 * pad - span + step - 1, size + pad - 1) // step * step
        sides.append((pad, max(pad, last_start + span - size - pad) if ceil_mode else pad))
    return sides


def max_pool(
    x: Array, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool
) -> Array:
    sides = _sides(x, kernel, stride, padding, dilation, ceil_mode)
    window, steps, gaps = ((1, 1, *each) for each in (kernel, stride, dilation))
    return _filled(lax.reduce_window(x, -jnp.inf, lax.max, window, steps, sides, None, gaps))


def avg_pool(
    x: Array,
    kernel: Ints,
    stride: Ints,
    padding: Ints,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None = None,
) -> Array:
    def sums(image: Array, sides: Any) -> Array:
        return lax.reduce_window(image, 0.0, lax.add, (1, 1, *kernel), (1, 1, *stride), sides)

    sides = _sides(x, kernel, stride, padding, [1] * len(kernel), ceil_mode)
    total = _filled(sums(widened(x), sides))
    if divisor_override:
        return (total / divisor_override).astype(x.dtype)
    counted = jnp.ones((1, 1, *x.shape[2:]), total.dtype)
    if count_include_pad:
        counted = jnp.pad(counted, [(pad, pad) for pad, _ in sides], constant_values=1)
        sides = [(0, after - pad) for pad, after in sides]
    return (total / sums(counted, sides)).astype(x.dtype)


for _rank in (1, 2, 3):
    kernel(f"conv{_rank}d", calls="lax.conv_general_dilated")(conv)
    kernel(f"max_pool{_rank}d", calls="lax.reduce_window")(max_pool)
    kernel(f"avg_pool{_rank}d", calls="lax.reduce_window")(avg_pool)
