"""Taking tensors apart into sequences, and putting them together again."""

from collections.abc import Callable, Sequence

import numpy as np

from opcheck.tensors.ragged import Array, Ragged, Tensor, offsets_from


def join(sequences: Sequence[Array], like: Array) -> Array:
    """All their rows. `like` has the shape of a row, for when there are none."""
    return np.concatenate([like[:0], *sequences])


def pack(sequences: Sequence[Array], like: Array) -> Ragged[Array]:
    return Ragged(join(sequences, like), [offsets_from([len(rows) for rows in sequences])])


def map_sequences(function: Callable[[Array], Array], x: Tensor) -> Tensor:
    """Applies a function that keeps the shape. Each batch entry of a dense `x` is a sequence."""
    if isinstance(x, Ragged):
        return Ragged(join([function(rows) for rows in x.sequences()], x.values), x.offsets)
    return np.array([function(rows) for rows in x]).reshape(x.shape)
