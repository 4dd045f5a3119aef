"""Selection among three operands."""

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.backends.onnx.kernels.binary import FLOATS, INTEGERS
from opcheck.tensors.ragged import Array


@kernel("where", calls="Where", opsets=[20], dtypes=(*FLOATS, *INTEGERS, "bool"))
def where(opset: int, condition: Array, x: Array, y: Array) -> Array:
    graph = Graph(opset)
    return graph.result("Where", *map(graph.input, (condition, x, y)))


@kernel("clamp", calls="Clip", opsets=[20], dtypes=FLOATS + INTEGERS)
def clamp(opset: int, x: Array, min_scalar: float | None, max_scalar: float | None) -> Array:
    graph = Graph(opset)
    bounds = (
        None if each is None else np.array(each, x.dtype) for each in (min_scalar, max_scalar)
    )
    return graph.result("Clip", graph.input(x), *map(graph.constant, bounds))
