"""Losses over classes."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array


# ONNX has no label smoothing.
@kernel("cross_entropy", calls="SoftmaxCrossEntropyLoss", opsets=[13])
def cross_entropy(
    opset: int, logits: Array, target: Array, ignore_index: int, reduction: str
) -> Array:
    graph = Graph(opset)
    inputs = graph.input(logits), graph.input(target)
    return graph.result(
        "SoftmaxCrossEntropyLoss", *inputs, ignore_index=ignore_index, reduction=reduction
    )


@kernel("nll_loss", calls="NegativeLogLikelihoodLoss", opsets=[22])
def nll_loss(
    opset: int, x: Array, target: Array, weight: Array | None, ignore_index: int, reduction: str
) -> Array:
    graph = Graph(opset)
    inputs = graph.input(x), graph.input(target), graph.constant(weight)
    return graph.result(
        "NegativeLogLikelihoodLoss", *inputs, ignore_index=ignore_index, reduction=reduction
    )
