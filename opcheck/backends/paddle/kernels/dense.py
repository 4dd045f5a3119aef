"""The matrix product, activations, embedding and attention."""

import paddle
from paddle import Tensor
from paddle.nn import functional

from opcheck import Unsupported
from opcheck.backends.paddle.kernels import kernel
from opcheck.tensors.dtypes import DTYPES


@kernel("matmul")
def matmul(a: Tensor, b: Tensor) -> Tensor:
    return paddle.matmul(a, b)


@kernel("gelu")
def gelu(x: Tensor, approximate: bool) -> Tensor:
    return functional.gelu(x, approximate)


@kernel("silu")
def silu(x: Tensor) -> Tensor:
    return functional.silu(x)


@kernel("swiglu")
def swiglu(gate: Tensor, up: Tensor) -> Tensor:
    return functional.swiglu(gate, up)


@kernel("embedding", dtypes=DTYPES)
def embedding(weight: Tensor, indices: Tensor) -> Tensor:
    return functional.embedding(indices, weight)


@kernel("attention")
def attention(
    q: Tensor, k: Tensor, v: Tensor, mask: Tensor | None, causal: bool, scale: float | None
) -> Tensor:
    if causal and mask is not None:
        raise Unsupported("Paddle documents that is_causal makes it ignore a mask")
    swap = [0, 2, 1, 3]  # Paddle has positions before heads
    q, k, v = (each.transpose(swap) for each in (q, k, v))
    out = functional.scaled_dot_product_attention(q, k, v, mask, is_causal=causal, scale=scale)
    return out.transpose(swap)
