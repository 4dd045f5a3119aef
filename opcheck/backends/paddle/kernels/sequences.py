"""The sequence ops that Paddle 3 still has. Most have only a private entry point left."""

import paddle
from paddle import Tensor, _C_ops, _legacy_C_ops
from paddle.nn import functional

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod
from opcheck.backends.paddle.refusals import unsupported_if
from opcheck.tensors.ragged import map_values

_ACTIVATIONS = {
    "identity": lambda z: z,
    "relu": functional.relu,
    "sigmoid": functional.sigmoid,
    "tanh": paddle.tanh,
}


@kernel("row_conv", dtypes=["float32"])
def row_conv(
    x: Tensor | Ragged[Tensor], weight: Tensor, activation: str
) -> Tensor | Ragged[Tensor]:
    """The activation is a second op, as in paddle.static.nn.row_conv."""
    out = from_lod(_legacy_C_ops.row_conv(with_lod(x), weight))
    return map_values(_ACTIVATIONS[activation], out)


@kernel("sequence_conv", dtypes=["float32"])
def sequence_conv(
    x: Ragged[Tensor], weight: Tensor, context_length: int, context_start: int | None
) -> Tensor | Ragged[Tensor]:
    start = -(context_length // 2) if context_start is None else context_start
    return from_lod(
        _C_ops.sequence_conv(with_lod(x), None, weight, context_length, False, start, 1)
    )


@kernel("sequence_expand")
def sequence_expand(
    x: Tensor | Ragged[Tensor], y: Ragged[Tensor], ref_level: int
) -> Tensor | Ragged[Tensor]:
    return from_lod(_legacy_C_ops.sequence_expand(with_lod(x), with_lod(y), "ref_level", ref_level))


@kernel("sequence_mask")
def sequence_mask(length: Tensor, max_length: int) -> Tensor:
    return functional.sequence_mask(length, max_length)


@kernel("sequence_pool")
def sequence_pool(x: Ragged[Tensor], pool: str, pad_value: float) -> Tensor | Ragged[Tensor]:
    name = "AVERAGE" if pool == "mean" else pool.upper()
    # It takes no maximum of a vector, and no x with fewer rows than sequences.
    with unsupported_if(r"The rank of input shall be greater than 1|The first .*? than batch size"):
        return from_lod(_C_ops.sequence_pool(with_lod(x), False, name, pad_value))


@kernel("sequence_softmax")
def sequence_softmax(x: Ragged[Tensor]) -> Tensor | Ragged[Tensor]:
    return from_lod(_legacy_C_ops.sequence_softmax(with_lod(x)))
