"""Functions of each element of one tensor."""

from collections.abc import Sequence

import numpy as np

from opcheck.backends.onnx.graph import Graph, float_attribute
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array

_FLOATS = ("float64", "float32", "float16")
_SIGNED = ("int64", "int32", "int16", "int8")
_OF_FLOATS = """
Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Floor IsInf IsNaN Log Reciprocal Round
Sigmoid Sin Sinh Sqrt Tan Tanh
"""


def _register(op: str, node: str, dtypes: Sequence[str] | None = None) -> None:
    @kernel(op, calls=node, opsets=[20], dtypes=dtypes)
    def one_node(opset: int, x: Array) -> Array:
        graph = Graph(opset)
        return graph.result(node, graph.input(x))


for _node in _OF_FLOATS.split():
    _register(_node.lower(), _node)
_register("abs", "Abs", (*_FLOATS, *_SIGNED, "uint8"))
_register("sign", "Sign", (*_FLOATS, *_SIGNED, "uint8"))
_register("neg", "Neg", (*_FLOATS, *_SIGNED))
_register("relu", "Relu", (*_FLOATS, "int32", "int8"))
_register("bitwise_not", "BitwiseNot", (*_SIGNED, "uint8"))
_register("logical_not", "Not", ["bool"])


@kernel("leaky_relu", calls="LeakyRelu", opsets=[20])
def leaky_relu(opset: int, x: Array, negative_slope: float) -> Array:
    graph, alpha = Graph(opset), float_attribute("alpha", negative_slope, x)
    return graph.result("LeakyRelu", graph.input(x), alpha=alpha)


@kernel("elu", calls="Elu", opsets=[20])
def elu(opset: int, x: Array, alpha: float) -> Array:
    graph = Graph(opset)
    return graph.result("Elu", graph.input(x), alpha=float_attribute("alpha", alpha, x))


@kernel("hardtanh", calls="Clip", opsets=[20])
def hardtanh(opset: int, x: Array, min_val: float, max_val: float) -> Array:
    graph = Graph(opset)
    bounds = (graph.constant(np.array(bound, x.dtype)) for bound in (min_val, max_val))
    return graph.result("Clip", graph.input(x), *bounds)
