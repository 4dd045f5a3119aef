"""Faults of torch's scaled_dot_product_attention."""

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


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
