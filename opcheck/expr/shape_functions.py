"""The functions with which an expression works out a shape, or checks one."""

from itertools import zip_longest
from typing import TypeAlias

Shape: TypeAlias = tuple[int, ...]
Axes: TypeAlias = int | tuple[int, ...] | None


def axis_in(rank: int, axis: int) -> int:
    """Counted from the start."""
    if not -rank <= axis < rank:
        raise IndexError(f"there is no axis {axis}")
    return axis % rank


def valid_axes(axes: Axes, rank: int) -> bool:
    """As in torch, a tensor without axes is taken to have one."""
    listed, rank = [axes] if isinstance(axes, int) else axes or [], max(rank, 1)
    in_range = all(-rank <= axis < rank for axis in listed)
    return in_range and len({axis % rank for axis in listed}) == len(listed)


def reduced(shape: Shape, axes: Axes, keep: bool = False) -> Shape:
    """No axes stand for all of them, and a list may name axis 0 of a scalar, as in torch."""
    listed = (
        axes if isinstance(axes, tuple) else [] if axes is None else [axis_in(len(shape), axes)]
    )
    gone = {axis_in(max(len(shape), 1), axis) for axis in listed} or range(len(shape))
    return tuple(1 if n in gone else size for n, size in enumerate(shape) if keep or n not in gone)


def replaced(shape: Shape, axis: int, size: int) -> Shape:
    axis = axis_in(len(shape), axis)
    return (*shape[:axis], size, *shape[axis + 1 :])


def inserted(shape: Shape, axis: int, size: int) -> Shape:
    axis = axis_in(len(shape) + 1, axis)
    return (*shape[:axis], size, *shape[axis:])


def permuted(shape: Shape, axes: Shape) -> Shape:
    if len(axes) != len(shape) or not valid_axes(axes, len(shape)):
        raise ValueError(f"{list(axes)} does not name each of {len(shape)} axes once")
    return tuple(shape[axis] for axis in axes)


def broadcast(*shapes: Shape) -> Shape:
    found = []
    for sizes in zip_longest(*map(reversed, shapes), fillvalue=1):
        if len(others := set(sizes) - {1}) > 1:
            listed = " and ".join(str(list(shape)) for shape in shapes)
            raise ValueError(f"{listed} do not broadcast; make their sizes equal, or 1")
        found.append(others.pop() if others else 1)
    return tuple(reversed(found))


def broadcasts_to(shape: Shape, target: Shape) -> bool:
    pairs = zip(reversed(shape), reversed(target), strict=False)
    return len(shape) <= len(target) and all(size in (1, wanted) for size, wanted in pairs)


def sliced(shape: Shape, axis: int, start: int | None, end: int | None, step: int) -> Shape:
    size = shape[axis_in(len(shape), axis)]
    return replaced(shape, axis, len(range(size)[start:end:step]))


def squeezed(shape: Shape, axes: Shape | None) -> Shape:
    named = range(len(shape)) if axes is None else {axis_in(len(shape) or 1, n) for n in axes}
    return tuple(size for n, size in enumerate(shape) if size != 1 or n not in named)


def padded(shape: Shape, pad: Shape) -> Shape:
    """As in torch, the first pair is for the last axis."""
    if len(pad) % 2 or len(pad) > 2 * len(shape):
        raise ValueError(f"{list(pad)} is not a pair for each of at most {len(shape)} axes")
    return tuple(size + sum(pad[2 * n : 2 * n + 2]) for n, size in enumerate(shape[::-1]))[::-1]
