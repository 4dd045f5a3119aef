"""Faults of torch's scaled_dot_product_attention."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged

_NAN_DROPPED = "over a few keys, attention takes a row of NaN scores for one that sees no key"
_ZERO_FOR_NAN = "(?i)got +-?0 +want +nan"
_VECTOR = 16  # floats in the widest vector; a row of scores that fills one is right


@known_fault(
    "attention",
    reason="causal attention hides keys before it scales, so a scale of 0 or less gives NaN",
    seen=SEEN,
    checks=["output", "grad"],
    message="(?i)got +nan",
)
def causal_scale_not_positive(
    k: Array, v: Array, mask: Array | None, causal: bool, scale: float | None
) -> bool:
    """Only the fused kernel has it, which takes values as wide as the keys.

    x = torch.ones(1, 1, 2, 1)
    functional.scaled_dot_product_attention(x, x, x, is_causal=True, scale=0)  # NaN, 1
    functional.scaled_dot_product_attention(x, x, x, is_causal=True, scale=-1)  # NaN, 1
    """
    return causal and mask is None and scale is not None and scale <= 0 and k.shape == v.shape


@known_fault("attention", reason=_NAN_DROPPED, seen=SEEN, checks=["output"], message=_ZERO_FOR_NAN)
def nan_scores(q: Array, k: Array) -> bool:
    """
    q, k = torch.full((1, 1, 1, 1), torch.nan), torch.ones(1, 1, 2, 1)
    functional.scaled_dot_product_attention(q, k, k)  # 0; with 33 keys, NaN
    """
    return k.shape[2] < _VECTOR and bool(np.isnan(q).any() or np.isnan(k).any())


@known_fault(
    "varlen_attention", reason=_NAN_DROPPED, seen=SEEN, checks=["output"], message=_ZERO_FOR_NAN
)
def nan_scores_in_a_sequence(q: Ragged[Array], k: Ragged[Array]) -> bool:
    """
    q, k = torch.full((1, 1, 1, 1), torch.nan), torch.ones(1, 1, 2, 1)
    functional.scaled_dot_product_attention(q, k, k)  # 0; with 33 keys, NaN
    """
    return any(
        len(keys) < _VECTOR and (np.isnan(queries).any() or np.isnan(keys).any())
        for queries, keys in zip(q.sequences(), k.sequences(), strict=True)
    )
