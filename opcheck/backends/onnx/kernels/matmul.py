"""The matrix product, alone and with something added to it."""

from opcheck.backends.onnx.graph import Graph, float_attribute
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array


@kernel("matmul", calls="MatMul", opsets=[13])
def matmul(opset: int, a: Array, b: Array) -> Array:
    graph = Graph(opset)
    return graph.result("MatMul", graph.input(a), graph.input(b))


@kernel("linear", calls="MatMul, Add", opsets=[14])
def linear(opset: int, x: Array, weight: Array, bias: Array | None) -> Array:
    graph = Graph(opset)
    out = graph.node("MatMul", graph.input(x), graph.constant(weight.T))
    return graph.run(out if bias is None else graph.node("Add", out, graph.constant(bias)))[0]


@kernel("addmm", calls="Gemm", opsets=[13])
def addmm(opset: int, x: Array, mat1: Array, mat2: Array, beta: float, alpha: float) -> Array:
    graph = Graph(opset)
    inputs = graph.input(mat1), graph.constant(mat2), graph.constant(x)
    alpha, beta = float_attribute("alpha", alpha, x), float_attribute("beta", beta, x)
    return graph.result("Gemm", *inputs, alpha=alpha, beta=beta)
