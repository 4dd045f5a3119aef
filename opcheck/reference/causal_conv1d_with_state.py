"""Look-back convolution that continues from the rows of an earlier chunk."""

import numpy as np

from opcheck.reference.activations import sigmoid
from opcheck.tensors.ragged import Array, Ragged


def causal_conv1d_with_state(
    x: Ragged[Array],
    weight: Array,
    bias: Array | None,
    initial_state: Array | None,
    activation: str,
) -> tuple[Ragged[Array], Array]:
    """out[t] = activation(bias + sum over k of rows[t + k] * weight[k]), with the state first."""
    (taps, channels), (offsets,) = weight.shape, x.offsets
    total, final_state = np.zeros(x.values.shape), np.zeros((len(offsets) - 1, taps - 1, channels))
    for n, chunk in enumerate(x.sequences()):
        state = np.zeros((taps - 1, channels)) if initial_state is None else initial_state[n]
        rows, length = np.concatenate([state, chunk]), len(chunk)
        for k in range(taps):
            total[offsets[n] : offsets[n + 1]] += rows[k : k + length] * weight[k]
        final_state[n] = rows[length:]
    if bias is not None:
        total += bias
    out = total * sigmoid(total) if activation == "silu" else total
    return Ragged(out, x.offsets), final_state
