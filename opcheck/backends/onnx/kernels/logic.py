"""Bitwise and logical ops. ONNX shifts only unsigned integers, and has `And` only for booleans."""

from opcheck.backends.onnx.kernels.binary import INTEGERS, register_binary

for _node in ("And", "Or", "Xor"):
    register_binary(f"bitwise_{_node.lower()}", f"Bitwise{_node}", INTEGERS)
    register_binary(f"logical_{_node.lower()}", _node, ["bool"])
