"""Reading an image between its elements: upsampling, and sampling on a grid."""

from collections.abc import Sequence

import numpy as np

from opcheck.tensors.ragged import Array

_CUBIC = -0.75  # the slope of the cubic filter at a distance of 1


def _axes(
    output_size: Sequence[int], scales: dict[str, float | None]
) -> list[tuple[int, int, float | None]]:
    """For each axis that is resized: its number from the end, its new size and its scale."""
    rank = len(output_size)
    factors = [scales.get(name) for name in ("scales_d", "scales_h", "scales_w")[-rank:]]
    return list(zip(range(-rank, 0), output_size, factors, strict=True))


def upsample_nearest(x: Array, output_size: Sequence[int], **scales: float | None) -> Array:
    """Element i is element floor(i * step) of x, with that product taken in float32."""
    for axis, count, scale in _axes(output_size, scales):
        step = np.float32(1 / scale if scale else x.shape[axis] / count)
        sources = np.arange(count, dtype=np.float32) * step
        x = x.take(sources.astype(int), axis, mode="clip")
    return x


def upsample_linear(
    x: Array, output_size: Sequence[int], align_corners: bool, **scales: float | None
) -> Array:
    """Along each axis in turn, a weighted mean of the two elements beside a position in x."""
    for axis, count, scale in _axes(output_size, scales):
        size = x.shape[axis]
        if align_corners:
            sources = np.linspace(0, size - 1, count)
        else:
            sources = (np.arange(count) + 0.5) / (scale or count / size) - 0.5
        share, before = np.modf(np.maximum(sources, 0))
        first, second = (x.take(before.astype(int) + k, axis, mode="clip") for k in (0, 1))
        share = np.expand_dims(share, (*range(axis + 1, 0),))
        x = (1 - share) * first + share * second
    return x


def _padded(at: Array, size: int, padding_mode: str, align_corners: bool) -> Array:
    """Where a position outside x is read instead."""
    if padding_mode == "zeros":
        return at
    if padding_mode == "reflection":
        edge = 0 if align_corners else 0.5
        span = max(size - 1 + 2 * edge, 1)
        at = span - np.abs((at + edge) % (2 * span) - span) - edge
    return np.clip(at, 0, size - 1)


def _cubic(distance: Array) -> Array:
    near = ((_CUBIC + 2) * distance - (_CUBIC + 3)) * distance**2 + 1
    return np.where(distance < 1, near, _CUBIC * (distance - 1) * (distance - 2) ** 2)


def _taps(
    grid: Array, size: int, mode: str, padding_mode: str, align_corners: bool
) -> tuple[Array, Array]:
    """Along one axis, the elements that each point reads, and their weights: [taps, *points]."""
    at = (grid + 1) / 2 * (size - 1) if align_corners else ((grid + 1) * size - 1) / 2
    if mode == "bicubic":  # it pads each tap, where the others pad the point
        taps = np.add.outer(np.arange(-1, 3), np.floor(at))
        return np.rint(_padded(taps, size, padding_mode, align_corners)), _cubic(np.abs(taps - at))
    at = _padded(at, size, padding_mode, align_corners)
    if mode == "nearest":
        return np.rint(at)[None], np.ones((1, *at.shape))
    taps = np.add.outer(np.arange(2), np.floor(at))
    return taps, 1 - np.abs(taps - at)


def grid_sampler_2d(
    x: Array, grid: Array, interpolation_mode: str, padding_mode: str, align_corners: bool
) -> Array:
    """x is read at each point of the grid, which holds a column and a row between -1 and 1."""
    batch, _, height, width = x.shape
    options = interpolation_mode, padding_mode, align_corners
    columns, across = _taps(grid[..., 0], width, *options)
    rows, down = _taps(grid[..., 1], height, *options)
    # Index -1 is the frame as well, so it stands for what lies on either side.
    framed = np.pad(np.moveaxis(x, 1, -1), [(0, 0), (0, 1), (0, 1), (0, 0)])
    rows, columns = rows.clip(-1, height).astype(int), columns.clip(-1, width).astype(int)
    read = framed[np.arange(batch)[:, None, None], rows[:, None], columns]
    return np.moveaxis((read * (down[:, None] * across)[..., None]).sum(axis=(0, 1)), -1, 1)
