"""LSTM and GRU over packed sequences whose input is already projected.

ONNX's operators always project, so their input weights only put the blocks in ONNX's order.
"""

from typing import Any

import numpy as np

from opcheck.backends.onnx.graph import Graph, run
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.padding import Padding
from opcheck.backends.onnx.kernels.stacked import reorder
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array, Ragged

_LSTM_BLOCKS = [1, 3, 2, 0]


def _activations(*names: str) -> dict[str, Any]:
    identities = names.count("identity")
    return {
        "activations": ["Affine" if name == "identity" else name.title() for name in names],
        "activation_alpha": [1.0] * identities or None,
        "activation_beta": [0.0] * identities or None,
    }


def _identity(x: Ragged[Array]) -> Array:
    if not np.isfinite(x.values).all():
        raise Unsupported(
            "ONNX multiplies x by a matrix, which spreads an infinity or NaN over its row"
        )
    return np.eye(x.values.shape[1], dtype=x.values.dtype)


def _constants(graph: Graph, w: Array, r: Array, bias: Array) -> list[str]:
    """ONNX has a second bias, for the state's product."""
    return [graph.constant(each[None]) for each in (w, r, np.pad(bias, (0, len(bias))))]


@kernel("gru", opsets=[14], dtypes=NO_FLOAT64)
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
    w, r = _identity(x), np.hstack([gate_weight, candidate_weight]).T
    shift = np.zeros(3 * size, r.dtype) if bias is None else bias[0].copy()
    if not origin_mode:
        if gate_activation != "sigmoid":
            raise Unsupported("ONNX's GRU has only origin_mode, unless the gate is a sigmoid")
        for parameter in (w, r, shift):  # 1 - sigmoid(z) = sigmoid(-z)
            parameter[:size] *= -1
    hidden = graph.result(
        "GRU",
        graph.input(padding.pad(x.values).swapaxes(0, 1)),
        *_constants(graph, w, r, shift),
        graph.input(padding.lengths.astype(np.int32)),
        graph.input(None if h0 is None else h0[None]),
        hidden_size=size,
        direction="reverse" if is_reverse else "forward",
        **_activations(gate_activation, candidate_activation),
    )
    return padding.unpad(hidden[:, 0].swapaxes(0, 1))


@kernel("lstm", opsets=[14], dtypes=NO_FLOAT64)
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
    _, *outputs = graph.node_with_outputs(
        3,
        "LSTM",
        names[0],
        *_constants(graph, *(reorder(p, _LSTM_BLOCKS) for p in (_identity(x), weight.T, shift))),
        "",
        *names[1:],
        graph.constant(reorder(peepholes, [0, 2, 1])[None] if use_peepholes else None),
        hidden_size=size,
        **_activations(gate_activation, candidate_activation, cell_activation),
    )
    loaded, history = graph.load(*outputs), []
    for step in steps:
        states = list(run(loaded, dict(zip(names, (step, *states), strict=True))))
        history.append(states)
    batches = (np.concatenate(each).swapaxes(0, 1) for each in zip(*history, strict=True))
    return tuple(Ragged(padding.unpad(each).values[order], x.offsets) for each in batches)
