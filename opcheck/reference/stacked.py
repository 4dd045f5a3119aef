"""Stacks of LSTM and GRU layers over padded sequences, in one or two directions."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from opcheck.reference.activations import sigmoid
from opcheck.reference.recurrent import visit
from opcheck.tensors.ragged import Array

# From the projected input, the projected hidden state and the states (h first) to the next states.
Step: TypeAlias = Callable[..., tuple[Array, ...]]


def _lstm_step(a: Array, b: Array, h: Array, c: Array) -> tuple[Array, Array]:
    z, d = a + b, h.shape[1]
    gates = sigmoid(z)
    c = gates[:, d : 2 * d] * c + gates[:, :d] * np.tanh(z[:, 2 * d : 3 * d])
    return gates[:, 3 * d :] * np.tanh(c), c


def _gru_step(a: Array, b: Array, h: Array) -> tuple[Array]:
    gates, d = sigmoid(a + b), h.shape[1]
    r, u = gates[:, :d], gates[:, d : 2 * d]
    return (u * h + (1 - u) * np.tanh(a[:, 2 * d :] + r * b[:, 2 * d :]),)


def _stack(
    step: Step,
    x: Array,
    initial: list[Array | None],
    sequence_length: Array | None,
    parameters: list[list[Array]],
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
) -> tuple[Array, ...]:
    x = x if time_major else x.swapaxes(0, 1)
    steps, batch, _ = x.shape
    directions, d = 2 if bidirectional else 1, parameters[1][0].shape[1]
    final = [
        np.zeros((num_layers * directions, batch, d)) if s is None else s.copy() for s in initial
    ]
    lengths = np.full(batch, steps) if sequence_length is None else sequence_length
    is_real = np.arange(steps)[:, None, None] < lengths[:, None]
    shortest = lengths.min(initial=steps)
    for layer in range(num_layers):
        out = np.zeros((steps, batch, directions, d))
        for direction in range(directions):
            k = layer * directions + direction
            weight_ih, weight_hh, bias_ih, bias_hh = (each[k] for each in parameters)
            projected = x @ weight_ih.T + bias_ih
            states, weight_hh = tuple(state[k] for state in final), weight_hh.T
            for t in visit(0, steps, is_reverse=direction == 1):
                stepped = step(projected[t], states[0] @ weight_hh + bias_hh, *states)
                if t >= shortest:
                    pairs = zip(stepped, states, strict=True)
                    stepped = tuple(np.where(is_real[t], new, old) for new, old in pairs)
                states, out[t, :, direction] = stepped, stepped[0]
            for state, last in zip(final, states, strict=True):
                state[k] = last
        x = np.where(is_real, out.reshape(steps, batch, directions * d), 0.0)
    return x if time_major else x.swapaxes(0, 1), *final


def stacked_lstm(
    x: Array,
    h0: Array | None,
    c0: Array | None,
    sequence_length: Array | None,
    weight_ih: list[Array],
    weight_hh: list[Array],
    bias_ih: list[Array],
    bias_hh: list[Array],
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
) -> tuple[Array, ...]:
    """The blocks are input, forget, candidate, output. Padded steps of `out` are zero."""
    parameters = [weight_ih, weight_hh, bias_ih, bias_hh]
    return _stack(
        _lstm_step, x, [h0, c0], sequence_length, parameters, num_layers, bidirectional, time_major
    )


def stacked_gru(
    x: Array,
    h0: Array | None,
    sequence_length: Array | None,
    weight_ih: list[Array],
    weight_hh: list[Array],
    bias_ih: list[Array],
    bias_hh: list[Array],
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
) -> tuple[Array, ...]:
    """The blocks are reset, update, candidate; the reset gate acts after the product and bias."""
    parameters = [weight_ih, weight_hh, bias_ih, bias_hh]
    return _stack(
        _gru_step, x, [h0], sequence_length, parameters, num_layers, bidirectional, time_major
    )
