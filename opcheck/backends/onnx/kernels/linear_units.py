"""GELU and SiLU, and the activations that follow a convolution."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array


def activate(graph: Graph, activation: str, x: str) -> str:
    if activation == "identity":
        return x
    if activation != "silu":
        return graph.node(activation.title(), x)
    if graph.opset >= 24:
        return graph.node("Swish", x)
    return graph.node("Mul", x, graph.node("Sigmoid", x))


@kernel("gelu", calls="Gelu", opsets=[20])
def gelu(opset: int, x: Array, approximate: bool) -> Array:
    graph = Graph(opset)
    return graph.result("Gelu", graph.input(x), approximate="tanh" if approximate else "none")


@kernel("silu", calls="Sigmoid, Mul, Swish", opsets=[13, 24])
def silu(opset: int, x: Array) -> Array:
    graph = Graph(opset)
    return graph.run(activate(graph, "silu", graph.input(x)))[0]


@kernel("swiglu", calls="Sigmoid, Mul, SwiGLU", opsets=[13, 28])
def swiglu(opset: int, gate: Array, up: Array) -> Array:
    graph = Graph(opset)
    if opset >= 28:
        # A release without this operator would still refuse wrong shapes, which shows nothing.
        probe = Graph(opset)
        probe.load(probe.node("SwiGLU", probe.input(gate), probe.input(gate)))
        return graph.result("SwiGLU", graph.input(gate), graph.input(up))
    return graph.result("Mul", activate(graph, "silu", graph.input(gate)), graph.input(up))
