"""The kernels of `log_softmax`, `logsumexp` and `softmax`."""

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.backends.onnx.kernels.reductions import axis_attribute, reduce
from opcheck.tensors.ragged import Array


@kernel("logsumexp", calls="ReduceLogSumExp", opsets=[7, 11, 18])
def logsumexp(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return reduce("ReduceLogSumExp", opset, x, axis, keepdims)


def _normalise(op_type: str, opset: int, x: Array, axis: int) -> Array:
    graph = Graph(opset)
    if opset >= 13:
        return graph.result(op_type, graph.input(x), axis=axis)
    # Until then the operator took all the axes from `axis` on as one.
    last = graph.input(np.moveaxis(x, axis, -1))
    return np.moveaxis(graph.result(op_type, last, axis=axis_attribute(opset, -1, x)), -1, axis)


@kernel("softmax", calls="Softmax", opsets=[7, 11, 13])
def softmax(opset: int, x: Array, axis: int) -> Array:
    return _normalise("Softmax", opset, x, axis)


@kernel("log_softmax", calls="LogSoftmax", opsets=[7, 11, 13])
def log_softmax(opset: int, x: Array, axis: int) -> Array:
    return _normalise("LogSoftmax", opset, x, axis)
