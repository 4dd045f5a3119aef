"""Recurrent cells over packed and padded sequences."""

from itertools import pairwise

import numpy as np

from opcheck.reference.activations import ACTIVATIONS, sigmoid
from opcheck.tensors.ragged import Array, Ragged


def visit(start: int, stop: int, is_reverse: bool) -> range:
    return range(start, stop)[::-1] if is_reverse else range(start, stop)


def lstm(
    x: Ragged[Array],
    weight: Array,
    bias: Array,
    h0: Array | None,
    c0: Array | None,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str = "tanh",
    candidate_activation: str = "tanh",
) -> tuple[Ragged[Array], Ragged[Array]]:
    """The blocks are candidate, input, forget, output; the output gate peeps at the new cell."""
    d = len(weight)
    gate, squash = ACTIVATIONS[gate_activation], ACTIVATIONS[cell_activation]
    candidate = ACTIVATIONS[candidate_activation]
    peepholes = bias[0, 4 * d :].reshape(-1, d)
    hidden, cell = np.zeros((2, len(x.values), d))
    projected = x.values + bias[0, : 4 * d]
    for n, (start, stop) in enumerate(pairwise(x.offsets[0].tolist())):
        h = np.zeros(d) if h0 is None else h0[n]
        c = np.zeros(d) if c0 is None else c0[n]
        for t in visit(start, stop, is_reverse):
            z = (projected[t] + h @ weight).reshape(4, d)
            gates = gate(z[1:3] + peepholes[:2] * c if use_peepholes else z[1:])  # i, f, and o
            cell[t] = c = gates[1] * c + gates[0] * candidate(z[0])
            o = gate(z[3] + peepholes[2] * c) if use_peepholes else gates[2]
            hidden[t] = h = o * squash(c)
    return Ragged(hidden, x.offsets), Ragged(cell, x.offsets)


def gru_cell(
    x: Array,
    h: Array,
    gate_weight: Array,
    gate_bias: Array,
    candidate_weight: Array,
    candidate_bias: Array,
) -> Array:
    """The gates are reset, update; the reset gate acts before the matrix product."""
    d = h.shape[1]
    gates = sigmoid(np.concatenate([x, h], axis=1) @ gate_weight + gate_bias)
    r, u = gates[:, :d], gates[:, d:]
    g = np.tanh(np.concatenate([x, r * h], axis=1) @ candidate_weight + candidate_bias)
    return u * h + (1 - u) * g


def dynamic_rnn(
    x: Array,
    h0: Array | None,
    sequence_length: Array | None,
    gate_weight: Array,
    gate_bias: Array,
    candidate_weight: Array,
    candidate_bias: Array,
    is_reverse: bool,
    time_major: bool,
) -> tuple[Array, Array]:
    """Every step has an output, padded ones too, but only real steps move the state."""
    x = x if time_major else x.swapaxes(0, 1)
    steps, batch, _ = x.shape
    h = np.zeros((batch, len(candidate_bias))) if h0 is None else h0
    out = np.zeros((steps, *h.shape))
    for t in visit(0, steps, is_reverse):
        out[t] = gru_cell(x[t], h, gate_weight, gate_bias, candidate_weight, candidate_bias)
        h = out[t] if sequence_length is None else np.where(t < sequence_length[:, None], out[t], h)
    return out if time_major else out.swapaxes(0, 1), h
