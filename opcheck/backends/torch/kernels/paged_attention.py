"""Attention over a paged cache by an online softmax, and appending to the cache."""

import math

import torch
from torch import Tensor

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged, require_shape, widened

_BLOCK = 256  # keys at a time, rounded up to whole pages


@kernel("paged_attention")
def paged_attention(
    q: Ragged[Tensor],
    k_cache: Tensor,
    v_cache: Tensor,
    page_table: Tensor,
    cache_seqlens: Tensor,
    causal: bool,
    scale: float | None,
    sliding_window: int | None,
    softcap: float | None,
) -> Ragged[Tensor]:
    require_ragged("q", q)
    (_, heads, width), (_, page_size, groups, _) = q.values.shape, k_cache.shape
    require(heads % groups == 0, "the heads of the cache must divide those of q")
    require_shape("v_cache", v_cache, *k_cache.shape)
    step = math.ceil(_BLOCK / page_size)

    def attend(queries: Tensor, pages: Tensor, length: int) -> Tensor:
        queries = widened(queries).unflatten(1, (groups, heads // groups))
        queries = queries * (1 / math.sqrt(width) if scale is None else scale)
        positions = torch.arange(length - len(queries), length, device=queries.device)
        positions = positions[:, None, None, None]
        out, total = torch.zeros_like(queries), torch.zeros_like(queries[..., :1])
        peak = total + torch.finfo(total.dtype).min  # finite, for a block that is all hidden
        for first in range(0, math.ceil(length / page_size), step):
            start, block = first * page_size, pages[first : first + step]
            k, v = (widened(c[block].flatten(0, 1)[: length - start]) for c in (k_cache, v_cache))
            scores = torch.einsum("qghe,kge->qghk", queries, k)
            if softcap is not None:
                scores = scores.div(softcap).tanh().mul(softcap)
            keys = torch.arange(start, start + len(k), device=k.device)
            if causal:
                scores = scores.masked_fill(keys > positions, -math.inf)
            if sliding_window is not None:
                scores = scores.masked_fill(keys <= positions - sliding_window, -math.inf)
            before, peak = peak, peak.maximum(scores.amax(3, keepdim=True))
            weights, fading = (scores - peak).exp(), (before - peak).exp()
            total = fading * total + weights.sum(3, keepdim=True)
            out = fading * out + torch.einsum("qghk,kge->qghe", weights, v)
        return (out / total).flatten(1, 2).to(q.values.dtype)

    sequences = zip(q.sequences(), page_table, cache_seqlens.tolist(), strict=True)
    return Ragged(torch.cat([q.values[:0], *(attend(*each) for each in sequences)]), q.offsets)


@kernel("kv_cache_append", mixed=True)
def kv_cache_append(
    key: Tensor,
    value: Tensor,
    k_cache: Tensor,
    v_cache: Tensor,
    slot_mapping: Tensor,
    cache_dtype: str,
    k_scale: float,
    v_scale: float,
) -> None:
    require_shape("key", key, len(slot_mapping), *k_cache.shape[2:])
    require_shape("value", value, *key.shape)
    require_shape("v_cache", v_cache, *k_cache.shape)
    (tokens,) = torch.where(slot_mapping >= 0)
    slots, page_size = slot_mapping[tokens], k_cache.shape[1]
    for cache, rows, scale in ((k_cache, key[tokens], k_scale), (v_cache, value[tokens], v_scale)):
        if cache_dtype != "auto":
            largest = torch.finfo(cache.dtype).max
            rows = widened(rows).div(scale).clamp(-largest, largest).to(cache.dtype)
        cache[slots // page_size, slots % page_size] = rows
