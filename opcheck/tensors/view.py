"""Where the elements of a tensor lie in the memory that it is a view of."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from opcheck.tensors.ragged import Array


def packed_strides(
    shape: Sequence[int], order: Sequence[int] | None = None, step: int = 1, pad: int = 0
) -> list[int]:
    """`order` lists the axes from the slowest to the fastest. `pad` follows each fastest run."""
    strides = [0] * len(shape)
    for axis in reversed(range(len(shape)) if order is None else order):
        strides[axis] = step
        step, pad = step * (shape[axis] or 1) + pad, 0
    return strides


@dataclass(frozen=True)
class View:
    """Strides and offset count elements."""

    strides: tuple[int, ...]
    offset: int = 0

    def span(self, shape: Sequence[int]) -> int:
        """From the start of the memory to just past the last element."""
        steps = zip(shape, self.strides, strict=True)
        return self.offset + (1 + sum((n - 1) * s for n, s in steps) if all(shape) else 0)

    def may_overlap(self, shape: Sequence[int]) -> bool:
        """False only if no two elements share their memory."""
        reach = 0
        for stride, size in sorted(zip(self.strides, shape, strict=True)) if all(shape) else ():
            if size > 1 and stride <= reach:
                return True
            reach += (size - 1) * stride
        return False

    def shared(self, shape: Sequence[int]) -> Array:
        """For each element, the flat index of the first element that lies in the same place."""
        axes = zip(np.indices(shape, sparse=True), self.strides, strict=True)
        places = np.ravel(sum(index * stride for index, stride in axes))
        _, firsts, inverse = np.unique(places, return_index=True, return_inverse=True)
        return np.asarray(firsts[inverse].reshape(shape))
