"""The kernel of `embedding`."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import WITH_BFLOAT16, kernel
from opcheck.tensors.ragged import Array


@kernel("embedding", calls="Gather", opsets=[13], dtypes=WITH_BFLOAT16)
def embedding(opset: int, weight: Array, indices: Array) -> Array:
    graph = Graph(opset)
    return graph.result("Gather", graph.input(weight), graph.input(indices))
