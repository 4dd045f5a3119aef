"""Look-ahead convolution."""

import numpy as np

from opcheck.reference.activations import ACTIVATIONS
from opcheck.reference.sequences import map_sequences
from opcheck.tensors.ragged import Array, Tensor

_BLOCK = 256  # rows at a time, so that the products of a long sequence stay in the cache


def row_conv(x: Tensor, weight: Array, activation: str) -> Tensor:
    """out[t] = activation(sum over k of x[t + k] * weight[k]), within each sequence."""

    def look_ahead(rows: Array) -> Array:
        total = np.zeros(rows.shape)
        for start in range(0, len(rows), _BLOCK):
            for k in range(min(len(weight), len(rows))):
                ahead = rows[start + k : start + k + _BLOCK]
                total[start : start + len(ahead)] += ahead * weight[k]
        return ACTIVATIONS[activation](total)

    return map_sequences(look_ahead, x)
