"""Faults of torch's nn.LSTM."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "stacked_lstm",
    reason="oneDNN's bfloat16 LSTM turns an infinite input into NaN where the input size is odd",
    seen=SEEN,
    dtypes=["bfloat16"],
    checks=["output", "repeat"],
    message="got nan",
)
def infinity_at_an_odd_size(x: Array) -> bool:
    """
    lstm = torch.nn.LSTM(1, 1).bfloat16()
    x = torch.tensor([[[1.0], [torch.inf]]]).bfloat16()
    lstm(x)[0][0, 1]  # NaN; finite under torch.backends.mkldnn.flags(enabled=False)
    """
    return x.shape[-1] % 2 == 1 and bool(np.isinf(x).any())
