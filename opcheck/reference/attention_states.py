"""Merging partial results of attention."""

import numpy as np

from opcheck.tensors.ragged import Array


def merge_attention_states(
    out_a: Array, lse_a: Array, out_b: Array, lse_b: Array
) -> tuple[Array, Array]:
    """The mean of the two outputs, each weighted by the exp of its log-sum-exp."""
    lse = np.logaddexp(lse_a, lse_b)
    total = np.where(lse == -np.inf, 0, lse)  # with no keys at all, both weights are 0
    return np.exp(lse_a - total)[..., None] * out_a + np.exp(lse_b - total)[..., None] * out_b, lse
