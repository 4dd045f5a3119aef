"""The kernel of `gru`."""

import paddle
from paddle import Tensor, _C_ops

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod


def packed_weights(gate_weight: Tensor, candidate_weight: Tensor) -> Tensor:
    """[D, 3D] in name only: its memory holds all of one weight, then all of the other."""
    memory = paddle.concat([gate_weight.flatten(), candidate_weight.flatten()])
    return memory.reshape([len(candidate_weight), -1])


@kernel("gru", calls="_C_ops.gru")
def gru(
    x: Ragged[Tensor],
    gate_weight: Tensor,
    candidate_weight: Tensor,
    bias: Tensor | None,
    h0: Tensor | None,
    is_reverse: bool,
    origin_mode: bool,
    gate_activation: str,
    candidate_activation: str,
) -> Tensor | Ragged[Tensor]:
    weight = packed_weights(gate_weight, candidate_weight)
    options = candidate_activation, gate_activation, is_reverse, origin_mode
    return from_lod(_C_ops.gru(with_lod(x), h0, weight, bias, *options, False))
