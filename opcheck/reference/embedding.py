"""Looking rows up in a table, one by one or in bags."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


def embedding(weight: Array, indices: Array, padding_idx: int | None = None) -> Array:
    return weight[indices]


def unless_padding(indices: Array, padding_idx: int | None) -> Array:
    return np.asarray(indices != padding_idx)[..., None]


def embedding_bag(
    weight: Array,
    indices: Ragged[Array],
    mode: str,
    per_sample_weights: Ragged[Array] | None = None,
    padding_idx: int | None = None,
) -> Array:
    """The sum, mean or maximum of the rows that each bag names; zeros for an empty bag."""
    (offsets,), rows = indices.offsets, weight[indices.values]
    if per_sample_weights is not None:
        rows = rows * per_sample_weights.values[:, None]
    if padding_idx is not None:
        kept = np.flatnonzero(indices.values != padding_idx)
        rows, offsets = rows[kept], np.searchsorted(kept, offsets)
    lengths = np.diff(offsets)
    filled = np.flatnonzero(lengths)
    combine = np.maximum if mode == "max" else np.add
    bags = combine.reduceat(rows, offsets[filled])
    out = np.zeros((len(lengths), weight.shape[1]))
    out[filled] = bags / lengths[filled, None] if mode == "mean" else bags
    return out
