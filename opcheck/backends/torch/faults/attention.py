"""Faults of torch's scaled_dot_product_attention."""

import numpy as np

from opcheck.backends.fault_effects import per_row
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged

_NAN_DROPPED = "over a few keys, attention takes a row of NaN scores for one that sees no key"
_FORMULA = "The formula in torch's documentation scales first, masks second, and passes a NaN on."
_VECTOR = 16  # floats in the widest vector; a row of scores that fills one is right


@known_fault(
    "attention",
    reason="causal attention hides keys before it scales, so a scale of 0 or less gives NaN",
    checks=["output", "grad"],
    evidence=_FORMULA,
)
def causal_scale_not_positive(
    q: Array,
    k: Array,
    v: Array,
    mask: Array | None,
    attn_mask: Array | None,
    attn_bias: Array | None,
    causal: bool,
    scale: float | None,
) -> Effects:
    """Only the fused kernel has it, which takes values as wide as the keys.

    x = torch.ones(1, 1, 2, 1)
    functional.scaled_dot_product_attention(x, x, x, is_causal=True, scale=0)  # NaN, 1
    functional.scaled_dot_product_attention(x, x, x, is_causal=True, scale=-1)  # NaN, 1
    """
    is_plain = mask is None and attn_mask is None and attn_bias is None
    if causal and is_plain and scale is not None and scale <= 0 and k.shape == v.shape:
        queries, keys = q.shape[2], k.shape[2]
        yield Wrong("out", np.arange(queries)[:, None] < keys - 1, values=np.nan)
        yield Wrong("grad", values=np.nan)
        yield Workaround(mask=np.zeros((queries, keys)))


@known_fault("attention", reason=_NAN_DROPPED, checks=["output"], evidence=_FORMULA)
def nan_scores(q: Array, k: Array) -> Effects:
    """
    q, k = torch.full((1, 1, 1, 1), torch.nan), torch.ones(1, 1, 2, 1)
    functional.scaled_dot_product_attention(q, k, k)  # 0; with 33 keys, NaN
    """
    if k.shape[2] < _VECTOR and (np.isnan(q).any() or np.isnan(k).any()):
        yield Wrong("out", values=0, want=np.nan)


@known_fault("varlen_attention", reason=_NAN_DROPPED, checks=["output"], evidence=_FORMULA)
def nan_scores_in_a_sequence(q: Ragged[Array], k: Ragged[Array]) -> Effects:
    """
    q, k = torch.full((1, 1, 1, 1), torch.nan), torch.ones(1, 1, 2, 1)
    functional.scaled_dot_product_attention(q, k, k)  # 0; with 33 keys, NaN
    """
    if np.isnan(q.values).any() or np.isnan(k.values).any():
        yield Wrong("out", per_row(k.lengths[0] < _VECTOR, q), values=0, want=np.nan)
