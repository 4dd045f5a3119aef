"""LSTM over packed sequences, and one step or many of the GRU operator.

That operator's default mode resets before the product, as `gru_cell` does.
"""

import numpy as np

from opcheck.backends.onnx.graph import Graph, run
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.padding import Padding
from opcheck.backends.onnx.kernels.projected import (
    activation_attributes,
    identity_weight,
    weight_constants,
)
from opcheck.backends.onnx.kernels.stacked import reorder
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array, Ragged


def _steps(
    opset: int,
    x: Array,
    h0: Array | None,
    is_reverse: bool,
    gate_weight: Array,
    gate_bias: Array,
    candidate_weight: Array,
    candidate_bias: Array,
) -> tuple[Array, Array]:
    graph, size = Graph(opset), len(candidate_bias)
    weight = np.concatenate([reorder(gate_weight.T, [1, 0]), candidate_weight.T])
    bias = np.concatenate([reorder(gate_bias, [1, 0]), candidate_bias])
    parameters = *np.split(weight, [x.shape[2]], axis=1), np.pad(bias, (0, len(bias)))
    outputs = graph.node_with_outputs(
        2,
        "GRU",
        graph.input(x),
        *(graph.constant(each[None]) for each in parameters),
        "",
        graph.input(None if h0 is None else h0[None]),
        hidden_size=size,
        direction="reverse" if is_reverse else "forward",
    )
    out, h_n = graph.run(*outputs)
    return out[:, 0], h_n[0]


@kernel("gru_cell", calls="GRU", opsets=[14], dtypes=NO_FLOAT64)
def gru_cell(opset: int, x: Array, h: Array, **parameters: Array) -> Array:
    return _steps(opset, x[None], h, False, **parameters)[1]


@kernel("dynamic_rnn", calls="GRU", opsets=[14], dtypes=NO_FLOAT64)
def dynamic_rnn(
    opset: int,
    x: Array,
    h0: Array | None,
    sequence_length: Array | None,
    is_reverse: bool,
    time_major: bool,
    **parameters: Array,
) -> tuple[Array, Array]:
    x = x if time_major else x.swapaxes(0, 1)
    if sequence_length is not None and (sequence_length < len(x)).any():
        raise Unsupported("ONNX's GRU computes no output at a padded step")
    out, h_n = _steps(opset, x, h0, is_reverse, **parameters)
    return out if time_major else out.swapaxes(0, 1), h_n


_LSTM_BLOCKS = [1, 3, 2, 0]


@kernel("lstm", calls="LSTM", opsets=[14], dtypes=NO_FLOAT64)
def lstm(
    opset: int,
    x: Ragged[Array],
    weight: Array,
    bias: Array,
    h0: Array | None,
    c0: Array | None,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> tuple[Ragged[Array], ...]:
    """The operator gives only its last cell state, so it is run once for every step."""
    if h0 is not None and c0 is None:
        raise Unsupported("one initial state without the other is valid in ONNX")
    graph, padding, size = Graph(opset), Padding(x), len(weight)
    shift, peepholes = np.split(bias.reshape((7 if use_peepholes else 4) * size), [4 * size])
    order = padding.reversal() if is_reverse else slice(None)
    steps = padding.pad(x.values[order]).swapaxes(0, 1)[:, None]
    zeros = np.zeros((1, len(padding.lengths), size), weight.dtype)
    states = [zeros if state is None else state[None] for state in (h0, c0)]
    names = [graph.input(each) for each in (steps[0], *states)]
    parameters = [reorder(p, _LSTM_BLOCKS) for p in (identity_weight(x), weight.T, shift)]
    _, *outputs = graph.node_with_outputs(
        3,
        "LSTM",
        names[0],
        *weight_constants(graph, *parameters),
        "",
        *names[1:],
        graph.constant(reorder(peepholes, [0, 2, 1])[None] if use_peepholes else None),
        hidden_size=size,
        **activation_attributes(gate_activation, candidate_activation, cell_activation),
    )
    loaded, history = graph.load(*outputs), []
    for step in steps:
        states = list(run(loaded, dict(zip(names, (step, *states), strict=True))))
        history.append(states)
    batches = (np.concatenate(each).swapaxes(0, 1) for each in zip(*history, strict=True))
    return tuple(Ragged(padding.unpad(each).values[order], x.offsets) for each in batches)
