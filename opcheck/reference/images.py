"""Convolution and pooling over the last two axes of [B, C, H, W]."""

from collections.abc import Sequence

import numpy as np

from opcheck.tensors.ragged import Array


def _taps(
    size: int, kernel: int, stride: int, padding: int, dilation: int, ceil_mode: bool = False
) -> Array:
    """Along one axis, where tap k of window o lies: [kernel, windows]. It may be outside."""
    room = size + 2 * padding - dilation * (kernel - 1)
    starts = np.arange(0, room + stride - 1 if ceil_mode else room, stride) - padding
    if ceil_mode:  # a window may hang over the end, but not start there
        starts = starts[starts < size]
    return starts + dilation * np.arange(kernel)[:, None]


def _windows(
    x: Array,
    outside: float,
    kernel: Sequence[int],
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int] = (1, 1),
    ceil_mode: bool = False,
) -> Array:
    """What each tap of each window reads: [B, C, KH, KW, OH, OW]."""
    batch, channels, height, width = x.shape
    rows = _taps(height, kernel[0], stride[0], padding[0], dilation[0], ceil_mode)
    columns = _taps(width, kernel[1], stride[1], padding[1], dilation[1], ceil_mode)
    framed = np.full((batch, channels, height + 1, width + 1), outside)
    framed[:, :, :height, :width] = x
    # Index -1 is the frame as well, so it stands for what lies on either side.
    rows, columns = rows.clip(-1, height), columns.clip(-1, width)
    return framed[:, :, rows[:, None, :, None], columns[None, :, None, :]]


def conv2d(
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    groups: int,
) -> Array:
    """Each filter times each window of the channels in its group, with zeros outside x."""
    windows = _windows(x, 0.0, weight.shape[2:], stride, padding, dilation)
    filters, (height, width) = len(weight), windows.shape[4:]
    terms = np.prod(weight.shape[1:])
    by_group = weight.reshape(groups, filters // groups, terms)
    out = by_group @ windows.reshape(len(x), groups, terms, height * width)
    out = out.reshape(len(x), filters, height, width)
    return out if bias is None else out + bias[:, None, None]


def max_pool2d(
    x: Array,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    ceil_mode: bool,
) -> Array:
    return _windows(x, -np.inf, kernel, stride, padding, dilation, ceil_mode).max(axis=(2, 3))


def avg_pool2d(
    x: Array,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    ceil_mode: bool,
    count_include_pad: bool,
) -> Array:
    """What hangs over the padding under `ceil_mode` is never counted."""

    def counts(size: int, taps: int, step: int, pad: int) -> Array:
        places = _taps(size, taps, step, pad, 1, ceil_mode)
        margin = pad if count_include_pad else 0
        return np.count_nonzero((-margin <= places) & (places < size + margin), axis=0)

    total = _windows(x, 0.0, kernel, stride, padding, ceil_mode=ceil_mode).sum(axis=(2, 3))
    return total / np.outer(*map(counts, x.shape[2:], kernel, stride, padding))
