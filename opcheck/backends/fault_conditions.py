"""Inputs on which several frameworks make the same mistake, for their known faults to share."""

import numpy as np

from opcheck.tensors.ragged import Array

SHORT_SUM = 16  # such a sum rounds too few times to leave the allowance, so it is not excused


def repeats_often(indices: Array) -> bool:
    """Whether some row's gradient is a long sum."""
    return bool(np.bincount(indices.ravel()).max(initial=0) > SHORT_SUM)


def variance_cancels(rows: Array, eps: float) -> bool:
    """Whether mean(x * x) - mean(x)^2 along the last axis loses too many digits."""
    with np.errstate(invalid="ignore"):  # a row may hold an infinity
        return bool((np.abs(rows.mean(-1)) > 8 * np.sqrt(rows.var(-1) + eps)).any())
