"""The kernel of `rope`."""

import math

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.tensors.ragged import Array


@kernel("rope", calls="RotaryEmbedding", opsets=[23], dtypes=NO_FLOAT64)
def rope(opset: int, x: Array, cos: Array, sin: Array, interleaved: bool) -> Array:
    graph = Graph(opset)
    heads = x.reshape(1, math.prod(x.shape[:-2]), *x.shape[-2:])
    inputs = map(graph.input, (heads, cos[None], sin[None]))
    return graph.result("RotaryEmbedding", *inputs, interleaved=interleaved).reshape(x.shape)
