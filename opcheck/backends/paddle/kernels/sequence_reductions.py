"""The kernels of `sequence_pool` and `sequence_softmax`."""

from paddle import Tensor, _C_ops, _legacy_C_ops

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod
from opcheck.backends.paddle.refusals import unsupported_if


@kernel("sequence_pool", calls="_C_ops.sequence_pool")
def sequence_pool(x: Ragged[Tensor], pool: str, pad_value: float) -> Tensor | Ragged[Tensor]:
    name = "AVERAGE" if pool == "mean" else pool.upper()
    # It takes no maximum of a vector, and no x with fewer rows than sequences.
    with unsupported_if(r"The rank of input shall be greater than 1|The first .*? than batch size"):
        return from_lod(_C_ops.sequence_pool(with_lod(x), False, name, pad_value))


@kernel("sequence_softmax", calls="_legacy_C_ops.sequence_softmax")
def sequence_softmax(x: Ragged[Tensor]) -> Tensor | Ragged[Tensor]:
    return from_lod(_legacy_C_ops.sequence_softmax(with_lod(x)))
