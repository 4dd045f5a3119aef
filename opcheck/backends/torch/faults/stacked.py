"""Faults of torch's nn.LSTM."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import SEEN_WITHOUT_BF16, known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "stacked_lstm",
    reason="oneDNN's bfloat16 LSTM turns an infinite input into NaN where the input size is odd",
    seen=SEEN_WITHOUT_BF16,
    dtypes=["bfloat16"],
    checks=["output"],
)
def infinity_at_an_odd_size(x: Array, outputs: Tensors) -> Effects:
    """
    lstm = torch.nn.LSTM(1, 1).bfloat16()
    x = torch.tensor([[[1.0], [torch.inf]]]).bfloat16()
    lstm(x)[0][0, 1]  # NaN; finite under torch.backends.mkldnn.flags(enabled=False)
    """
    if x.shape[-1] % 2 == 1 and np.isinf(x).any():
        yield from (Wrong(name, values=np.nan) for name in outputs)
        yield Workaround(dtype="float64")
