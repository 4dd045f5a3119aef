"""The kernel of `attention`."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.tensors.ragged import Array


@kernel("attention", calls="Attention", opsets=[23, 24], dtypes=NO_FLOAT64)
def attention(
    opset: int, q: Array, k: Array, v: Array, mask: Array | None, causal: bool, scale: float | None
) -> Array:
    graph = Graph(opset)
    inputs = map(graph.input, (q, k, v, mask))
    factor = None if scale is None else float(scale)
    return graph.result("Attention", *inputs, is_causal=causal, scale=factor)
