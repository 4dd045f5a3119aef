"""The kernel of `matmul`."""

import paddle
from paddle import Tensor

from opcheck.backends.paddle.kernels import kernel


@kernel("matmul", calls="paddle.matmul")
def matmul(a: Tensor, b: Tensor) -> Tensor:
    return paddle.matmul(a, b)
