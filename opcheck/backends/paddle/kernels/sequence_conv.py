"""The kernel of `sequence_conv`."""

from paddle import Tensor, _C_ops

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod


@kernel("sequence_conv", calls="_C_ops.sequence_conv", dtypes=["float32"])
def sequence_conv(
    x: Ragged[Tensor], weight: Tensor, context_length: int, context_start: int | None
) -> Tensor | Ragged[Tensor]:
    start = -(context_length // 2) if context_start is None else context_start
    return from_lod(
        _C_ops.sequence_conv(with_lod(x), None, weight, context_length, False, start, 1)
    )
