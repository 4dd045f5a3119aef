"""Layer and group normalisation. Paddle's rms_norm has no CPU kernel."""

from paddle import Tensor
from paddle.nn import functional

from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.refusals import unsupported_if


@kernel("layer_norm", calls="functional.layer_norm")
def layer_norm(x: Tensor, weight: Tensor | None, bias: Tensor | None, eps: float) -> Tensor:
    # It takes no x of rank 1, and no eps above 0.001.
    with unsupported_if(r"'\w+' in Op\(LayerNorm\) should be (greater than zero|between.*?0\.001)"):
        return functional.layer_norm(x, x.shape[-1], weight, bias, eps)


@kernel("group_norm", calls="functional.group_norm")
def group_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor:
    return functional.group_norm(x, groups, epsilon=eps, weight=weight, bias=bias)


@kernel("group_norm", calls="functional.group_norm", form="nhwc")
def group_norm_channels_last(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor:
    """Paddle picks its channels-last code by an argument, never by the strides."""
    x = x.transpose([0, 2, 3, 1])
    out = functional.group_norm(
        x, groups, epsilon=eps, weight=weight, bias=bias, data_format="NHWC"
    )
    return out.transpose([0, 3, 1, 2])
