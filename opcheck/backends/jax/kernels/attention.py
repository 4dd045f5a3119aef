"""Attention, by `nn.dot_product_attention`."""

from jax import Array, nn

from opcheck import Unsupported
from opcheck.backends.jax.kernels import kernel


@kernel("attention", calls="nn.dot_product_attention")
def attention(
    q: Array, k: Array, v: Array, mask: Array | None, causal: bool, scale: float | None
) -> Array:
    if q.shape[-1] == k.shape[-1] != v.shape[-1]:
        raise Unsupported("dot_product_attention takes only values as wide as the keys")
    steps_first = (each.swapaxes(1, 2) for each in (q, k, v))
    out = nn.dot_product_attention(*steps_first, bias=mask, scale=scale, is_causal=causal)
    return out.swapaxes(1, 2)
