"""The kernel of `sequence_mask`."""

from paddle import Tensor
from paddle.nn import functional

from opcheck.backends.paddle.kernels import kernel


@kernel("sequence_mask", calls="functional.sequence_mask")
def sequence_mask(length: Tensor, max_length: int) -> Tensor:
    return functional.sequence_mask(length, max_length)
