"""Reductions and running sums."""

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array

Axes = list[int] | None
_FLOATS = ("float64", "float32", "float16")
_ORDERED = (*_FLOATS, "int64", "int32", "int8", "uint8")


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


def _over(op_type: str, opset: int, x: Array, axes: Axes, keepdims: bool) -> Array:
    graph, listed = Graph(opset), axes if axes and x.ndim else []
    if len({axis % max(x.ndim, 1) for axis in listed}) < len(listed):
        raise Unsupported("ONNX does not forbid naming an axis twice")
    return graph.result(op_type, graph.input(x), graph.integers(listed), keepdims=keepdims)


def _extreme(op_type: str, opset: int, x: Array, axes: Axes, keepdims: bool) -> Array:
    if (out := _over(op_type, opset, x, axes, keepdims)).size and not x.size:
        raise Unsupported("the extreme of an empty axis is valid in ONNX, where it is infinite")
    return out


def _index(op_type: str, opset: int, x: Array, axis: int | None, keepdims: bool) -> Array:
    graph = Graph(opset)
    if axis is None or not x.ndim:
        out = graph.result(op_type, graph.input(x.ravel()), keepdims=False)
        return np.reshape(out, [1] * x.ndim * keepdims)
    return graph.result(op_type, graph.input(x), axis=axis, keepdims=keepdims)


@kernel("sum", calls="ReduceSum", opsets=[18], dtypes=(*_FLOATS, "int64"))
def sum_(opset: int, x: Array, axes: Axes, keepdims: bool) -> Array:
    return _over("ReduceSum", opset, x, axes, keepdims)


@kernel("mean", calls="ReduceMean", opsets=[18])
def mean(opset: int, x: Array, axes: Axes, keepdims: bool) -> Array:
    return _over("ReduceMean", opset, x, axes, keepdims)


@kernel("prod", calls="ReduceProd", opsets=[18], dtypes=(*_FLOATS, "int64"))
def prod(opset: int, x: Array, axis: int | None, keepdims: bool) -> Array:
    return _over("ReduceProd", opset, x, None if axis is None else [axis], keepdims)


@kernel("cumulative_sum", calls="CumSum", opsets=[14], dtypes=(*_FLOATS, "int64"))
def cumulative_sum(opset: int, x: Array, axis: int) -> Array:
    return cumsum(opset, np.atleast_1d(x), axis).reshape(x.shape)


@kernel("amax", calls="ReduceMax", opsets=[18], dtypes=_ORDERED)
def amax(opset: int, x: Array, axes: Axes, keepdims: bool) -> Array:
    return _extreme("ReduceMax", opset, x, axes, keepdims)


@kernel("amin", calls="ReduceMin", opsets=[18], dtypes=_ORDERED)
def amin(opset: int, x: Array, axes: Axes, keepdims: bool) -> Array:
    return _extreme("ReduceMin", opset, x, axes, keepdims)


@kernel("argmax", calls="ArgMax", opsets=[13], dtypes=_ORDERED)
def argmax(opset: int, x: Array, axis: int | None, keepdims: bool) -> Array:
    return _index("ArgMax", opset, x, axis, keepdims)


@kernel("argmin", calls="ArgMin", opsets=[13], dtypes=_ORDERED)
def argmin(opset: int, x: Array, axis: int | None, keepdims: bool) -> Array:
    return _index("ArgMin", opset, x, axis, keepdims)
