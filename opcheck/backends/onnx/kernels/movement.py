"""Ops that move elements."""

from functools import partial

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array

_DTYPES = ("float64", "float32", "float16", "int64", "int32", "int16", "int8", "uint8", "bool")
_END = 2**63 - 1
register = partial(kernel, opsets=[20], dtypes=_DTYPES)


def _on_lists(opset: int, node: str, x: Array, *lists: int | list[int], **attributes: int) -> Array:
    """One node whose other inputs are constant integers."""
    graph = Graph(opset)
    return graph.result(node, graph.input(x), *map(graph.integers, lists), **attributes)


def _pad(opset: int, x: Array, pad: list[int], mode: str, value: Array | None = None) -> Array:
    """ONNX lists all amounts before, from the first axis on, and then all amounts after."""
    graph, amounts = Graph(opset), pad + [0] * (2 * x.ndim - len(pad))
    pads = graph.integers(amounts[::2][::-1] + amounts[1::2][::-1])
    return graph.result("Pad", graph.input(x), pads, graph.constant(value), mode=mode)


@register("clone", calls="Identity")
def clone(opset: int, x: Array) -> Array:
    return _on_lists(opset, "Identity", x)


@register("cat", calls="Concat")
def cat(opset: int, xs: list[Array], axis: int) -> Array:
    graph = Graph(opset)
    return graph.result("Concat", *map(graph.input, xs), axis=axis)


@register("split_with_sizes", calls="Split")
def split_with_sizes(opset: int, x: Array, split_sizes: list[int], axis: int) -> list[Array]:
    graph = Graph(opset)
    inputs = graph.input(x), graph.integers(split_sizes)
    return list(graph.run(*graph.node_with_outputs(len(split_sizes), "Split", *inputs, axis=axis)))


@register("slice", calls="Slice")
def take_slice(
    opset: int, x: Array, axis: int, start: int | None, end: int | None, step: int
) -> Array:
    return _on_lists(
        opset, "Slice", x, [start or 0], [_END if end is None else end], [axis], [step]
    )


@register("select", calls="Gather")
def select(opset: int, x: Array, axis: int, index: int) -> Array:
    return _on_lists(opset, "Gather", x, index, axis=axis)


@register("permute", calls="Transpose")
def permute(opset: int, x: Array, axes: list[int]) -> Array:
    graph = Graph(opset)
    return graph.result("Transpose", graph.input(x), perm=[n % x.ndim for n in axes] or None)


@register("expand", calls="Expand")
def expand(opset: int, x: Array, size: list[int]) -> Array:
    return _on_lists(opset, "Expand", x, [abs(each) for each in size])


@register("repeat", calls="Tile")
def repeat(opset: int, x: Array, repeats: list[int]) -> Array:
    return _on_lists(opset, "Tile", np.array(x, ndmin=len(repeats)), repeats)


@register("view", calls="Reshape")
def view(opset: int, x: Array, size: list[int]) -> Array:
    return _on_lists(opset, "Reshape", x, size, allowzero=1)


@register("unsqueeze", calls="Unsqueeze")
def unsqueeze(opset: int, x: Array, axis: int) -> Array:
    return _on_lists(opset, "Unsqueeze", x, [axis])


@register("constant_pad_nd", calls="Pad")
def constant_pad_nd(opset: int, x: Array, pad: list[int], value: float) -> Array:
    if not x.ndim:
        raise Unsupported("ONNX Runtime pads no scalar")
    return _pad(opset, x, pad, "constant", np.array(value).astype(x.dtype))


def _register_pad(op: str, mode: str) -> None:
    @register(op, calls="Pad")
    def pad(opset: int, x: Array, padding: list[int]) -> Array:
        if min(padding) < 0:
            raise Unsupported("ONNX removes elements before it pads, and the spec afterwards")
        return _pad(opset, x, padding, mode)


for _rank in (1, 2, 3):
    _register_pad(f"reflection_pad{_rank}d", "reflect")
    _register_pad(f"replication_pad{_rank}d", "edge")


@register("tril", calls="Trilu")
def tril(opset: int, x: Array, diagonal: int) -> Array:
    return _on_lists(opset, "Trilu", x, diagonal, upper=0)


@register("triu", calls="Trilu")
def triu(opset: int, x: Array, diagonal: int) -> Array:
    return _on_lists(opset, "Trilu", x, diagonal, upper=1)
