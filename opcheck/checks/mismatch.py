"""Says where a tensor is wrong: the worst element, its sequence and step, and any pattern."""

import math
from dataclasses import dataclass

import numpy as np

from opcheck.checks.patterns import pattern_of
from opcheck.checks.verdict import Verdict
from opcheck.oracle.allowance import Comparison
from opcheck.results import Mismatch, Picture
from opcheck.tensors.ragged import Array

_ROWS, _COLUMNS = 48, 64


@dataclass(frozen=True)
class TensorLabel:
    """A tensor under test, and how it divides into sequences."""

    name: str  # "out", "grad x"
    offsets: Array | None = None  # of the last level
    batch_axis: int | None = None  # of a dense tensor


def locate(
    label: TensorLabel, wrong: Array, weight: Array | None = None, checked: Array | None = None
) -> tuple[str, Mismatch]:
    """The place of the wrong element with the most `weight`, in words and as data."""
    scores = wrong if weight is None else np.where(wrong, weight, -1.0)
    index = [int(each) for each in np.unravel_index(np.argmax(scores), wrong.shape)]
    place = f"{label.name}[{', '.join(map(str, index))}]" if index else label.name
    sequence = step = None
    if label.offsets is not None and index:
        sequence = int(np.searchsorted(label.offsets, index[0], side="right")) - 1
        start, stop = label.offsets[sequence : sequence + 2]
        step = index[0] - int(start)
        place += f": sequence {sequence}, step {step} of {stop - start}"
    elif label.batch_axis is not None:
        sequence = index[label.batch_axis]
        place += f": sequence {sequence}"
    is_whole = checked is None or bool(checked.all())
    return place, Mismatch(
        tensor=label.name,
        shape=list(wrong.shape),
        index=index,
        sequence=sequence,
        step=step,
        wrong=int(wrong.sum()),
        pattern=pattern_of(wrong, label.offsets) if is_whole else "",
        picture=_picture(wrong, checked, label.offsets),
    )


def marked(label: TensorLabel, wrong: Array, what: str) -> Verdict:
    """A failure for elements that are wrong in some other way than their value."""
    place, mismatch = locate(label, wrong)
    lines = [place, f"{what}   ({mismatch.wrong:,} of {wrong.size:,} elements)", mismatch.pattern]
    return Verdict("fail", "\n".join(filter(None, lines)), mismatch=mismatch)


def failure(
    label: TensorLabel, comparison: Comparison, tight: bool = False, only: Array | None = None
) -> Verdict:
    """The failure that a comparison shows, or the `only` elements of it."""
    wrong = comparison.wrong(tight) if only is None else only
    ratios, checked = comparison.ratios(tight), comparison.expected.checked
    # Where nothing is allowed all ratios are infinite, and the error tells the worst.
    weight = ratios if np.isfinite(ratios[wrong]).all() else np.isinf(ratios) * comparison.error
    place, mismatch = locate(label, wrong, np.nan_to_num(weight), checked)
    at = tuple(mismatch.index)
    got, want = _apart(comparison.got[at], comparison.expected.values[at])
    figures = [f"got {got}", f"want {want}"]
    if math.isfinite(error := comparison.error[at]):
        figures += [f"error {error:.1e}", f"allowed {comparison.allowed(tight)[at]:.1e}"]
    count = wrong.size if checked is None else int(checked.sum())
    figures.append(
        f"({mismatch.wrong:,} of {count:,} {'elements' if count == wrong.size else 'tried'})"
    )
    lines = [place, "   ".join(figures), mismatch.pattern, _values(comparison, wrong)]
    if tight and comparison.ratio <= 1:
        lines.append("this meets the standard grade, but not the tight one")
    ratio = float(ratios[at]) if math.isfinite(ratios[at]) else None
    return Verdict("fail", "\n".join(filter(None, lines)), ratio, mismatch=mismatch)


def _apart(got: float, want: float) -> tuple[str, str]:
    """Both numbers, with enough digits to tell them apart."""
    for digits in range(4, 18):
        shown = f"{got:.{digits}g}", f"{want:.{digits}g}"
        if shown[0] != shown[1]:
            break
    return shown if isinstance(got, float) else (str(got), str(want))


def _values(comparison: Comparison, wrong: Array) -> str:
    got, want = comparison.got[wrong], comparison.expected.values[wrong]
    if got.size < 3 or got.dtype.kind != "f":
        return ""
    if np.isnan(got).all() or not got.any():
        return f"every wrong element is {'0' if not got.any() else 'NaN'}"
    with np.errstate(all="ignore"):
        factors = got / want
        if np.ptp(factors) < 0.02 * abs(np.mean(factors) - 1) and np.ptp(want):
            return f"every wrong element is {np.mean(factors):.6g} times the right one"
    return ""


def _picture(wrong: Array, checked: Array | None, offsets: Array | None) -> Picture:
    codes = 2 * wrong + (~wrong if checked is None else checked & ~wrong)
    grid = codes.reshape(codes.shape[0] if codes.ndim else 1, -1)
    down, across = math.ceil(grid.shape[0] / _ROWS), math.ceil(grid.shape[1] / _COLUMNS)
    grid = np.maximum.reduceat(grid, range(0, grid.shape[0], down), axis=0)
    grid = np.maximum.reduceat(grid, range(0, grid.shape[1], across), axis=1)
    starts = [] if offsets is None else np.unique(offsets[1:-1]).tolist()
    return Picture(
        rows=["".join("?.#"[code] for code in row) for row in grid.tolist()],
        rows_per_cell=down,
        columns_per_cell=across,
        boundaries=starts if len(starts) <= 4 * _ROWS else [],
    )
