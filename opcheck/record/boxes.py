"""Describes the marked elements of an array as a few boxes, for a case's `set`."""

from typing import Any

import numpy as np

from opcheck.tensors.ragged import Array

_MOST = 32
_GOLDEN = 0.618033988749895  # its multiples spread evenly over [0, 1)


def boxes_within(marked: Array) -> tuple[list[Any], float]:
    """Places as `at` takes them, and the share of the marked elements that they hold.

    No box holds an unmarked element, so a row that a mask leaves partly visible stays so.
    """
    for axis in range(marked.ndim):
        first = marked.take([0], axis)
        marked = first if (marked == first).all() else marked
    if marked.all():
        return ["all"], 1.0
    left, places = marked.copy(), []
    for turn in range(_MOST):
        if not (candidates := np.flatnonzero(left)).size:
            break
        start = candidates[int(turn * _GOLDEN % 1 * candidates.size)]
        box = _grown(marked, np.unravel_index(start, marked.shape))
        left[tuple(box)] = False
        places.append([_written(part, n) for part, n in zip(box, marked.shape, strict=True)])
    return places, 1 - int(left.sum()) / max(int(marked.sum()), 1)


def _grown(marked: Array, start: tuple[Any, ...]) -> list[slice]:
    box = [slice(int(index), int(index) + 1) for index in start]
    for axis in reversed(range(marked.ndim)):
        others = tuple(each for each in range(marked.ndim) if each != axis)
        gaps = np.flatnonzero(~marked[(*box[:axis], slice(None), *box[axis + 1 :])].all(others))
        ends = [-1, *gaps.tolist(), marked.shape[axis]]
        after = int(np.searchsorted(ends, start[axis]))
        box[axis] = slice(ends[after - 1] + 1, ends[after])
    return box


def _written(part: slice, size: int) -> Any:
    length = part.stop - part.start
    return None if length == size else part.start if length == 1 else [part.start, part.stop]
