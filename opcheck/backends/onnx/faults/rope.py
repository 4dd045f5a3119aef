"""Faults of RotaryEmbedding."""

from opcheck.backends.onnx.faults import known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "rope",
    reason="RotaryEmbedding accepts an odd width, which ONNX rules out",
    checks=["error"],
)
def odd_width(x: Array) -> bool:
    """
    run(23, "y = RotaryEmbedding(x, c, s)", x=[[[[1, 2, 3]]]], c=[[[0]]], s=[[[1]]])
    # -2, 1, and a last element without meaning; right: an error
    """
    return x.shape[-1] % 2 == 1
