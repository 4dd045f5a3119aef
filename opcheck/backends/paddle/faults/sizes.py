"""How large a call's values are. Several faults begin where an exponential leaves its range."""

import numpy as np

from opcheck.tensors.ragged import Array


def largest(*arrays: Array | None) -> float:
    """The largest magnitude in any of them, NaN aside."""
    given = (np.abs(each) for each in arrays if each is not None)
    return float(max((np.fmax.reduce(each, None, initial=0) for each in given), default=0))


def spread(x: Array) -> float:
    """Over the whole tensor rather than a row, since some checks draw the values anew."""
    numbers = x[~np.isnan(x)]
    return float(numbers.max()) - float(numbers.min()) if numbers.size else 0.0


def exp_range(dtype: str) -> float:
    """Beyond this magnitude, exp gives no normal number for one sign or both."""
    return float(-np.log(np.finfo(dtype).tiny))
