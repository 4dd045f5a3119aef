"""Cases in which some sizes end exactly on a tile while others have a tail."""

from collections.abc import Iterator
from itertools import permutations

from opcheck.generate.axes import Axis, AxisSizes, OpAxes
from opcheck.generate.sized_case import Builder, Options, SizeRequest

_TILES = (16, 64, 32, 128)  # in the order in which they get the budget
_TAIL = 13  # alone, or past a whole tile: no multiple of any vector's width
_CASE_COST = 60_000
_MOST_CASES = 16  # for each choice of the axis that the op works along
_WITH_GRADIENTS = 4
_HALVES = ("float16", "bfloat16")


def tile_requests(builder: Builder) -> Iterator[SizeRequest]:
    for role in builder.roles:
        for turn, (tile, sizes) in enumerate(_rows(builder.axes)):
            # Fast paths mostly take only the default attributes, so most cases keep them.
            turns: tuple[Options, ...] = ({}, builder.all_inputs, builder.rotated(turn // 3 + 1))
            options = turns[turn % 3] | role
            dtypes = (_HALVES[tile > 32], "float32", _HALVES[tile <= 32])
            has_grad = tile == _TILES[0] and turn < _WITH_GRADIENTS
            count = 1 if has_grad or builder.axes.is_sequential else 2
            yield SizeRequest("tile", sizes, dtypes, options, count, has_grad)


def _rows(axes: OpAxes) -> Iterator[tuple[int, AxisSizes]]:
    """Greedily, until each axis on each tile has met a tail in each other axis."""
    small = {axis: min(axis.usual, size) for axis, size in axes.each(3).items()}
    tailed = [axis for axis in axes.all if max(axis.model) >= _TAIL and not axis.is_optional]
    tiles, left = (_TILES[:2], _MOST_CASES // 2) if axes.is_sequential else (_TILES, _MOST_CASES)
    for place, tile in enumerate(tiles):
        tiled = [axis for axis in tailed if axis.least <= tile <= max(axis.model)]
        if not place:
            yield tile, axes.grown(small, [(axis, tile) for axis in tiled], _CASE_COST)
        wanted = [(a, b) for a, b in permutations(tailed, 2) if a in tiled]
        wanted.sort(key=lambda pair: pair[0].depth + pair[1].depth)
        # Each later tile keeps a share, however many pairs there are.
        for _ in range(left - 3 * (len(tiles) - 1 - place)):
            if not wanted:
                break
            sizes = _row(axes, small, tile, wanted)
            has_tail = [axis for axis in sizes if sizes[axis] >= _TAIL and sizes[axis] % 2]
            wanted = [(a, b) for a, b in wanted[1:] if sizes.get(a) != tile or b not in has_tail]
            left -= 1
            yield tile, sizes
        if len(tailed) == 1 and place:
            yield tile, small | dict.fromkeys(tiled, tile)


def _row(axes: OpAxes, small: AxisSizes, tile: int, wanted: list[tuple[Axis, Axis]]) -> AxisSizes:
    """The first pair, and every other axis on the side where it meets more wanted pairs."""
    tiles, tails = [wanted[0][0]], [wanted[0][1]]
    sizes = small | {tiles[0]: tile, tails[0]: _TAIL}
    for axis in axes.all:
        as_tile = sum((axis, other) in wanted for other in tails)
        as_tail = sum((other, axis) in wanted for other in tiles)
        if axis not in tiles + tails and as_tile + as_tail:
            side, size = (tiles, tile) if as_tile >= as_tail else (tails, _TAIL)
            if (sizes := axes.grown(sizes, [(axis, size)], _CASE_COST)).get(axis) == size:
                side.append(axis)
    return axes.grown(sizes, [(axis, tile + _TAIL) for axis in tails], _CASE_COST)
