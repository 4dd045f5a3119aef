"""A tensor whose rows are split into consecutive sequences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
A = TypeVar("A")


@dataclass(frozen=True, eq=False, init=False)
class Ragged(Generic[A]):
    """`values` with one int64 array of `offsets` per level, outermost first.

    Each level indexes the next and the last indexes rows, like `cu_seqlens` or `indptr`.
    """

    values: A
    offsets: tuple[A, ...]

    def __init__(self, values: A, offsets: Iterable[A]) -> None:
        object.__setattr__(self, "values", values)
        object.__setattr__(self, "offsets", tuple(offsets))

    @property
    def lengths(self) -> tuple[A, ...]:
        """The length of every sequence, per level."""
        levels: tuple[Any, ...] = self.offsets
        return tuple(level[1:] - level[:-1] for level in levels)

    def sequences(self) -> list[A]:
        """The rows of each sequence of the last level, as views."""
        values: Any = self.values
        bounds: Any = self.offsets[-1]
        return [values[start:stop] for start, stop in pairwise(bounds.tolist())]


Tensor: TypeAlias = Array | Ragged[Array]


def offsets_from(lengths: Sequence[int] | Array) -> Array:
    """One level of offsets: [2, 3] gives [0, 2, 5]."""
    offsets = np.zeros(len(lengths) + 1, dtype=np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def values_of(tensor: A | Ragged[A]) -> A:
    return tensor.values if isinstance(tensor, Ragged) else tensor


def offsets_of(tensor: A | Ragged[A]) -> tuple[A, ...]:
    """The levels of offsets; a dense tensor has none."""
    return tensor.offsets if isinstance(tensor, Ragged) else ()


def with_values(tensor: A | Ragged[A], values: A) -> A | Ragged[A]:
    """`values` under the LoD of `tensor`, if it has one."""
    return Ragged(values, tensor.offsets) if isinstance(tensor, Ragged) else values


def map_values(function: Callable[[A], A], tensor: A | Ragged[A]) -> A | Ragged[A]:
    return with_values(tensor, function(values_of(tensor)))
