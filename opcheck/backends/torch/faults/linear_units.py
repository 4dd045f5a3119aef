"""Faults of torch's gelu."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "gelu",
    reason="gelu by erf gives NaN for +inf in a contiguous tensor",
    seen=SEEN,
    checks=["output"],
    message="(?i)got +nan +want +inf",
)
def infinity(x: Array, approximate: bool) -> bool:
    """
    torch.nn.functional.gelu(torch.tensor([torch.inf]))  # inf
    torch.nn.functional.gelu(torch.tensor([torch.inf, torch.inf]))  # NaN, NaN
    """
    return not approximate and bool(np.isposinf(x).any())
