"""Convolutions along sequences, as one-dimensional ones over a padded batch."""

from collections.abc import Callable

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.linear_units import activate
from opcheck.backends.onnx.kernels.padding import Padding
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array, Ragged, Tensor


def _along_steps(graph: Graph, x: Tensor, convolve: Callable[[str], str]) -> Tensor:
    """`convolve` adds the nodes, which take and give [sequence, channel, step]."""

    def run(batch: Array) -> Array:
        return graph.run(convolve(graph.input(batch.transpose(0, 2, 1))))[0].transpose(0, 2, 1)

    if not isinstance(x, Ragged):
        return run(x)
    padding = Padding(x)
    return padding.unpad(run(padding.pad(x.values)))


@kernel("row_conv", opsets=[13], dtypes=NO_FLOAT64)
def row_conv(opset: int, x: Tensor, weight: Array, activation: str) -> Tensor:
    graph, (taps, channels) = Graph(opset), weight.shape

    def convolve(batch: str) -> str:
        filters = graph.constant(weight.T[:, None])
        out = graph.node("Conv", batch, filters, group=channels, pads=[0, taps - 1])
        return activate(graph, activation, out)

    return _along_steps(graph, x, convolve)


@kernel("causal_conv1d", opsets=[13, 27], dtypes=NO_FLOAT64)
def causal_conv1d(
    opset: int, x: Ragged[Array], weight: Array, bias: Array | None, activation: str
) -> Tensor:
    graph, (taps, channels) = Graph(opset), weight.shape

    def convolve(batch: str) -> str:
        inputs = batch, graph.constant(weight.T[:, None]), graph.constant(bias)
        if opset >= 27:
            fused = "silu" if activation == "silu" else "none"
            return graph.node_with_outputs(2, "CausalConvWithState", *inputs, activation=fused)[0]
        out = graph.node("Conv", *inputs, group=channels, pads=[taps - 1, 0])
        return activate(graph, activation, out)

    return _along_steps(graph, x, convolve)


@kernel("sequence_conv", opsets=[13], dtypes=NO_FLOAT64)
def sequence_conv(
    opset: int, x: Ragged[Array], weight: Array, context_length: int, context_start: int | None
) -> Tensor:
    graph = Graph(opset)
    before = context_length // 2 if context_start is None else -context_start
    pads = [before, context_length - 1 - before]
    if min(pads) < 0:
        raise Unsupported(
            "a window that leaves out its own row needs negative pads, which Conv lacks"
        )
    filters = weight.reshape(context_length, x.values.shape[1], weight.shape[1]).T
    return _along_steps(
        graph, x, lambda batch: graph.node("Conv", batch, graph.constant(filters), pads=pads)
    )
