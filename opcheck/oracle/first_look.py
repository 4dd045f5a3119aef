"""Accepts a result by the narrowest allowance there can be, with no more calls of the reference.

The sensitivity and the number of terms only widen an allowance. So a result that is tight without
them is tight with them, and most results of a correct kernel are.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from opcheck.oracle.allowance import Arithmetic, all_finite, factors
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

_EXPONENT = np.int64(0x7FF << 52)


def first_look(
    got: Array,
    want: Array,
    dtype: str,
    arithmetic: Arithmetic,
    growth: float,
    floor: float,
) -> float | None:
    """Of an output: an upper bound on its ratio if it is tight, or None if that is not plain."""
    if not want.size:
        return 0.0
    with np.errstate(all="ignore"):
        rows = want.reshape(-1, want.shape[-1] if want.ndim else 1)
        error = got.astype(np.float64).reshape(rows.shape) - rows
        if not all_finite(error):
            is_same = (got == want) | (np.isnan(got) & np.isnan(want))
            error = np.where(is_same.reshape(rows.shape), 0.0, error)
            rows = np.where(np.isfinite(rows), rows, 0.0)
        around = np.sqrt(np.vecdot(rows, rows)[:, None] / rows.shape[1]) + floor
        return _ratio(error, rows, around, dtype, arithmetic, growth, 0.0)


def first_look_at_gradients(
    got: Array,
    want: Array,
    shapes: tuple[tuple[int, ...], ...],
    dtype: str,
    arithmetic: Arithmetic,
    growth: float,
    floors: Sequence[float],
    slack: float,
) -> float | None:
    """The same for tensors of these `shapes` and `floors`, packed in a vector. None is empty."""
    starts, lengths, first_rows, counts, sizes = _rows(shapes)
    squares = np.add.reduceat(want * want, starts)
    whole = np.sqrt(np.add.reduceat(squares, first_rows) / sizes) + floors
    around = (np.sqrt(squares / lengths) + whole.repeat(counts)).repeat(lengths)
    return _ratio(got - want, want, around, dtype, arithmetic, growth, slack)


@lru_cache(maxsize=4)
def _rows(shapes: tuple[tuple[int, ...], ...]) -> tuple[Array, Array, Array, Array, Array]:
    """Each row's start and length, and each tensor's first row, number of rows and size."""
    counts = np.array([math.prod(shape[:-1]) for shape in shapes])
    widths = np.array([math.prod(shape[-1:]) for shape in shapes])
    lengths = widths.repeat(counts)
    return lengths.cumsum() - lengths, lengths, counts.cumsum() - counts, counts, counts * widths


def _ratio(
    error: Array,
    want: Array,
    around: Array,
    dtype: str,
    arithmetic: Arithmetic,
    growth: float,
    slack: float,
) -> float | None:
    """The formula of `allowance.derived`, in place. It uses up `error`."""
    if not all_finite(around):
        return None
    precision, (standard, tight) = FLOATS[dtype], factors(dtype, arithmetic, growth)
    size = np.abs(want)
    ulp = np.maximum(size, precision.smallest_normal)
    bits = ulp.view(np.int64)
    bits &= _EXPONENT
    ulp *= precision.roundoff  # half a unit
    scale = size + (around + arithmetic.working.smallest_normal)
    ulp += slack
    allowed = tight * scale + ulp
    np.abs(error, out=error)
    # Where zeros would pass as well, only the full rule can say whether the case shows anything.
    if np.count_nonzero(error <= allowed) < error.size or not np.count_nonzero(size > allowed):
        return None
    scale *= standard
    scale += ulp + (ulp - slack)
    error /= scale
    return float(np.fmax.reduce(error, None, initial=0.0))
