"""Faults of torch's histc."""

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS


@known_fault(
    "histc",
    reason="histc counts in the half type, so a count stops at 256 or 2048",
    dtypes=["float16", "bfloat16"],
)
def full_bin(dtype: str) -> Effects:
    """
    torch.histc(torch.zeros(4096, dtype=torch.bfloat16), 1, 0, 1)  # 256; right: 4096
    """
    yield Wrong("out", values=1 / FLOATS[dtype].roundoff)
    yield Workaround(dtype="float64")
