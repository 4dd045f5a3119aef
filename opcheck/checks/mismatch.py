"""Says where a tensor is wrong: the worst element, its sequence and step, and any pattern."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from opcheck.checks.patterns import pattern_of
from opcheck.checks.verdict import Verdict
from opcheck.oracle.allowance import Comparison
from opcheck.results import Mismatch, Picture
from opcheck.tensors.ragged import Array

_ROWS, _COLUMNS = 48, 64
_SAMPLE = 4096  # of the wrong values, from which to tell what they have in common


@dataclass(frozen=True)
class TensorLabel:
    """A tensor under test, and how it divides into sequences."""

    name: str  # "out", "grad x"
    offsets: Array | None = None  # of the last level
    batch_axis: int | None = None  # of a dense tensor


@dataclass(frozen=True)
class Misses:
    """The wrong elements of one tensor, and as much of their values as a message needs."""

    label: TensorLabel
    wrong: Array
    checked: Array | None
    index: tuple[int, ...]  # of the worst
    figures: str  # of the worst
    ratio: float
    got: Array  # of some of them
    want: Array
    error: float | None  # the largest that is finite
    nonfinite: int
    remark: str


def _locate(
    label: TensorLabel, wrong: Array, at: tuple[int, ...], checked: Array | None = None
) -> tuple[str, Mismatch]:
    """The place of one wrong element, in words and as data."""
    index = list(map(int, at))
    sequence = step = None
    text = place(label, index)
    if label.offsets is not None and index:
        sequence, step = _in_sequence(label.offsets, index[0])
    elif label.batch_axis is not None:
        sequence = index[label.batch_axis]
    is_whole = checked is None or bool(checked.all())
    return text, Mismatch(
        tensor=label.name,
        shape=list(wrong.shape),
        index=index,
        sequence=sequence,
        step=step,
        wrong=int(np.count_nonzero(wrong)),
        pattern=pattern_of(wrong, label.offsets) if is_whole else "",
        picture=_picture(wrong, checked, label.offsets),
    )


def _in_sequence(offsets: Array, row: int) -> tuple[int, int]:
    sequence = int(np.searchsorted(offsets, row, side="right")) - 1
    return sequence, row - int(offsets[sequence])


def place(label: TensorLabel, index: Sequence[int]) -> str:
    text = f"{label.name}[{', '.join(map(str, index))}]" if index else label.name
    if label.offsets is not None and index:
        sequence, step = _in_sequence(label.offsets, index[0])
        return f"{text}: sequence {sequence}, step {step} of {np.diff(label.offsets)[sequence]}"
    return text if label.batch_axis is None else f"{text}: sequence {index[label.batch_axis]}"


def _first(scores: Array) -> tuple[int, ...]:
    return tuple(map(int, np.unravel_index(np.argmax(scores), scores.shape)))


def marked(label: TensorLabel, wrong: Array, what: str) -> Verdict:
    """A failure for elements that are wrong in some other way than their value."""
    where, mismatch = _locate(label, wrong, _first(wrong))
    lines = [where, f"{what}   ({mismatch.wrong:,} of {wrong.size:,} elements)", mismatch.pattern]
    return Verdict("fail", "\n".join(filter(None, lines)), mismatch=mismatch)


def misses_of(
    label: TensorLabel, comparison: Comparison, tight: bool = False, only: Array | None = None
) -> Misses:
    """Those that a comparison shows, or the `only` elements of it."""
    wrong = comparison.wrong(tight) if only is None else only
    ratios, errors = comparison.ratios(tight), comparison.error[wrong]
    # Where nothing is allowed all ratios are infinite, and the error tells the worst.
    with np.errstate(invalid="ignore"):
        weight = ratios if np.isfinite(ratios[wrong]).all() else np.isinf(ratios) * comparison.error
    at = _first(np.where(wrong, np.nan_to_num(weight), -1.0))
    got, want = _apart(comparison.got[at], comparison.expected.values[at])
    figures = f"got {got}   want {want}"
    if math.isfinite(error := comparison.error[at]):
        figures += f"   error {error:.1e}   allowed {comparison.allowed(tight)[at]:.1e}"
    is_standard, finite = tight and comparison.ratio <= 1, errors[np.isfinite(errors)]
    some = slice(None, None, 1 + errors.size // _SAMPLE)
    return Misses(
        label,
        wrong,
        comparison.expected.checked,
        at,
        figures,
        float(ratios[at]),
        comparison.got[wrong][some].copy(),
        comparison.expected.values[wrong][some].copy(),
        float(finite.max()) if finite.size else None,
        errors.size - finite.size,
        "this meets the standard grade, but not the tight one" * is_standard,
    )


def joined(parts: Sequence[tuple[slice, Misses]], shape: tuple[int, ...], axis: int) -> Misses:
    """The misses of a whole tensor, from those of some slices along an axis."""
    wrong = np.zeros(shape, bool)
    for rows, part in parts:
        np.moveaxis(wrong, axis, 0)[rows] = np.moveaxis(part.wrong, axis, 0)
    rows, worst = max(parts, key=lambda each: (not each[1].remark, each[1].ratio))
    errors = [part.error for _, part in parts if part.error is not None]
    return replace(
        worst,
        wrong=wrong,
        checked=None,
        index=tuple(i + rows.start * (n == axis) for n, i in enumerate(worst.index)),
        got=np.concatenate([part.got for _, part in parts]),
        want=np.concatenate([part.want for _, part in parts]),
        error=max(errors, default=None),
        nonfinite=sum(part.nonfinite for _, part in parts),
    )


def describe(misses: Misses) -> Verdict:
    wrong, checked = misses.wrong, misses.checked
    where, mismatch = _locate(misses.label, wrong, misses.index, checked)
    mismatch.error, mismatch.nonfinite = misses.error, misses.nonfinite
    count = wrong.size if checked is None else int(checked.sum())
    share = f"({mismatch.wrong:,} of {count:,} {'elements' if count == wrong.size else 'tried'})"
    values = _values(misses.got, misses.want)
    lines = [where, f"{misses.figures}   {share}", mismatch.pattern, values, misses.remark]
    ratio = misses.ratio if math.isfinite(misses.ratio) else None
    return Verdict("fail", "\n".join(filter(None, lines)), ratio, mismatch=mismatch)


def failure(label: TensorLabel, comparison: Comparison) -> Verdict:
    return describe(misses_of(label, comparison))


def _apart(got: float, want: float) -> tuple[str, str]:
    """Both numbers, with enough digits to tell them apart."""
    for digits in range(4, 18):
        shown = f"{got:.{digits}g}", f"{want:.{digits}g}"
        if shown[0] != shown[1]:
            break
    return shown if isinstance(got, float) else (str(got), str(want))


def _values(got: Array, want: Array) -> str:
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
    codes = np.asarray(wrong.view(np.uint8) + (True if checked is None else checked | wrong))
    axes_down = max(1, codes.ndim - 1) if offsets is None else 1
    grid = codes.reshape(math.prod(codes.shape[:axes_down]), -1)
    down, across = math.ceil(grid.shape[0] / _ROWS), math.ceil(grid.shape[1] / _COLUMNS)
    grid = np.maximum.reduceat(grid, range(0, grid.shape[0], down), axis=0)
    grid = np.maximum.reduceat(grid, range(0, grid.shape[1], across), axis=1)
    starts = [] if offsets is None else np.unique(offsets[1:-1]).tolist()
    return Picture(
        rows=["".join("?.#"[code] for code in row) for row in grid.tolist()],
        axes_down=axes_down,
        rows_per_cell=down,
        columns_per_cell=across,
        boundaries=starts if len(starts) <= 4 * _ROWS else [],
    )
