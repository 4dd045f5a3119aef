"""One step, or many, of the GRU operator in its default mode, which resets before the product."""

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.stacked import reorder
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array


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


@kernel("gru_cell", opsets=[14], dtypes=NO_FLOAT64)
def gru_cell(opset: int, x: Array, h: Array, **parameters: Array) -> Array:
    return _steps(opset, x[None], h, False, **parameters)[1]


@kernel("dynamic_rnn", opsets=[14], dtypes=NO_FLOAT64)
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
