"""Attention, by torch's scaled_dot_product_attention."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged, widened


def _triangle(queries: int, keys: int, ahead: int, like: Tensor) -> Tensor:
    return like.new_ones((queries, keys), dtype=torch.bool).tril(ahead)


@kernel("attention", mixed=True)
def attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    mask: Tensor | None,
    causal: bool,
    scale: float | None,
    attn_mask: Tensor | None = None,
    attn_bias: Tensor | None = None,
) -> Tensor:
    # torch takes one mask, or else the causal triangle.
    if attn_bias is not None:
        mask = attn_bias if mask is None else widened(mask) + attn_bias
    if attn_mask is not None:
        mask = attn_mask if mask is None else mask.where(attn_mask, -math.inf)
    if causal and mask is not None:
        hidden = -math.inf if mask.is_floating_point() else False
        mask, causal = mask.where(_triangle(q.shape[2], k.shape[2], 0, q), hidden), False
    return functional.scaled_dot_product_attention(
        q, k, v, mask, is_causal=causal, scale=scale, enable_gqa=q.shape[1] != k.shape[1]
    )


@kernel("varlen_attention")
def varlen_attention(
    q: Ragged[Tensor], k: Ragged[Tensor], v: Ragged[Tensor], causal: bool, scale: float | None
) -> Ragged[Tensor]:
    require_ragged("q", q)
    require_ragged("k", k)
    require_ragged("v", v)
    require(torch.equal(k.offsets[0], v.offsets[0]), "v must have the lengths of k")
    heads, width = q.values.shape[1], v.values.shape[2]
    outs = [q.values.new_empty((0, heads, width))]
    for queries, keys, values in zip(q.sequences(), k.sequences(), v.sequences(), strict=True):
        # torch's is_causal starts the triangle at the first key; here it ends at the last.
        ahead = len(keys) - len(queries)
        out = functional.scaled_dot_product_attention(
            queries.transpose(0, 1)[None],
            keys.transpose(0, 1)[None],
            values.transpose(0, 1)[None],
            _triangle(len(queries), len(keys), ahead, queries) if causal else None,
            scale=scale,
            enable_gqa=heads != keys.shape[1],
        )
        outs.append(out[0].transpose(0, 1))
    return Ragged(torch.cat(outs), q.offsets)
