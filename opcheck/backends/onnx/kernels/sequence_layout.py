"""The kernels of `sequence_mask` and `sequence_reverse`."""

import numpy as np
from onnx import TensorProto

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import WITH_BFLOAT16, kernel
from opcheck.backends.onnx.kernels.padding import Padding
from opcheck.tensors.ragged import Array, Ragged


@kernel("sequence_reverse", calls="ReverseSequence", opsets=[10])
def sequence_reverse(opset: int, x: Ragged[Array]) -> Ragged[Array]:
    graph, padding = Graph(opset), Padding(x)
    inputs = graph.input(padding.pad(x.values)), graph.input(padding.lengths)
    return padding.unpad(graph.result("ReverseSequence", *inputs, batch_axis=0, time_axis=1))


kernel("sequence_reverse", calls="ReverseSequence", opsets=[28], dtypes=WITH_BFLOAT16)(
    sequence_reverse
)


@kernel("sequence_mask", calls="Range, Less, Cast", opsets=[13])
def sequence_mask(opset: int, length: Array, max_length: int) -> Array:
    if max_length == 0:
        raise ValueError("max_length must be -1 or positive")
    graph = Graph(opset)
    width = length.max(initial=0) if max_length == -1 else max_length
    stop = graph.input(np.array(width, np.int64))
    steps = graph.node("Range", graph.integers(0), stop, graph.integers(1))
    inside = graph.node("Less", steps, graph.input(length[..., None]))
    return graph.result("Cast", inside, to=TensorProto.INT64)
