"""Kernels for a paged cache. Each is correct when its `fault` is None."""

import ml_dtypes
import numpy as np

from opcheck import Ragged


def paged_attention(
    fault, q, k_cache, v_cache, page_table, cache_seqlens, causal, scale, sliding_window, softcap
):
    """Loads whole pages, as a GPU kernel does, and masks the slots past the length."""
    _, heads, width = q.values.shape
    outs = [q.values[:0]]
    for queries, pages, length in zip(q.sequences(), page_table, cache_seqlens, strict=True):
        k, v = (
            cache[pages].reshape(-1, *cache.shape[2:]).astype(np.float32)
            for cache in (k_cache, v_cache)
        )
        k, v = (each.repeat(heads // each.shape[1], 1).swapaxes(0, 1) for each in (k, v))
        keys, positions = np.arange(k.shape[1]), np.arange(length - len(queries), length)[:, None]
        is_used = keys < length + (fault == "reads one slot past the length")
        is_loaded = is_used | (keys == length) & (fault == "loads one value past the length")
        if fault != "multiplies unused values by 0":
            v = np.where(is_loaded[:, None], v, 0)
        is_seen = np.broadcast_to(is_used, (len(queries), len(keys)))
        if causal and len(queries) > 1:  # a single query sees every key anyway
            is_seen = is_seen & (keys <= positions)
        if sliding_window:
            is_seen = is_seen & (keys > positions - sliding_window)
        scores = queries.astype(np.float32).swapaxes(0, 1) @ k.mT * (scale or width**-0.5)
        scores = np.tanh(scores / softcap) * softcap if softcap else scores
        if fault == "adds -inf to unused scores":
            scores = scores + np.where(is_seen, 0, -np.inf)
        else:
            scores = np.where(is_seen, scores, -np.inf)
        weights = np.exp(scores - scores.max(2, keepdims=True))
        out = weights @ v / weights.sum(2, keepdims=True)
        outs.append(out.swapaxes(0, 1).astype(queries.dtype))
    return Ragged(np.concatenate(outs), q.offsets)


def kv_cache_append(
    fault, key, value, k_cache, v_cache, slot_mapping, cache_dtype, k_scale, v_scale
):
    for cache, rows, scale in ((k_cache, key, k_scale), (v_cache, value, v_scale)):
        if cache_dtype != "auto":
            largest = float(ml_dtypes.finfo(cache.dtype).max)
            rows = rows.astype(np.float32) * (1 / scale)
            rows = rows if fault == "fp8 does not saturate" else rows.clip(-largest, largest)
        slots = cache.reshape(-1, *cache.shape[2:])
        for slot, row in zip(slot_mapping, rows.astype(cache.dtype), strict=True):
            if slot < 0 and fault != "writes slot -1":
                continue
            slots[slot] = row
            is_neighbour_free = slot + 1 < len(slots) and slot + 1 not in slot_mapping
            if is_neighbour_free and fault == "clears the next slot":
                slots[slot + 1] = 0
            if is_neighbour_free and fault == "writes one element into the next slot":
                slots[slot + 1, 0, 0] = row[-1, -1]


def merge_attention_states(fault, out_a, lse_a, out_b, lse_b):
    peak = np.maximum(np.maximum(lse_a, lse_b), np.finfo(np.float32).min)
    a, b = np.exp(lse_a - peak), np.exp(lse_b - peak)
    out = a[..., None] * out_a.astype(np.float32) + b[..., None] * out_b.astype(np.float32)
    lse = peak + np.log(a + b)
    if fault == "rounds its float32 output through bfloat16":
        lse = lse.astype(out_a.dtype).astype(np.float32)
    return (out / np.maximum(a + b, 1)[..., None]).astype(out_a.dtype), lse
