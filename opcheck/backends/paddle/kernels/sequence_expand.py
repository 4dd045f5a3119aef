"""The kernel of `sequence_expand`."""

from paddle import Tensor, _legacy_C_ops

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod


@kernel("sequence_expand", calls="_legacy_C_ops.sequence_expand")
def sequence_expand(
    x: Tensor | Ragged[Tensor], y: Ragged[Tensor], ref_level: int
) -> Tensor | Ragged[Tensor]:
    return from_lod(_legacy_C_ops.sequence_expand(with_lod(x), with_lod(y), "ref_level", ref_level))
