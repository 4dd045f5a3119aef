"""The matrix product."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array


@kernel("matmul", calls="MatMul", opsets=[13])
def matmul(opset: int, a: Array, b: Array) -> Array:
    graph = Graph(opset)
    return graph.result("MatMul", graph.input(a), graph.input(b))
