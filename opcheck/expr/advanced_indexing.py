"""The shape of `x[i, :, mask]`, for a list of index tensors and the axis at which each stands."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from opcheck.expr.shape_functions import Shape, broadcast
from opcheck.tensors.ragged import Array


class _Input(Protocol):
    @property
    def dtype(self) -> str: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def values(self) -> Array: ...


def _spans(indices: Sequence[_Input], axes: Shape | None) -> list[range]:
    """The axes that each index takes: one, or as many as a mask has."""
    starts = range(len(indices)) if axes is None else axes
    return [
        range(start, start + (len(each.shape) if each.dtype == "bool" else 1))
        for start, each in zip(starts, indices, strict=True)
    ]


def _picks(indices: Sequence[_Input]) -> list[Shape]:
    return [
        (int(np.count_nonzero(each.values)),) if each.dtype == "bool" else each.shape
        for each in indices
    ]


def indexed(x: _Input, indices: Sequence[_Input], axes: Shape | None = None) -> Shape:
    taken = [axis for span in _spans(indices, axes) for axis in span]
    rest = [size for axis, size in enumerate(x.shape) if axis not in taken]
    place = taken[0] if taken and taken[-1] - taken[0] < len(taken) else 0
    return (*rest[:place], *broadcast(*_picks(indices)), *rest[place:])


def valid_indices(x: _Input, indices: Sequence[_Input], axes: Shape | None = None) -> bool:
    """Whether they stand on rising axes, fit their sizes, and broadcast together."""
    if not indices or (axes is not None and len(axes) != len(indices)):
        return False
    end = 0
    for span, each in zip(_spans(indices, axes), indices, strict=True):
        if not end <= span.start < span.stop <= len(x.shape):
            return False
        end, sizes = span.stop, x.shape[span.start : span.stop]
        if each.dtype == "bool":
            if each.shape != sizes:
                return False
        elif not np.all((-sizes[0] <= each.values) & (each.values < sizes[0])):
            return False
    try:
        broadcast(*_picks(indices))
    except ValueError:
        return False
    return True
