"""Stacks of LSTM and GRU nodes, one a layer."""

from typing import Any

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array

# For each of ONNX's blocks, which of the op's it is.
_BLOCKS = {"LSTM": [0, 3, 1, 2], "GRU": [1, 0, 2]}


def reorder(parameter: Array, order: list[int]) -> Array:
    """Takes the equal blocks of the first axis in another order."""
    blocks = np.split(parameter, len(order))
    return np.concatenate([blocks[index] for index in order])


def _stack(
    op_type: str,
    opset: int,
    x: Array,
    initial: list[Array],
    sequence_length: Array | None,
    weight_ih: list[Array],
    weight_hh: list[Array],
    bias_ih: list[Array],
    bias_hh: list[Array],
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
) -> tuple[Array, ...]:
    if initial and sequence_length is not None and (sequence_length == 0).any():
        raise Unsupported("ONNX leaves the final state of a sequence of length 0 undefined")
    graph, directions, size = Graph(opset), 1 + bidirectional, weight_hh[0].shape[1]
    # ONNX Runtime refuses layout=1.
    x = x if time_major else x.swapaxes(0, 1)
    out, finals = graph.input(x), []
    lengths = graph.input(None if sequence_length is None else sequence_length.astype(np.int32))
    for layer in range(num_layers):
        own = slice(layer * directions, (layer + 1) * directions)
        w, r, *biases = (
            np.stack([reorder(each, _BLOCKS[op_type]) for each in parameter[own]])
            for parameter in (weight_ih, weight_hh, bias_ih, bias_hh)
        )
        y, *final = graph.node_with_outputs(
            3 if op_type == "LSTM" else 2,
            op_type,
            out,
            *map(graph.constant, (w, r, np.hstack(biases))),
            lengths,
            *(graph.input(state[own]) for state in initial),
            hidden_size=size,
            direction="bidirectional" if bidirectional else "forward",
            linear_before_reset=1 if op_type == "GRU" else None,
        )
        side_by_side = graph.node("Transpose", y, perm=[0, 2, 1, 3])
        out = graph.node("Reshape", side_by_side, graph.integers([0, 0, directions * size]))
        finals.append(final)
    states = [graph.node("Concat", *each, axis=0) for each in zip(*finals, strict=True)]
    hidden, *last = graph.run(out, *states)
    return hidden if time_major else hidden.swapaxes(0, 1), *last


@kernel("stacked_lstm", calls="LSTM", opsets=[7, 9, 15], dtypes=NO_FLOAT64)
def stacked_lstm(
    opset: int, x: Array, h0: Array | None, c0: Array | None, **rest: Any
) -> tuple[Array, ...]:
    if (h0 is None) != (c0 is None):
        raise Unsupported("one initial state without the other is valid in ONNX")
    return _stack("LSTM", opset, x, [each for each in (h0, c0) if each is not None], **rest)


@kernel("stacked_gru", calls="GRU", opsets=[7, 9, 15], dtypes=NO_FLOAT64)
def stacked_gru(opset: int, x: Array, h0: Array | None, **rest: Any) -> tuple[Array, ...]:
    return _stack("GRU", opset, x, [] if h0 is None else [h0], **rest)
