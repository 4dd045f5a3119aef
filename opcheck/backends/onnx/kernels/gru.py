"""The kernel of `gru`."""

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.padding import Padding
from opcheck.backends.onnx.kernels.projected import (
    activation_attributes,
    identity_weight,
    weight_constants,
)
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array, Ragged


@kernel("gru", calls="GRU", opsets=[14], dtypes=NO_FLOAT64)
def gru(
    opset: int,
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
    graph, padding, size = Graph(opset), Padding(x), len(candidate_weight)
    w, r = identity_weight(x), np.hstack([gate_weight, candidate_weight]).T
    shift = np.zeros(3 * size, r.dtype) if bias is None else bias[0].copy()
    if not origin_mode:
        if gate_activation != "sigmoid":
            raise Unsupported("ONNX's GRU has only origin_mode, unless the gate is a sigmoid")
        for parameter in (w, r, shift):  # 1 - sigmoid(z) = sigmoid(-z)
            parameter[:size] *= -1
    hidden = graph.result(
        "GRU",
        graph.input(padding.pad(x.values).swapaxes(0, 1)),
        *weight_constants(graph, w, r, shift),
        graph.input(padding.lengths.astype(np.int32)),
        graph.input(None if h0 is None else h0[None]),
        hidden_size=size,
        direction="reverse" if is_reverse else "forward",
        **activation_attributes(gate_activation, candidate_activation),
    )
    return padding.unpad(hidden[:, 0].swapaxes(0, 1))
