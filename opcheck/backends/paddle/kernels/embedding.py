"""The kernel of `embedding`."""

from paddle import Tensor
from paddle.nn import functional

from opcheck.backends.paddle.kernels import kernel
from opcheck.tensors.dtypes import DTYPES


@kernel("embedding", calls="functional.embedding", dtypes=DTYPES)
def embedding(weight: Tensor, indices: Tensor) -> Tensor:
    return functional.embedding(indices, weight)
