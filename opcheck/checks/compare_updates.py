"""What an update must meet beyond any output: the rest is untouched, and the change is right."""

from dataclasses import replace

import numpy as np

from opcheck.checks.mismatch import Misses, TensorLabel, misses_of
from opcheck.checks.verdict import Verdict
from opcheck.interface.memory import differing
from opcheck.oracle.allowance import Comparison, Expected
from opcheck.oracle.updates import Update
from opcheck.tensors.dtypes import is_float, widen
from opcheck.tensors.ragged import Array, values_of


def touched(update: Update, label: TensorLabel, got: Array) -> Misses | None:
    """The elements that the op leaves alone, and the kernel did not."""
    before = values_of(update.oracle.inputs[update.target])
    wrong = differing(got, before) & update.is_unchanged
    if wrong.any() and is_float(got):
        wrong &= ~(np.isnan(widen(got)) & np.isnan(update.before))  # NaN + 0 may be another NaN
    if not wrong.any() or not (wrong := np.asarray(wrong & update.is_untouched)).any():
        return None
    none = np.zeros(got.shape)
    expected = Expected(update.before, update.oracle.dtype_of(update.key), none, none)
    with np.errstate(invalid="ignore"):
        error = np.maximum(expected.compare(got).error, np.finfo(float).tiny)  # 0 is not -0
    misses = misses_of(label, Comparison(expected, widen(got), np.where(wrong, error, 0.0)))
    return replace(misses, remark=f"the op leaves these elements of {update.target} as they were")


def judge_change(update: Update, label: TensorLabel, got: Array, tight: bool) -> Verdict | Misses:
    """Of a float output that is right as a whole."""
    comparison = update.expected(is_thorough=False).compare(got)
    if comparison.grade != "tight":
        comparison = update.expected(is_thorough=True).compare(got)
    if comparison.ratio > 1 or (tight and comparison.grade == "standard"):
        misses = misses_of(label, comparison, tight)
        before = update.before[misses.index]
        change, wanted = comparison.got[misses.index] - before, update.after[misses.index] - before
        return replace(
            misses, remark=misses.remark or f"it changed by {change:.7g}, want {wanted:.7g}"
        )
    if comparison.grade == "standard" and comparison.expected.compare(update.before).ratio <= 1:
        dtype = comparison.expected.dtype
        return Verdict("inconclusive", f"rounding to {dtype} can swamp the change in {label.name}")
    return Verdict("pass", ratio=comparison.ratio, grade=comparison.grade)


def noting_no_write(update: Update, got: Array, misses: Misses) -> Misses:
    if differing(got, values_of(update.oracle.inputs[update.target])).any():
        return misses
    text = f"{update.target} is unchanged; the kernel must write the result into it"
    return replace(misses, remark=text) if update.oracle.rows is None else misses
