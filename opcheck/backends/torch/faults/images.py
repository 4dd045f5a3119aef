"""Faults of torch's conv2d."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "conv2d",
    reason="oneDNN's bfloat16 convolution over an odd number of channels can turn inf into NaN",
    seen=SEEN,
    dtypes=["bfloat16"],
    checks=["output"],
    message="got +nan",
)
def infinity_at_an_odd_depth(x: Array, weight: Array) -> bool:
    """
    x, weight = torch.tensor([[[[1, torch.inf]]]]).bfloat16(), torch.ones(1, 1, 1, 2).bfloat16()
    functional.conv2d(x, weight)  # NaN; inf under torch.backends.mkldnn.flags(enabled=False)
    """
    return weight.shape[1] % 2 == 1 and not np.isfinite(x).all()
