"""A linear layer and the cross entropy of its output."""

import numpy as np

from opcheck.reference.losses import cross_entropy
from opcheck.tensors.ragged import Array


def linear_cross_entropy(
    x: Array,
    weight: Array,
    target: Array,
    bias: Array | None,
    ignore_index: int,
    label_smoothing: float,
    reduction: str,
    softcap: float | None,
) -> Array:
    """cross_entropy(x @ weight^T + bias, target)."""
    logits = x @ weight.T if bias is None else x @ weight.T + bias
    if softcap is not None:
        logits = softcap * np.tanh(logits / softcap)
    return cross_entropy(logits, target, ignore_index, label_smoothing, reduction)
