"""The kernel of `topk`."""

import paddle
from paddle import Tensor

from opcheck.backends.paddle.kernels import kernel


@kernel("topk", calls="paddle.topk", dtypes=["float64", "float32", "float16"])
def topk(x: Tensor, k: int) -> tuple[Tensor, Tensor]:
    values, indices = paddle.topk(x, k)
    return values, indices
