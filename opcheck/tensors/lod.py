"""LoD as plain numbers: the lengths of the sequences on each level, outermost first."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeAlias

Lengths: TypeAlias = tuple[tuple[int, ...], ...]


def from_lengths(levels: Sequence[Sequence[int]]) -> Lengths:
    """Raises ValueError unless each level accounts for exactly the entries of the next."""
    if not levels:
        raise ValueError("a LoD needs at least one level; write `lod: null` for a dense tensor")
    for level in levels:
        if min(level, default=0) < 0:
            raise ValueError(f"a length cannot be negative, but one is {min(level)}")
    for depth, (outer, inner) in enumerate(pairwise(levels)):
        if sum(outer) != len(inner):
            raise ValueError(
                f"level {depth} covers {sum(outer)} sequences, but level {depth + 1} has "
                f"{len(inner)}; an outer level counts the sequences of the next, not rows"
            )
    return tuple(tuple(level) for level in levels)


def from_offsets(levels: Sequence[Sequence[int]]) -> Lengths:
    for level in levels:
        if not level or level[0] != 0:
            raise ValueError("offsets start at 0; if these are lengths, write `lengths:`")
        for start, stop in pairwise(level):
            if stop < start:
                raise ValueError(f"offsets never decrease, but {stop} follows {start}")
    return from_lengths([[stop - start for start, stop in pairwise(level)] for level in levels])


def to_offsets(levels: Sequence[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(accumulate(level, initial=0)) for level in levels)
