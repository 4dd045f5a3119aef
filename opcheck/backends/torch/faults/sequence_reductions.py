"""Known faults of `torch.segment_reduce`."""

import numpy as np

from opcheck.backends.fault_effects import half_sum
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.dtypes import cast
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "sequence_pool",
    reason="segment_reduce adds up in the half type itself, so long sums lose terms",
    checks=["output"],
    dtypes=["float16", "bfloat16"],
    evidence="Its CUDA source, too, keeps the running sum in the tensor's own type.",
)
def half_accumulator(x: Ragged[Array], pool: str, dtype: str) -> Effects:
    """
    x = torch.ones(4096, dtype=torch.bfloat16)
    torch.segment_reduce(x, "sum", offsets=torch.tensor([0, 4096]))  # 256; 2048 in float16
    x.sum()  # 4096
    """
    if pool in ("sum", "mean"):
        lengths = x.lengths[-1]
        total = half_sum(len(lengths), np.repeat(np.arange(len(lengths)), lengths), x.values, dtype)
        counts = cast(cast(lengths, dtype), "float64").reshape(-1, *[1] * (total.ndim - 1))
        yield Wrong("out", values=total / counts if pool == "mean" else total)
