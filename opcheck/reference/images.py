"""Convolution and pooling over the last one, two or three axes of [..., C, *sizes]."""

import math
from functools import reduce

import numpy as np

from opcheck.reference.windows import Ints, adaptive_taps, gathered, places, scattered, sliding_taps
from opcheck.tensors.ragged import Array


def _biased(out: Array, bias: Array | None, rank: int) -> Array:
    return out if bias is None else out + np.expand_dims(bias, (*range(-rank, 0),))


def conv(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    groups: int,
) -> Array:
    """Each filter times each window of the channels in its group, with zeros outside x."""
    rank, filters, terms = len(stride), len(weight), math.prod(weight.shape[1:])
    taps = sliding_taps(x.shape[-rank:], weight.shape[2:], stride, padding, dilation)
    windows = gathered(x, taps, 0.0)
    batch, sizes = x.shape[: -rank - 1], windows.shape[-rank:]
    by_group = weight.reshape(groups, filters // groups, terms)
    out = by_group @ windows.reshape(*batch, groups, terms, math.prod(sizes))
    return _biased(out.reshape(*batch, filters, *sizes), bias, rank)


def conv_transpose(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: Ints,
    padding: Ints,
    output_padding: Ints,
    dilation: Ints,
    groups: int,
) -> Array:
    """Each element of x, times the filters of its channel, is added to a window of the output."""
    rank, (channels, filters, *kernel) = len(stride), weight.shape
    batch, windows = x.shape[: -rank - 1], x.shape[-rank:]
    taps, sizes = [], []
    for count, width, step, pad, more, gap in zip(
        windows, kernel, stride, padding, output_padding, dilation, strict=True
    ):
        taps.append(step * np.arange(count) - pad + gap * np.arange(width)[:, None])
        sizes.append(step * (count - 1) - 2 * pad + gap * (width - 1) + more + 1)
    by_group = weight.reshape(groups, channels // groups, math.prod(weight.shape[1:]))
    terms = by_group.swapaxes(1, 2) @ x.reshape(*batch, *by_group.shape[:2], math.prod(windows))
    terms = terms.reshape(*batch, groups * filters, math.prod([*kernel, *windows]))
    return _biased(scattered(terms, sizes, taps), bias, rank)


def im2col(x: Array, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints) -> Array:
    """Each window becomes a column, with zeros outside x."""
    windows = gathered(x, sliding_taps(x.shape[-2:], kernel, stride, padding, dilation), 0.0)
    *batch, channels, taps, height, width = windows.shape
    return windows.reshape(*batch, channels * taps, height * width)


def col2im(
    x: Array, output_size: Ints, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints
) -> Array:
    """Each column is added to its window."""
    (*batch, rows, columns), taps = x.shape, math.prod(kernel)
    terms = x.reshape(*batch, rows // taps, taps * columns)
    return scattered(
        terms, output_size, sliding_taps(output_size, kernel, stride, padding, dilation)
    )


def _largest(x: Array, taps: list[Array]) -> Array:
    return gathered(x, taps, -np.inf).max(axis=-len(taps) - 1)


def _with_indices(x: Array, taps: list[Array]) -> tuple[Array, Array]:
    axis, sizes = -len(taps) - 1, x.shape[-len(taps) :]
    flat, windows = places(sizes, taps), gathered(x, taps, -np.inf)
    largest = windows.max(axis=axis)
    # Where all are -inf, the first tap may lie outside, but the least index does not.
    chosen = np.take_along_axis(flat[None, None], np.expand_dims(windows.argmax(axis), axis), axis)
    return largest, np.where(largest == -np.inf, flat.min(axis=0), chosen.squeeze(axis))


def _are_indices(got: Array, x: Array, taps: list[Array]) -> Array:
    """Each names a tap of its window that holds the maximum, unless all its taps miss x."""
    axis, sizes = -len(taps) - 1, x.shape[-len(taps) :]
    flat, windows = places(sizes, taps), gathered(x, taps, -np.inf)
    is_largest = (windows == windows.max(axis=axis, keepdims=True)) | np.isnan(windows)
    is_inside = flat < math.prod(sizes)
    is_named = is_inside & (flat == np.expand_dims(got, axis))
    return (is_named & is_largest).any(axis=axis) | ~is_inside.any(axis=0)


def max_pool(
    x: Array, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool
) -> Array:
    sizes = x.shape[-len(kernel) :]
    return _largest(x, sliding_taps(sizes, kernel, stride, padding, dilation, ceil_mode))


def max_pool_with_indices(
    x: Array, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool
) -> tuple[Array, Array]:
    sizes = x.shape[-len(kernel) :]
    return _with_indices(x, sliding_taps(sizes, kernel, stride, padding, dilation, ceil_mode))


def are_max_pool_indices(
    got: Array, x: Array, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool
) -> Array:
    """Among the tied elements of a window, any index is right."""
    sizes = x.shape[-len(kernel) :]
    taps = sliding_taps(sizes, kernel, stride, padding, dilation, ceil_mode)
    return _are_indices(got, x, taps)


def adaptive_max_pool(x: Array, output_size: Ints) -> tuple[Array, Array]:
    return _with_indices(x, adaptive_taps(x.shape[-len(output_size) :], output_size))


def are_adaptive_max_pool_indices(got: Array, x: Array, output_size: Ints) -> Array:
    """Among the tied elements of a window, any index is right."""
    return _are_indices(got, x, adaptive_taps(x.shape[-len(output_size) :], output_size))


def _sums(x: Array, taps: list[Array]) -> Array:
    return gathered(x, taps, 0.0).sum(axis=-len(taps) - 1)


def _counts(sizes: Ints, taps: list[Array], margins: Ints) -> Array:
    """How many taps of each window lie in x, or in a margin around it."""
    counts = (
        np.count_nonzero((-margin <= along) & (along < size + margin), axis=0)
        for size, along, margin in zip(sizes, taps, margins, strict=True)
    )
    return reduce(np.multiply.outer, counts)


def avg_pool(
    x: Array,
    kernel: Ints,
    stride: Ints,
    padding: Ints,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None = None,
) -> Array:
    """What hangs over the padding under `ceil_mode` is never counted."""
    rank = len(kernel)
    taps = sliding_taps(x.shape[-rank:], kernel, stride, padding, [1] * rank, ceil_mode)
    margins = padding if count_include_pad else [0] * rank
    return _sums(x, taps) / (divisor_override or _counts(x.shape[-rank:], taps, margins))


def adaptive_avg_pool(x: Array, output_size: Ints) -> Array:
    sizes = x.shape[-len(output_size) :]
    taps = adaptive_taps(sizes, output_size)
    return _sums(x, taps) / _counts(sizes, taps, [0] * len(sizes))


# Users' specs name these.
conv2d, max_pool2d, avg_pool2d = conv, max_pool, avg_pool
