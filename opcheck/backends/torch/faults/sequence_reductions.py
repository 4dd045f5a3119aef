"""Known faults of `torch.segment_reduce`."""

from opcheck.backends.fault_conditions import SHORT_SUM
from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "sequence_pool",
    reason="segment_reduce adds up in the half type itself, so long sums lose terms",
    seen=SEEN,
    checks=["output"],
    dtypes=["float16", "bfloat16"],
    message="allowed",
)
def half_accumulator(x: Ragged[Array], pool: str) -> bool:
    """A short sum rounds too few times to leave the allowance, so it is not excused.

    x = torch.ones(4096, dtype=torch.bfloat16)
    torch.segment_reduce(x, "sum", offsets=torch.tensor([0, 4096]))  # 256; 2048 in float16
    x.sum()  # 4096
    """
    return pool in ("sum", "mean") and bool((x.lengths[-1] > SHORT_SUM).any())
