"""Windows over the last axes of a tensor, for convolutions and pools of any number of axes.

Along one axis, the *taps* are an array [kernel, windows] that says where each tap of each window
lies. A tap may lie outside the tensor.
"""

import math
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from opcheck.tensors.ragged import Array

Ints = Sequence[int]


def _sliding(
    size: int, kernel: int, stride: int, padding: int, dilation: int, ceil_mode: bool
) -> Array:
    room = size + 2 * padding - dilation * (kernel - 1)
    starts = np.arange(0, room + stride - 1 if ceil_mode else room, stride) - padding
    if ceil_mode:  # a window may hang over the end, but not start there
        starts = starts[starts < size]
    return starts + dilation * np.arange(kernel)[:, None]


def sliding_taps(
    sizes: Ints, kernel: Ints, stride: Ints, padding: Ints, dilation: Ints, ceil_mode: bool = False
) -> list[Array]:
    """Tap k of window i lies at i * stride - padding + k * dilation."""
    return list(map(_sliding, sizes, kernel, stride, padding, dilation, repeat(ceil_mode)))


def _adaptive(size: int, windows: int) -> Array:
    ends = np.arange(windows + 1) * size
    starts, stops = ends[:-1] // windows, -(-ends[1:] // windows)
    taps = starts + np.arange((stops - starts).max(initial=1))[:, None]
    return np.where(taps < stops, taps, size)


def adaptive_taps(sizes: Ints, output_size: Ints) -> list[Array]:
    """Window i of n goes from floor(i * size / n) up to ceil((i + 1) * size / n)."""
    return list(map(_adaptive, sizes, output_size))


def places(sizes: Ints, taps: list[Array]) -> Array:
    """The taps of all axes as flat indices: [taps, *windows]. All outside are prod(sizes)."""
    outside, flat = math.prod(sizes), np.zeros(1, int)
    for size, along in zip(sizes, taps, strict=True):
        inside = np.where((along >= 0) & (along < size), along, outside)
        paired = flat[:, None, ..., None] * size + np.expand_dims(inside, (*range(1, flat.ndim),))
        flat = paired.reshape(len(flat) * len(along), *paired.shape[2:])
    return np.minimum(flat, outside)


def gathered(x: Array, taps: list[Array], outside: float) -> Array:
    """What each tap of each window reads: [..., *sizes] becomes [..., taps, *windows]."""
    leading, sizes = x.shape[: -len(taps)], x.shape[-len(taps) :]
    framed = [x.reshape(*leading, math.prod(sizes)), np.full((*leading, 1), outside)]
    return np.concatenate(framed, axis=-1).take(places(sizes, taps), axis=-1)


def scattered(terms: Array, sizes: Ints, taps: list[Array]) -> Array:
    """Adds each term where its tap lies: [..., taps * windows] becomes [..., *sizes]."""
    leading, count = terms.shape[:-1], math.prod(sizes)
    total = np.zeros((*leading, count + 1))
    starts = np.arange(0, total.size, count + 1)[:, None]
    np.add.at(total.ravel(), (starts + places(sizes, taps).ravel()).ravel(), terms.ravel())
    return total[..., :count].reshape(*leading, *sizes)
