"""Faults of torch's conv2d."""

import numpy as np

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "conv2d",
    reason="oneDNN's bfloat16 convolution over an odd number of channels can turn inf into NaN",
    dtypes=["bfloat16"],
    checks=["output"],
)
def infinity_at_an_odd_depth(x: Array, weight: Array) -> Effects:
    """
    x, weight = torch.tensor([[[[1, torch.inf]]]]).bfloat16(), torch.ones(1, 1, 1, 2).bfloat16()
    functional.conv2d(x, weight)  # NaN; inf under torch.backends.mkldnn.flags(enabled=False)
    """
    if weight.shape[1] % 2 == 1 and not np.isfinite(x).all():
        yield Wrong("out", values=np.nan)
        yield Workaround(dtype="float64")
