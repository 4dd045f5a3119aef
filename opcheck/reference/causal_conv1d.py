"""Look-back convolution."""

import numpy as np

from opcheck.reference.activations import sigmoid
from opcheck.tensors.ragged import Array, Ragged


def causal_conv1d(
    x: Ragged[Array], weight: Array, bias: Array | None, activation: str
) -> Ragged[Array]:
    """out[t] = activation(bias + sum over k of x[t - (K-1) + k] * weight[k]), in each sequence."""
    (lengths,), (offsets,) = x.lengths, x.offsets
    steps = np.arange(len(x.values)) - np.repeat(offsets[:-1], lengths)
    total = np.zeros(x.values.shape)
    for back, tap in enumerate(weight[::-1]):
        total += np.where(steps[:, None] >= back, np.roll(x.values, back, axis=0), 0) * tap
    if bias is not None:
        total += bias
    return Ragged(total * sigmoid(total) if activation == "silu" else total, x.offsets)
