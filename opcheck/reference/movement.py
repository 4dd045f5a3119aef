"""Ops that move elements without computing on them, and ops that make a tensor from numbers."""

import math
from collections.abc import Callable

import numpy as np

from opcheck.tensors.ragged import Array


def _at(x: Array, axis: int, place: int | slice) -> tuple[int | slice, ...]:
    return *[slice(None)] * (axis % x.ndim), place


def clone(x: Array) -> Array:
    return x


def copy_(x: Array, src: Array) -> Array:
    return np.broadcast_to(src, x.shape).astype(x.dtype)


def cat(xs: list[Array], axis: int) -> Array:
    return np.concatenate(xs, axis)


def stack(xs: list[Array], axis: int) -> Array:
    return np.stack(xs, axis)


def split_with_sizes(x: Array, split_sizes: list[int], axis: int) -> list[Array]:
    return np.split(x, np.cumsum(split_sizes)[:-1], axis)


def take_slice(x: Array, axis: int, start: int | None, end: int | None, step: int) -> Array:
    return x[_at(x, axis, slice(start, end, step))]


def slice_scatter(
    x: Array, src: Array, axis: int, start: int | None, end: int | None, step: int
) -> Array:
    out = x.copy()
    out[_at(x, axis, slice(start, end, step))] = src
    return out


def select(x: Array, axis: int, index: int) -> Array:
    return x[_at(x, axis, index)]


def select_scatter(x: Array, src: Array, axis: int, index: int) -> Array:
    out = x.copy()
    out[_at(x, axis, index)] = src
    return out


def permute(x: Array, axes: list[int]) -> Array:
    return x.transpose(axes)


def expand(x: Array, size: list[int]) -> Array:
    sizes = [x.shape[n - len(size)] if each == -1 else each for n, each in enumerate(size)]
    return np.broadcast_to(x, sizes)


def repeat(x: Array, repeats: list[int]) -> Array:
    return np.tile(x, repeats)


def flip(x: Array, axes: list[int]) -> Array:
    return np.flip(x, tuple(axes)) if x.ndim else x


def roll(x: Array, shifts: list[int], axes: list[int]) -> Array:
    return np.roll(x, shifts, axes or None)


def view(x: Array, size: list[int]) -> Array:
    return x.reshape(size)


def squeeze(x: Array, axes: list[int] | None) -> Array:
    if axes is None or not x.ndim:
        return x.squeeze()
    return x.squeeze(tuple(axis for axis in axes if x.shape[axis] == 1))


def unsqueeze(x: Array, axis: int) -> Array:
    return np.expand_dims(x, axis)


def diagonal(x: Array, offset: int, axis1: int, axis2: int) -> Array:
    return x.diagonal(offset, axis1, axis2)


def as_strided(x: Array, size: list[int], stride: list[int], storage_offset: int) -> Array:
    steps = (index * step for index, step in zip(np.indices(size), stride, strict=True))
    return x.ravel()[sum(steps, storage_offset)]


def constant_pad_nd(x: Array, pad: list[int], value: float) -> Array:
    for axis, before, after in _amounts(x, pad):
        x = x[_at(x, axis, slice(max(-before, 0), x.shape[axis] + min(after, 0)))]
        widths = [(0, 0)] * x.ndim
        widths[axis] = max(before, 0), max(after, 0)
        x = np.pad(x, widths, constant_values=np.array(value).astype(x.dtype))
    return x


def reflection_pad(x: Array, padding: list[int]) -> Array:
    return _pad_from_itself(x, padding, lambda place, last: last - abs(last - abs(place)))


def replication_pad(x: Array, padding: list[int]) -> Array:
    return _pad_from_itself(x, padding, lambda place, last: np.clip(place, 0, last))


def _amounts(x: Array, pad: list[int]) -> list[tuple[int, int, int]]:
    """Each axis from the last one backwards, with the amounts before and after it."""
    return list(zip(reversed(range(x.ndim)), pad[::2], pad[1::2], strict=False))


def _pad_from_itself(x: Array, padding: list[int], source: Callable[[Array, int], Array]) -> Array:
    """`source` gives the position that is read for each one, from those and the last of x."""
    for axis, before, after in _amounts(x, padding):
        size = x.shape[axis]
        x = x.take(source(np.arange(-before, size + after), size - 1), axis)
    return x


def _above_diagonal(x: Array) -> Array:
    rows, columns = x.shape[-2:]
    return np.arange(columns) - np.arange(rows)[:, None]


def tril(x: Array, diagonal: int) -> Array:
    return np.where(_above_diagonal(x) <= diagonal, x, np.zeros_like(x))


def triu(x: Array, diagonal: int) -> Array:
    return np.where(_above_diagonal(x) >= diagonal, x, np.zeros_like(x))


def full(size: list[int], fill_value: float) -> Array:
    return np.full(size, fill_value)


def arange(start: float, end: float, step: float) -> Array:
    return start + np.arange(math.ceil((end - start) / step)) * step
