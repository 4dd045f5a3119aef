"""The residual connection of a transformer, fused with the norm that follows it."""

from opcheck.reference.norms import rms_norm
from opcheck.tensors.ragged import Array


def add_rms_norm(x: Array, residual: Array, weight: Array, eps: float) -> tuple[Array, Array]:
    """The normalised sum, and the sum."""
    new_residual = x + residual
    return rms_norm(new_residual, weight, eps), new_residual
