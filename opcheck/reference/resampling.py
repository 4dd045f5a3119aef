"""Reading an image between its elements: upsampling, and sampling on a grid."""

from collections.abc import Sequence
from typing import Any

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


def _nearest(size: int, count: int, scale: float | None) -> Array:
    steps = np.arange(count)
    return np.floor(steps / scale).astype(int) if scale else steps * size // count


def upsample_nearest(x: Array, output_size: Sequence[int], **scales: float | None) -> Array:
    """Along each axis in turn, element i is element floor(i / scale) of x."""
    for axis, count, scale in _axes(output_size, scales):
        x = x.take(_nearest(x.shape[axis], count, scale), axis, mode="clip")
    return x


def _unsure_sources(x: Array, output_size: Sequence[int], scales: dict[str, Any]) -> Array:
    """The outputs for which kernels pick different elements, as they round the scale."""
    unsure = np.zeros((), bool)
    for axis, count, scale in _axes(output_size, scales):
        size = x.shape[axis]
        step = 1 / scale if scale else size / count
        steps = np.arange(count, dtype=float)
        picks = [
            np.floor(apply(steps, factor, dtype=dtype))
            for dtype in ("float64", "float32")
            for apply, factor in ((np.multiply, step), (np.divide, 1 / step))
        ]
        if count in (size, 2 * size):  # torch then goes by the sizes in some of its kernels
            picks.append(_nearest(size, count, None))
        unsure = unsure[..., None] | np.any(np.array(picks) != _nearest(size, count, scale), axis=0)
    return unsure


def _unless(unsure: Array, got: Array, want: Array) -> Any:
    is_same = (got == want) | (np.isnan(got) & np.isnan(want))
    return is_same | unsure if unsure.any() else NotImplemented


def are_nearest(
    got: Array, want: Array, x: Array, output_size: Sequence[int], **others: Any
) -> Any:
    return _unless(_unsure_sources(x, output_size, others), got, want)


def nearest_gradient_scale(x: Array, output_size: Sequence[int], **scales: float | None) -> Array:
    return np.where(_unsure_sources(x, output_size, scales), np.nan, 1.0)


def upsample_linear(
    x: Array, output_size: Sequence[int], align_corners: bool, **scales: float | None
) -> Array:
    """Along each axis in turn, a weighted mean of the two elements beside a position in x."""
    for axis, count, scale in _axes(output_size, scales):
        size = x.shape[axis]
        if align_corners or count == size:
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


def _position(grid: Array, size: int | Array, align_corners: bool) -> Array:
    return (grid + 1) / 2 * (size - 1) if align_corners else ((grid + 1) * size - 1) / 2


def _taps(
    grid: Array, size: int, mode: str, padding_mode: str, align_corners: bool
) -> tuple[Array, Array]:
    """Along one axis, the elements that each point reads, and their weights: [taps, *points]."""
    at = _position(grid, size, align_corners)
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


def _unsure_points(x: Array, grid: Array, interpolation_mode: str, align_corners: bool) -> Array:
    """The points that float32 may take to the other side of a tie: [B, 1, OH, OW]."""
    sizes = np.array(x.shape[:1:-1])
    at = _position(grid, sizes, align_corners)
    from_tie = np.abs(at % 1 - 0.5)
    is_near = (from_tie > 0) & (from_tie < 2.0**-22 * (np.abs(at) + sizes))
    return is_near.any(axis=-1)[:, None] & (interpolation_mode == "nearest")


def are_sampled(
    got: Array, want: Array, x: Array, grid: Array, interpolation_mode: str, align_corners: bool
) -> Any:
    return _unless(_unsure_points(x, grid, interpolation_mode, align_corners), got, want)


def sampled_gradient_scale(
    x: Array, grid: Array, interpolation_mode: str, align_corners: bool
) -> Array:
    return np.where(_unsure_points(x, grid, interpolation_mode, align_corners), np.nan, 1.0)
