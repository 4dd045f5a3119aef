"""A cache of keys and values in pages: attention over it, and appending to it."""

import numpy as np

from opcheck.reference.sequences import join
from opcheck.reference.softmax import softmax
from opcheck.tensors.dtypes import range_of
from opcheck.tensors.ragged import Array, Ragged


def _slots(pages: Array, length: int, cache: Array) -> tuple[Array, Array]:
    """The page of each token of one sequence, and its place in that page."""
    entries, places = np.divmod(np.arange(length), cache.shape[1])
    return pages[entries], places


def unused_slots(k_cache: Array, page_table: Array, cache_seqlens: Array) -> Array:
    is_unused = np.ones((*k_cache.shape[:2], 1, 1), bool)
    for pages, length in zip(page_table, cache_seqlens, strict=True):
        is_unused[_slots(pages, length, k_cache)] = False
    return is_unused


def paged_attention(
    q: Ragged[Array],
    k_cache: Array,
    v_cache: Array,
    page_table: Array,
    cache_seqlens: Array,
    causal: bool,
    scale: float | None,
    sliding_window: int | None,
    softcap: float | None,
) -> Ragged[Array]:
    """The queries of a sequence belong to its last tokens."""
    _, heads, width = q.values.shape

    def attend(queries: Array, pages: Array, length: int) -> Array:
        k, v = (
            np.repeat(cache[_slots(pages, length, cache)], heads // cache.shape[2], axis=1)
            for cache in (k_cache, v_cache)
        )
        scores = queries.swapaxes(0, 1) @ k.transpose(1, 2, 0)
        scores = scores * (width**-0.5 if scale is None else scale)
        if softcap is not None:
            scores = softcap * np.tanh(scores / softcap)
        behind = np.arange(length - len(queries), length)[:, None] - np.arange(length)
        is_seen = (behind >= 0) | (not causal)
        if sliding_window is not None:
            is_seen &= behind < sliding_window
        return (softmax(np.where(is_seen, scores, -np.inf), -1) @ v.swapaxes(0, 1)).swapaxes(0, 1)

    rows = list(map(attend, q.sequences(), page_table, cache_seqlens))
    return Ragged(join(rows, q.values), q.offsets)


def kv_cache_append(
    key: Array,
    value: Array,
    k_cache: Array,
    v_cache: Array,
    slot_mapping: Array,
    cache_dtype: str,
    k_scale: float,
    v_scale: float,
) -> tuple[Array, Array]:
    """The new caches, before they are rounded."""
    is_kept = slot_mapping != -1

    def appended(cache: Array, rows: Array, scale: float) -> Array:
        if cache_dtype != "auto":
            rows = np.clip(rows / scale, *range_of(cache_dtype))
        cache = cache.copy()
        cache[np.divmod(slot_mapping[is_kept], cache.shape[1])] = rows[is_kept]
        return cache

    return appended(k_cache, key, k_scale), appended(v_cache, value, v_scale)
