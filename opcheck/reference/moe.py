"""A mixture of experts: the choice of experts, and the experts themselves."""

import numpy as np

from opcheck.reference.activations import sigmoid
from opcheck.reference.softmax import softmax
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


def _scores(logits: Array, scoring_func: str) -> Array:
    return softmax(logits, -1) if scoring_func == "softmax" else sigmoid(logits)


def moe_route(logits: Array, k: int, renormalize: bool, scoring_func: str) -> tuple[Array, Array]:
    """The k highest scores of each token, descending, and their experts."""
    ids = np.argsort(-logits, kind="stable")[:, :k]
    weights = np.take_along_axis(_scores(logits, scoring_func), ids, axis=1)
    return weights / weights.sum(axis=1, keepdims=True) if renormalize else weights, ids


def wrong_experts(got: Array, want: Array, logits: Array, scoring_func: str) -> str:
    """Kernels sort float32 scores, which tie where the logits do not. Says what is wrong."""
    if (outside := (got < 0) | (got >= logits.shape[1])).any():
        token = np.argwhere(outside)[0][0]
        return f"token {token} has the experts {got[token].tolist()}, of {logits.shape[1]}"
    scores, float32 = _scores(logits, scoring_func), FLOATS["float32"]
    picked, highest = (np.take_along_axis(scores, ids, axis=1) for ids in (got, want))
    is_tied = np.isclose(picked, highest, rtol=8 * float32.roundoff, atol=float32.smallest_normal)
    is_right = is_tied.all(axis=1) & np.diff(np.sort(got)).all(axis=1)
    for token in np.flatnonzero(~is_right):
        return f"token {token} has the experts {got[token].tolist()}; want {want[token].tolist()}"
    return ""


def fused_moe(x: Array, w1: Array, w2: Array, topk_weights: Array, topk_ids: Array) -> Array:
    """out[t] = sum over j of topk_weights[t, j] * expert topk_ids[t, j] of x[t]."""
    results = np.zeros((*topk_ids.shape, x.shape[1]))
    for expert in np.unique(topk_ids):
        tokens, places = np.nonzero(topk_ids == expert)
        gate, up = np.split(x[tokens] @ w1[expert].T, 2, axis=1)
        results[tokens, places] = (gate * sigmoid(gate) * up) @ w2[expert].T
    return (topk_weights[:, :, None] * results).sum(axis=1)
