"""The largest or smallest elements along an axis."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array


@kernel("topk", calls="TopK", opsets=[7, 10, 11])
def topk(opset: int, x: Array, k: int) -> tuple[Array, ...]:
    graph = Graph(opset)
    if opset >= 10:
        return graph.run(*graph.node_with_outputs(2, "TopK", graph.input(x), graph.integers([k])))
    return graph.run(*graph.node_with_outputs(2, "TopK", graph.input(x), k=k))
