"""Faults of torch's gelu."""

import numpy as np

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "gelu", reason="gelu by erf gives NaN for +inf in a contiguous tensor", checks=["output"]
)
def infinity(x: Array, approximate: bool) -> Effects:
    """
    torch.nn.functional.gelu(torch.tensor([torch.inf]))  # inf
    torch.nn.functional.gelu(torch.tensor([torch.inf, torch.inf]))  # NaN, NaN
    """
    if not approximate and np.isposinf(x).any():
        yield Wrong("out", np.isposinf(x), values=np.nan)
