"""Names the pattern that wrong elements form. Each statement is true of every one of them."""

import math

import numpy as np

from opcheck.tensors.ragged import Array

_BLOCKS = (128, 64, 32, 16, 8, 4)


def pattern_of(wrong: Array, offsets: Array | None) -> str:
    if wrong.sum() < 2 or wrong.ndim == 0:
        return ""
    if wrong.all():
        return "every element is wrong"
    found = []
    axes, count = range(wrong.ndim), np.count_nonzero(wrong)
    hits = [np.asarray(wrong.any(axis=tuple(n for n in axes if n != axis))) for axis in axes]
    is_tile = count >= max(16, math.prod(map(np.count_nonzero, hits)) / 2)
    for axis, hit in enumerate(hits):
        # A few scattered elements leave most indices out by chance alone.
        is_sparse = count < wrong.size / hit.size * hit.sum() / 4
        if hit.all() or (is_sparse and not (is_tile and hit.mean() <= 0.5)):
            continue
        if (axis == 0 and offsets is not None and (text := _in_sequences(hit, offsets))) or (
            text := _along(hit, _noun(axis, wrong.ndim))
        ):
            found.append(text)
    return f"the wrong elements lie only in {', and in '.join(found)}" if found else ""


def _noun(axis: int, rank: int) -> str:
    if rank == 1:
        return "element{s}"
    if axis == rank - 1:
        return "channel{s}"
    return "row{s}" if axis == 0 else f"slice{{s}} of axis {axis}"


def _counted(count: int, noun: str) -> str:
    return noun.format(s="") if count == 1 else f"{count} {noun.format(s='s')}"


def _along(hit: Array, noun: str) -> str:
    size, indices = hit.size, np.flatnonzero(hit)
    first, last = int(indices[0]), int(indices[-1])
    if last - first + 1 != indices.size:
        period = int(indices[1] - first)
        is_regular = indices.size > 2 and np.array_equal(indices, np.arange(first, size, period))
        return f"one {noun.format(s='')} in {period}, from {first} on" if is_regular else ""
    if last == size - 1:
        blocks = [block for block in _BLOCKS if first == size // block * block]
        # The same tail fits every narrower block that is longer than it; 8 is the usual vector.
        block = 8 if 8 in blocks else min(blocks, default=0, key=lambda each: (each < 8, each))
        past = f", past a multiple of {block} (from {first} on)" if block else ""
        return f"the last {_counted(indices.size, noun)}{past}"
    if first == 0:
        return f"the first {_counted(indices.size, noun)}"
    plural, _, axis = noun.format(s="s" if last > first else "").partition(" ")
    return f"{plural} {first}{f' to {last}' if last > first else ''} {axis}".strip()


def _in_sequences(hit: Array, offsets: Array) -> str:
    lengths = np.diff(offsets)
    sequence = np.repeat(np.arange(lengths.size), lengths)
    step = np.arange(hit.size) - offsets[sequence]
    left = lengths[sequence] - step
    filled, affected = np.flatnonzero(lengths), np.unique(sequence[hit])
    if (which := _which(affected, filled, lengths)) and hit[np.isin(sequence, affected)].all():
        return which
    among = np.isin(sequence, affected)
    for rows, text in (
        (left <= left[hit].max(), f"the last {_counted(left[hit].max(), 'row{s}')}"),
        (step <= step[hit].max(), f"the first {_counted(step[hit].max() + 1, 'row{s}')}"),
        (step >= step[hit].min(), f"the rows from step {step[hit].min()} on"),
    ):
        if np.array_equal(rows & among, hit):
            every = np.array_equal(rows, hit) and filled.size > 1
            return f"{text} of {'each sequence' if every else which or 'some sequences'}"
    return which


def _which(affected: Array, filled: Array, lengths: Array) -> str:
    if affected.size == filled.size:
        return "sequence 0" if lengths.size == 1 else ""
    if affected.size == 1:
        after_empty = affected[0] > 0 and lengths[affected[0] - 1] == 0
        return f"sequence {affected[0]}{', which follows an empty one' if after_empty else ''}"
    if np.array_equal(affected, filled[1:]):
        return "each sequence but the first"
    if np.array_equal(affected, filled[:-1]):
        return "each sequence but the last"
    return f"sequences {', '.join(map(str, affected))}" if affected.size <= 6 else ""
