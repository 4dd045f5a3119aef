"""Faults of torch's layer_norm."""

import math

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "layer_norm",
    reason="layer_norm adds up its parameters' gradients in the half type, so long sums lose terms",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
    message=r"^grad (weight|bias)\[",
)
def many_rows(x: Array) -> bool:
    """
    bias = torch.zeros(8, dtype=torch.bfloat16, requires_grad=True)
    x = torch.randn(4096, 8).bfloat16()
    torch.layer_norm(x, [8], torch.ones_like(bias), bias).sum().backward()
    bias.grad  # 256; right: 4096
    """
    return math.prod(x.shape[:-1]) > 128
