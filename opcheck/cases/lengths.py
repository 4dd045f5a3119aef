"""Sequence lengths by name, for LoDs that a case does not write out."""

import sys
from collections.abc import Callable
from itertools import accumulate, cycle, islice, pairwise


def _mixed(count: int) -> list[int]:
    # Neither sorted nor symmetric, so that a kernel which sorts must also undo it.
    return list(islice(cycle([2, 4, 3, 1, 5]), count))


def _with(**changes: int) -> Callable[[int], list[int]]:
    def pattern(count: int) -> list[int]:
        lengths = _mixed(count)
        places = {"first": 0, "middle": count // 2, "last": count - 1}
        for place, length in changes.items() if count else ():
            lengths[places[place]] = length
        return lengths

    return pattern


PATTERNS: dict[str, Callable[[int], list[int]]] = {
    "mixed": _mixed,
    "empty_first": _with(first=0),
    "empty_middle": _with(middle=0),
    "empty_last": _with(last=0),
    "all_empty": lambda count: [0] * count,
    "ones": lambda count: [1] * count,
    "equal": lambda count: [8] * count,
    "long": _with(first=1, last=17, middle=33),
    "longer": _with(middle=0, last=65, first=129),
    "long777": _with(middle=777),
    "long4096": _with(middle=4096),
    "long32769": _with(middle=32769),
}


def generate_lengths(name: str, counts: list[int], rows: int | None, turn: int) -> list[list[int]]:
    """Levels of so many sequences. The last is rotated by `turn`, and fitted to `rows` if given."""
    pattern = PATTERNS[name]
    inner = pattern(counts[-1])
    turn %= len(inner) or 1
    inner = inner[turn:] + inner[:turn]
    outer = [split(count, pattern(groups)) for groups, count in pairwise(counts)]
    return [*outer, inner if rows is None else split(rows, inner)]


def bounded(
    lengths: list[int], least: list[int] | None, most: list[int] | None, keep_total: bool
) -> list[int]:
    """A bound is one number, or one per sequence. They give way to a total that is to be kept."""

    def each(bound: list[int] | None, otherwise: int) -> list[int]:
        ends = (bound or []) * (len(lengths) if bound and len(bound) == 1 else 1)
        return ends if len(ends) == len(lengths) else [otherwise] * len(lengths)

    if least is None and most is None:
        return lengths
    lows, highs = each(least, 0), each(most, sys.maxsize)
    found = list(map(min, map(max, lengths, lows), highs))
    surplus = sum(found) - sum(lengths) if keep_total else 0
    for index, length in enumerate(found):
        found[index] = min(max(length - surplus, lows[index]), highs[index])
        surplus -= length - found[index]
    return lengths if surplus else found


def split(total: int, shares: list[int]) -> list[int]:
    """Lengths that add up to `total`, in about the proportions of `shares`."""
    shares = shares if any(shares) else [1] * len(shares)
    whole = sum(shares) or 1
    ends = [(2 * total * end + whole) // (2 * whole) for end in accumulate(shares, initial=0)]
    return [stop - start for start, stop in pairwise(ends)]
