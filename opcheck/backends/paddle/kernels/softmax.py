"""The kernels of `log_softmax`, `logsumexp` and `softmax`."""

import paddle
from paddle import Tensor
from paddle.nn import functional

from opcheck.backends.paddle.kernels import kernel


@kernel("logsumexp", calls="paddle.logsumexp")
def logsumexp(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.logsumexp(x, axis, keepdims)


@kernel("softmax", calls="functional.softmax")
def softmax(x: Tensor, axis: int) -> Tensor:
    return functional.softmax(x, axis)


@kernel("log_softmax", calls="functional.log_softmax")
def log_softmax(x: Tensor, axis: int) -> Tensor:
    return functional.log_softmax(x, axis)
