"""Look-ahead convolution."""

import numpy as np

from opcheck.reference.activations import ACTIVATIONS
from opcheck.reference.sequences import map_sequences
from opcheck.tensors.ragged import Array, Tensor


def row_conv(x: Tensor, weight: Array, activation: str) -> Tensor:
    """out[t] = activation(sum over k of x[t + k] * weight[k]), within each sequence."""

    def look_ahead(rows: Array) -> Array:
        total = np.zeros(rows.shape)
        for k in range(min(len(weight), len(rows))):
            total[: len(rows) - k] += rows[k:] * weight[k]
        return ACTIVATIONS[activation](total)

    return map_sequences(look_ahead, x)
