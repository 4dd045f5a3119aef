"""The kernels of `cumsum`, `reduce_max`, `reduce_mean`, `reduce_prod` and `reduce_sum`."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array


def axis_attribute(opset: int, axis: int, x: Array) -> int:
    """Negative axes came with opset 11. One that is out of range is for the runtime to refuse."""
    return axis + x.ndim if opset < 11 and -x.ndim <= axis < 0 else axis


def reduce(op_type: str, opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    graph, axes = Graph(opset), [axis_attribute(opset, axis, x)]
    if opset < (13 if op_type == "ReduceSum" else 18):
        return graph.result(op_type, graph.input(x), axes=axes, keepdims=keepdims)
    return graph.result(op_type, graph.input(x), graph.integers(axes), keepdims=keepdims)


@kernel("reduce_sum", calls="ReduceSum", opsets=[7, 11, 13])
def reduce_sum(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return reduce("ReduceSum", opset, x, axis, keepdims)


@kernel("reduce_mean", calls="ReduceMean", opsets=[7, 11, 18])
def reduce_mean(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return reduce("ReduceMean", opset, x, axis, keepdims)


@kernel("reduce_prod", calls="ReduceProd", opsets=[7, 11, 18])
def reduce_prod(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    return reduce("ReduceProd", opset, x, axis, keepdims)


@kernel("reduce_max", calls="ReduceMax", opsets=[7, 11, 18])
def reduce_max(opset: int, x: Array, axis: int, keepdims: bool) -> Array:
    if -x.ndim <= axis < x.ndim and x.shape[axis] == 0:
        raise Unsupported("the maximum of an empty axis is valid in ONNX, where it is -inf")
    return reduce("ReduceMax", opset, x, axis, keepdims)


@kernel("cumsum", calls="CumSum", opsets=[14])
def cumsum(opset: int, x: Array, axis: int) -> Array:
    graph = Graph(opset)
    return graph.result("CumSum", graph.input(x), graph.integers(axis))
