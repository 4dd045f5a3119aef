"""Comparisons of two tensors of one dtype."""

from opcheck.backends.onnx.kernels.binary import FLOATS, INTEGERS, register_binary

register_binary("eq", "Equal", (*FLOATS, *INTEGERS, "bool"))
register_binary("lt", "Less", FLOATS + INTEGERS)
register_binary("le", "LessOrEqual", FLOATS + INTEGERS)
register_binary("gt", "Greater", FLOATS + INTEGERS)
register_binary("ge", "GreaterOrEqual", FLOATS + INTEGERS)
