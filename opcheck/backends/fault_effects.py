"""Mistakes that several frameworks make alike, for their known faults to share."""

from typing import TypeAlias

import numpy as np

from opcheck.faults import Effects, Workaround, Wrong
from opcheck.interface.effects import Mask
from opcheck.tensors.dtypes import FLOATS, cast, widen
from opcheck.tensors.ragged import Array, Ragged

Tensors: TypeAlias = dict[str, Array]


def between(tensor: str, a: Array | float, b: Array | float, where: Mask = True) -> Wrong:
    """The elements lie between two values, given in either order."""
    return Wrong(tensor, where, values=(a + b) / 2, error=np.abs(a - b) / 2)


def per_row(values: Array, like: Ragged[Array]) -> Array:
    """From one value for each sequence to one for each row, in a shape that broadcasts."""
    return np.repeat(values, like.lengths[-1]).reshape(-1, *[1] * (like.values.ndim - 1))


def half_sum(count: int, rows: Array, terms: Array, dtype: str) -> Array:
    """Adds each term to its one of `count` rows, in order, and rounds after each addition."""
    total = cast(np.zeros((count, *terms.shape[1:])), dtype)
    np.add.at(total, rows, cast(terms, dtype))
    return widen(total)


def _largest_partial_sum(count: int, rows: Array, terms: Array) -> Array:
    largest = np.zeros((count, *terms.shape[1:]))
    for row in np.unique(rows):
        largest[row] = np.abs(terms[rows == row].cumsum(0)).max(0)
    return largest


def unordered_half_sum(tensor: str, count: int, rows: Array, terms: Array, dtype: str) -> Effects:
    """Threads and fused steps change the roundings, so the sum is known only roughly.

    It lies between the one that rounds at every term and the exact one, give or take a rounding
    for each addition. Equal terms round the same way, so those add up.
    """
    stalled, exact = (half_sum(count, rows, terms, each) for each in (dtype, "float64"))
    size = np.abs(stalled) + np.sqrt(half_sum(count, rows, terms**2, "float64"))
    size += _largest_partial_sum(count, rows, terms) - np.abs(exact)
    additions = np.bincount(rows, minlength=count).reshape(-1, *[1] * (terms.ndim - 1))
    drift = size * np.minimum(additions * FLOATS[dtype].roundoff, 0.5)
    low, high = np.minimum(stalled, exact) - drift, np.maximum(stalled, exact) + drift
    yield between(tensor, *(end[0] if count == 1 else end for end in (low, high)))
    yield Workaround(dtype="float64")


def half_embedding_gradient(
    weight: Array, indices: Array, cotangents: Tensors, dtype: str
) -> Effects:
    terms = cotangents["out"].reshape(indices.size, *weight.shape[1:])
    yield Wrong("grad weight", values=half_sum(len(weight), indices.ravel(), terms, dtype))
    yield Workaround(dtype="float64")


def dropped_nan(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """A maximum that should be NaN is another element, or the number that the search starts at."""
    if np.isnan(x).any():
        starts = [-np.inf, -FLOATS[dtype].largest, -FLOATS["float32"].largest]
        yield Wrong("out", np.isin(outputs["out"], np.append(x, starts)), want=np.nan)


def nan_as_state(outputs: Tensors, states: list[Array | None], steps: int) -> Effects:
    """Gates that take a NaN for a number give some state that finite inputs could give too."""
    start = max([1, *(np.fmax.reduce(abs(s), None, initial=0) for s in states if s is not None)])
    for name in outputs:
        yield Wrong(name, values=0, error=start + steps * (name in ("c_n", "cell")), want=np.nan)


def blind_queries(mask: Array, is_blind: Array, cotangents: Tensors) -> Effects:
    """Attention gives NaN for a query that sees no key. Its backward pass spreads that."""
    yield Wrong("out", is_blind[:, None], values=np.nan)
    if cotangents:
        yield Wrong("grad", values=np.nan)
        yield Workaround(
            mask=np.where(is_blind[:, None], 0, mask),
            cotangents={"out": np.where(is_blind[:, None], 0, cotangents["out"])},
        )


def cancelling_variance(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    groups: int | None,
    eps: float,
    cotangents: Tensors,
    dtype: str,
    may_be_negative: bool = False,
) -> Effects:
    """A norm takes mean(x * x) - mean(x)^2, which is off by the rounding of the first mean.

    It is over the last axis if `groups` is None, and else over groups of channels.
    """
    if not x.size:
        return
    rows = x.reshape(-1, x.shape[-1]) if groups is None else x.reshape(len(x) * groups, -1)

    def spread(by_row: Array) -> Array:
        return np.broadcast_to(by_row[:, None], rows.shape).reshape(x.shape)

    mean, variance = spread(rows.mean(1)), spread(rows.var(1))
    if not (cancels := mean**2 > 16 * (variance + eps)).any():
        return
    along = (-1,) if groups is None else (-1, 1, 1)
    scale = 1.0 if weight is None else weight.reshape(along)
    shift = 0.0 if bias is None else bias.reshape(along)
    # Terms that are nearly equal round the same way, so the error grows with their number.
    drift = (8 + rows.shape[1] / 4) * min(FLOATS[dtype].roundoff, FLOATS["float32"].roundoff)
    lost = drift * (mean**2 + variance)
    least = 0 if may_be_negative else eps
    low, high = (np.maximum(variance + eps + d, least) ** -0.5 for d in (lost, -lost))
    ends = [(x - mean * (1 + d)) * r for d in (drift, -drift) for r in (low, high)]
    is_unbounded = cancels & np.isinf(high)
    yield between("out", np.min(ends, 0) * scale + shift, np.max(ends, 0) * scale + shift, cancels)
    yield Wrong("out", is_unbounded)
    if cotangents:
        pull = spread(np.abs(cotangents["out"] * scale).reshape(rows.shape).max(1))
        slope = high * pull * (1 + np.abs(x - mean) * high)
        yield Wrong("grad x", cancels, error=4 * slope * lost * high**2)
        yield Wrong("grad x", is_unbounded)
        yield Wrong("grad weight")
    yield Workaround(x=np.where(cancels, x - widen(cast(mean, dtype)), x))
