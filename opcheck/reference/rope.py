"""Rotary position embedding."""

import numpy as np

from opcheck.tensors.ragged import Array


def rope(x: Array, cos: Array, sin: Array, interleaved: bool) -> Array:
    """Each pair (a, b) becomes (a cos - b sin, a sin + b cos)."""
    a, b = (x[..., 0::2], x[..., 1::2]) if interleaved else np.split(x, 2, axis=-1)
    turned = (a * cos - b * sin, a * sin + b * cos)
    return np.stack(turned, axis=-1 if interleaved else -2).reshape(x.shape)
