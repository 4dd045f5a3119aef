"""Repeating rows or sequences as another tensor's LoD says."""

import numpy as np

from opcheck.reference.sequences import pack
from opcheck.tensors.ragged import Array, Ragged, Tensor


def sequence_expand(x: Tensor, y: Ragged[Array], ref_level: int) -> Tensor:
    """Item n of x, a whole sequence or else a row, comes y.lengths[ref_level][n] times."""
    counts = y.lengths[ref_level]
    if not isinstance(x, Ragged):
        return np.repeat(x, counts, axis=0)
    items = zip(x.sequences(), counts, strict=True)
    return pack([rows for rows, count in items for _ in range(count)], x.values)
