"""Faults of torch's prod."""

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_prod",
    reason="prod keeps its running product in float16, where a long one stops shrinking",
    seen=SEEN,
    checks=["output", "grad", "strides"],
    dtypes=["float16"],
)
def long_axis(x: Array, axis: int) -> bool:
    """
    x = torch.full((4096, 2), 0.9966, dtype=torch.float16)
    x.float().prod(0)  # 8.1e-07
    x.prod(0)  # 8.7e-06
    """
    return x.shape[axis] >= 512
