"""Arithmetic on two tensors of one dtype."""

from collections.abc import Sequence
from typing import Any

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import kernel
from opcheck.tensors.ragged import Array

FLOATS = ("float64", "float32", "float16")
INTEGERS = ("int64", "int32", "int16", "int8", "uint8")


def register_binary(op: str, node: str, dtypes: Sequence[str], **attributes: Any) -> None:
    @kernel(op, calls=node, opsets=[20], dtypes=dtypes)
    def one_node(opset: int, x: Array, y: Array) -> Array:
        graph = Graph(opset)
        return graph.result(node, graph.input(x), graph.input(y), **attributes)


register_binary("add", "Add", FLOATS + INTEGERS)
register_binary("sub", "Sub", FLOATS + INTEGERS)
register_binary("mul", "Mul", FLOATS + INTEGERS)
register_binary("div", "Div", FLOATS)
register_binary("pow", "Pow", (*FLOATS, "int64", "int32"))
register_binary("remainder", "Mod", INTEGERS)
register_binary("fmod", "Mod", FLOATS + INTEGERS, fmod=1)
register_binary("maximum", "Max", FLOATS + INTEGERS)
register_binary("minimum", "Min", FLOATS + INTEGERS)
