"""The kernel of `row_conv`."""

import paddle
from paddle import Tensor, _legacy_C_ops
from paddle.nn import functional

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod
from opcheck.tensors.ragged import map_values

_ACTIVATIONS = {
    "identity": lambda z: z,
    "relu": functional.relu,
    "sigmoid": functional.sigmoid,
    "tanh": paddle.tanh,
}


@kernel("row_conv", calls="_legacy_C_ops.row_conv", dtypes=["float32"])
def row_conv(
    x: Tensor | Ragged[Tensor], weight: Tensor, activation: str
) -> Tensor | Ragged[Tensor]:
    """The activation is a second op, as in paddle.static.nn.row_conv."""
    out = from_lod(_legacy_C_ops.row_conv(with_lod(x), weight))
    return map_values(_ACTIVATIONS[activation], out)
