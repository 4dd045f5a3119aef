"""GRU over packed sequences."""

import numpy as np

from opcheck.reference.activations import ACTIVATIONS
from opcheck.tensors.ragged import Array, Ragged


def gru(
    x: Ragged[Array],
    gate_weight: Array,
    candidate_weight: Array,
    bias: Array | None,
    h0: Array | None,
    is_reverse: bool,
    origin_mode: bool,
    gate_activation: str,
    candidate_activation: str,
) -> Ragged[Array]:
    """The blocks are update, reset, candidate; the reset gate acts before the matrix product."""
    d, (offsets,), (lengths,) = len(candidate_weight), x.offsets, x.lengths
    gate, candidate = ACTIVATIONS[gate_activation], ACTIVATIONS[candidate_activation]
    projected = x.values if bias is None else x.values + bias
    states = np.zeros((len(lengths), d)) if h0 is None else h0.copy()
    hidden = np.zeros((len(projected), d))
    for step in range(lengths.max(initial=0)):
        (running,) = (step < lengths).nonzero()
        t = offsets[running + 1] - 1 - step if is_reverse else offsets[running] + step
        z, h = projected[t], states[running]
        gates = gate(z[:, : 2 * d] + h @ gate_weight)
        u, r = gates[:, :d], gates[:, d:]
        g = candidate(z[:, 2 * d :] + (r * h) @ candidate_weight)
        hidden[t] = states[running] = u * h + (1 - u) * g if origin_mode else (1 - u) * h + u * g
    return Ragged(hidden, x.offsets)
