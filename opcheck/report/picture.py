"""Lays out the picture of a mismatch, for the HTML page to draw as SVG."""

import re
from dataclasses import dataclass
from math import prod

from opcheck.report.text import counted
from opcheck.results import Mismatch, Picture

_WIDTH, _HEIGHT, _LARGEST_CELL, _SMALLEST_RULED = 384, 288, 18, 6


@dataclass(frozen=True)
class PictureLayout:
    """Lengths are in pixels; `wrong` and `unchecked` are SVG paths whose unit is one cell."""

    width: int
    height: int
    cell: tuple[int, int]
    wrong: str
    unchecked: str
    rules: str  # an SVG path between the cells, where they are large enough
    boundaries: list[float]
    worst: tuple[int, int] | None  # the corner of the cell with the worst element
    caption: str


def draw(mismatch: Mismatch | None) -> PictureLayout | None:
    picture = mismatch and mismatch.picture
    if not mismatch or not picture or not any(picture.rows):
        return None
    rows, columns = len(picture.rows), max(map(len, picture.rows))
    across = max(1, min(_LARGEST_CELL, _WIDTH // columns))
    down = max(1, min(_LARGEST_CELL, _HEIGHT // rows))
    width, height = columns * across, rows * down
    rules = [f"M{x * across} 0v{height}" for x in range(1, columns) if across >= _SMALLEST_RULED]
    rules += [f"M0 {y * down}h{width}" for y in range(1, rows) if down >= _SMALLEST_RULED]
    row, column = _worst_cell(mismatch, picture)
    lines = {round(at / max(1, picture.rows_per_cell) * down, 1) for at in picture.boundaries}
    return PictureLayout(
        width=width,
        height=height,
        cell=(across, down),
        wrong=_runs(picture, "#+"),
        unchecked=_runs(picture, r"\?+"),
        rules="".join(rules),
        boundaries=sorted(y for y in lines if 0 < y < height),
        worst=(column * across, row * down) if row < rows and column < columns else None,
        caption=_caption(mismatch, picture),
    )


def _runs(picture: Picture, pattern: str) -> str:
    return "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(picture.rows)
        for run in re.finditer(pattern, row)
    )


def _worst_cell(mismatch: Mismatch, picture: Picture) -> tuple[int, int]:
    flat = sum(at * prod(mismatch.shape[axis + 1 :]) for axis, at in enumerate(mismatch.index))
    row, column = divmod(flat, max(1, prod(mismatch.shape[picture.axes_down :])))
    return row // max(1, picture.rows_per_cell), column // max(1, picture.columns_per_cell)


def _caption(mismatch: Mismatch, picture: Picture) -> str:
    axes = "first axis down" if picture.axes_down == 1 else "last axis across, the others down"
    caption = f"{mismatch.tensor} {mismatch.shape}, {axes}"
    if (picture.rows_per_cell, picture.columns_per_cell) == (1, 1):
        return caption
    cell = (
        f"{counted(picture.rows_per_cell, 'row')} by {counted(picture.columns_per_cell, 'column')}"
    )
    return f"{caption}; a cell is {cell}"
