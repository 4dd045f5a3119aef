"""Looking rows up in a table, one by one or in bags."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


def embedding(weight: Array, indices: Array, padding_idx: int | None = None) -> Array:
    return weight[indices]


def unless_padding(indices: Array, padding_idx: int | None) -> Array:
    return np.asarray(indices != padding_idx)[..., None]


def embedding_bag(weight: Array, indices: Ragged[Array], mode: str) -> Array:
    """The sum, mean or maximum of the rows that each bag names; zeros for an empty bag."""
    (lengths,), (offsets,) = indices.lengths, indices.offsets
    filled = np.flatnonzero(lengths)
    combine = np.maximum if mode == "max" else np.add
    bags = combine.reduceat(weight[indices.values], offsets[filled])
    out = np.zeros((len(lengths), weight.shape[1]))
    out[filled] = bags / lengths[filled, None] if mode == "mean" else bags
    return out
