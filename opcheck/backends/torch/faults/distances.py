"""Faults of torch's cdist."""

import numpy as np

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

_DIRECT_ROWS = 25


@known_fault(
    "cdist",
    reason="above 25 rows, cdist takes x * x - 2 * x * y + y * y, which cancels for close rows",
    kind="documented limit",
    evidence="Its documentation says that it then uses a matrix product.",
)
def close_rows(x: Array, y: Array, p: float, dtype: str) -> Effects:
    """
    x = torch.full((26, 1), 10000.0)
    torch.cdist(x, x[:1] + 1)  # 0; right: 1
    """
    if p != 2 or max(x.shape[-2], y.shape[-2]) <= _DIRECT_ROWS:
        return
    squares = np.square(x).sum(-1)[..., None] + np.square(y).sum(-1)[..., None, :]
    lost = (8 + np.sqrt(x.shape[-1])) * FLOATS[dtype].roundoff * squares
    right = np.maximum(squares - 2 * x @ y.swapaxes(-1, -2), 0)
    cancels = squares > 4 * right
    yield Wrong("out", cancels, error=2 * lost / np.sqrt(right + lost + 1e-300))
    yield Wrong("grad x", cancels.any())
    yield Wrong("grad y", cancels.any())
    centre = x.mean(axis=tuple(range(x.ndim - 1)))
    yield (
        Workaround(dtype="float64")
        if dtype != "float64"
        else Workaround(x=x - centre, y=y - centre)
    )
