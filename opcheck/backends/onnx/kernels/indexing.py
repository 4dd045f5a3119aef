"""Reading and writing the elements that indices or masks name."""

from functools import partial
from typing import Any

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array

_DTYPES = ("float64", "float32", "float16", "int64", "int32", "int16", "int8", "uint8", "bool")
register = partial(kernel, opsets=[18], dtypes=_DTYPES)


def _indexed(opset: int, node: str, x: Array, index: Array, *rest: Array, **keys: Any) -> Array:
    """These operators need an axis in every input."""
    if (index < 0).any():
        raise Unsupported("a negative index is valid in ONNX, where it counts from the end")
    graph = Graph(opset)
    return graph.result(node, *map(graph.input, np.atleast_1d(x, index, *rest)), **keys)


def _scattered(opset: int, x: Array, index: Array, src: Array, axis: int, how: str) -> Array:
    used = src[tuple(map(slice, index.shape))]
    out = _indexed(opset, "ScatterElements", x, index, used, axis=axis, reduction=how)
    return out.reshape(x.shape)


@register("gather", calls="GatherElements")
def gather(opset: int, x: Array, index: Array, axis: int) -> Array:
    return _indexed(opset, "GatherElements", x, index, axis=axis).reshape(index.shape)


@register("scatter", calls="ScatterElements")
def scatter(opset: int, x: Array, index: Array, src: Array | None, axis: int, value: Any) -> Array:
    values = np.full(index.shape, value).astype(x.dtype) if src is None else src
    return _scattered(opset, x, index, values, axis, "none")


# ONNX Runtime says that it does not add in float16.
@register("scatter_add", calls="ScatterElements", dtypes=[d for d in _DTYPES if d != "float16"])
def scatter_add(opset: int, x: Array, index: Array, src: Array, axis: int) -> Array:
    return _scattered(opset, x, index, src, axis, "add")


@register("index_select", calls="Gather")
def index_select(opset: int, x: Array, index: Array, axis: int) -> Array:
    out = _indexed(opset, "Gather", x, index, axis=axis)
    return out if x.ndim else out.reshape(())


@register("masked_fill", calls="Where")
def masked_fill(opset: int, x: Array, mask: Array, fill: Array | None, value: Any) -> Array:
    graph, chosen = Graph(opset), np.array(value).astype(x.dtype) if fill is None else fill
    return graph.result("Where", *map(graph.input, (mask, chosen, x)))


@register("masked_select", calls="Compress")
def masked_select(opset: int, x: Array, mask: Array) -> Array:
    graph = Graph(opset)
    flat = (each.ravel() for each in np.broadcast_arrays(x, mask))
    return graph.result("Compress", *map(graph.input, flat))


@register("nonzero", calls="NonZero")
def nonzero(opset: int, x: Array) -> Array:
    graph = Graph(opset)
    positions = graph.node("NonZero", graph.input(np.atleast_1d(x)))
    return graph.result("Transpose", positions)[:, : x.ndim]
