"""The kernel of `attention`."""

from paddle import Tensor
from paddle.nn import functional

from opcheck import Unsupported
from opcheck.backends.paddle.kernels import kernel


@kernel("attention", calls="functional.scaled_dot_product_attention")
def attention(
    q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None, causal: bool, scale: float | None
) -> Tensor:
    if causal and mask is not None:
        raise Unsupported("Paddle documents that is_causal makes it ignore a mask")
    swap = [0, 2, 1, 3]  # Paddle has positions before heads
    q, k, v = (each.transpose(swap) for each in (q, k, v))
    out = functional.scaled_dot_product_attention(q, k, v, mask, is_causal=causal, scale=scale)
    return out.transpose(swap)
