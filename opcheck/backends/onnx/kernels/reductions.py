"""Operators along one axis."""

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array


def _axis(opset: int, axis: int, x: Array) -> int:
    """Negative axes came with opset 11. One that is out of range is for the runtime to refuse."""
    return axis + x.ndim if opset < 11 and -x.ndim <= axis < 0 else axis


def _reduce(op_type: str, opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    graph, axes = Graph(opset), [_axis(opset, axis, x)]
    if opset < (13 if op_type == "ReduceSum" else 18):
        return graph.result(op_type, graph.input(x), axes=axes, keepdims=keepdims)
    return graph.result(op_type, graph.input(x), graph.integers(axes), keepdims=keepdims)


@kernel("reduce_sum", opsets=[7, 11, 13])
def reduce_sum(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return _reduce("ReduceSum", opset, x, axis, keepdims)


@kernel("reduce_mean", opsets=[7, 11, 18])
def reduce_mean(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return _reduce("ReduceMean", opset, x, axis, keepdims)


@kernel("reduce_prod", opsets=[7, 11, 18])
def reduce_prod(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return _reduce("ReduceProd", opset, x, axis, keepdims)


@kernel("reduce_max", opsets=[7, 11, 18])
def reduce_max(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    if -x.ndim <= axis < x.ndim and x.shape[axis] == 0:
        raise Unsupported("the maximum of an empty axis is valid in ONNX, where it is -inf")
    return _reduce("ReduceMax", opset, x, axis, keepdims)


@kernel("logsumexp", opsets=[7, 11, 18])
def logsumexp(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return _reduce("ReduceLogSumExp", opset, x, axis, keepdims)


def _normalise(op_type: str, opset: int, x: Array, axis: int) -> Array:
    graph = Graph(opset)
    if opset >= 13:
        return graph.result(op_type, graph.input(x), axis=axis)
    # Until then the operator took all the axes from `axis` on as one.
    last = graph.input(np.moveaxis(x, axis, -1))
    return np.moveaxis(graph.result(op_type, last, axis=_axis(opset, -1, x)), -1, axis)


@kernel("softmax", opsets=[7, 11, 13])
def softmax(opset: int, x: Array, axis: int) -> Array:
    return _normalise("Softmax", opset, x, axis)


@kernel("log_softmax", opsets=[7, 11, 13])
def log_softmax(opset: int, x: Array, axis: int) -> Array:
    return _normalise("LogSoftmax", opset, x, axis)


@kernel("cumsum", opsets=[14])
def cumsum(opset: int, x: Array, axis: int) -> Array:
    graph = Graph(opset)
    return graph.result("CumSum", graph.input(x), graph.integers(axis))


@kernel("topk", opsets=[7, 10, 11])
def topk(opset: int, x: Array, k: int) -> tuple[Array, ...]:
    graph = Graph(opset)
    if opset >= 10:
        return graph.run(*graph.node_with_outputs(2, "TopK", graph.input(x), graph.integers([k])))
    return graph.run(*graph.node_with_outputs(2, "TopK", graph.input(x), k=k))
