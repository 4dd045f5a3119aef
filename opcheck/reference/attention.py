"""Scaled dot-product attention, over padded batches and over packed sequences."""

import numpy as np

from opcheck.reference.sequences import join
from opcheck.tensors.ragged import Array, Ragged


def _attend(q: Array, k: Array, v: Array, bias: Array, scale: float | None) -> Array:
    """softmax(scale * q @ k^T + bias) @ v, for tensors of [..., heads, rows, width]."""
    if scale is None:
        scale = 1 / np.sqrt(q.shape[-1])
    k, v = (np.repeat(each, q.shape[-3] // k.shape[-3], axis=-3) for each in (k, v))
    scores = scale * (q @ k.swapaxes(-1, -2)) + bias
    # A query that sees no key gets a finite peak, and so weights of 0. Others add up to 1 or more.
    peak = scores.max(axis=-1, keepdims=True, initial=np.finfo(float).min)
    weights = np.exp(scores - peak)
    return weights @ v / np.maximum(weights.sum(axis=-1, keepdims=True), 1)


def _hiding(queries: int, keys: int, causal: bool, ahead: int) -> Array:
    """The bias by which a causal query i sees only the keys j <= i + ahead."""
    return np.where(np.tri(queries, keys, ahead, dtype=bool) | (not causal), 0.0, -np.inf)


def attention(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None,
    causal: bool,
    scale: float | None,
    attn_mask: Array | None = None,
    attn_bias: Array | None = None,
) -> Array:
    """The causal triangle starts at the first query and the first key."""
    bias = _hiding(q.shape[2], k.shape[2], causal, 0)
    if attn_mask is not None:
        bias = np.where(attn_mask, bias, -np.inf)
    for added in (mask, attn_bias):
        bias = bias if added is None else bias + added
    return _attend(q, k, v, bias, scale)


def varlen_attention(
    q: Ragged[Array], k: Ragged[Array], v: Ragged[Array], causal: bool, scale: float | None
) -> Ragged[Array]:
    """The causal triangle ends at the last query and the last key of each sequence."""

    def attend(queries: Array, keys: Array, values: Array) -> Array:
        bias = _hiding(len(queries), len(keys), causal, len(keys) - len(queries))
        queries, keys, values = (rows.swapaxes(0, 1) for rows in (queries, keys, values))
        return _attend(queries, keys, values, bias, scale).swapaxes(0, 1)

    rows = list(map(attend, q.sequences(), k.sequences(), v.sequences()))
    return Ragged(join(rows, np.empty((*q.values.shape[:2], v.values.shape[2]))), q.offsets)
