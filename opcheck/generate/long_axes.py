"""Cases with one axis past 2^15 or 2^16, where narrow indices wrap and half-type sums go wrong."""

from collections.abc import Iterator

from opcheck.generate.axes import Axis, AxisSizes, OpAxes
from opcheck.generate.factors import free_inputs
from opcheck.generate.sized_case import Builder, Options, SizeRequest

_PAST_15_BITS = 36_871  # far enough past that a result without the rest is clearly wrong
_PAST_16_BITS = 70_001  # so many terms near 1 also add up to more than float16 holds
_TILES_PAST_15_BITS, _TILES_PAST_16_BITS = 2**15 + 1024, 2**16 + 1024
_TILE = 16
_SHARP = ("float32", "float16", "bfloat16")  # a few wrong terms show only in a wide dtype
_TINY_COST = 360_000
_LONE_COST = 750_000  # with every other axis as small as it can be


def long_requests(builder: Builder, chosen: list[Axis]) -> Iterator[SizeRequest]:
    """Every axis gets a cheap case by default. Of the dearer ones, most wait for --deep."""
    axes = builder.axes
    large = [axis for axis in chosen if max(axis.model) >= 64 and not axis.is_optional]
    inner, outer = large[:1], large[-1:]
    for turn, axis in enumerate(chosen):
        for role in builder.roles:
            is_main = not axes.is_sequential and role == builder.roles[0] and axis in inner + outer
            tags = ("quick",) if is_main else ("quick", "deep")
            yield from _sums(builder, axis, role, axis.is_length or axis in large[:2])
            if axis.counts_sequences:  # so many lengths are slow to make, even if never run
                continue
            length = _TILES_PAST_16_BITS if axis in outer or not is_main else _TILES_PAST_15_BITS
            sizes = _beside(axes, axis, length, _TILE, 36 * length)
            if axis in large and _TILE in sizes.values():
                yield SizeRequest("long", sizes, _SHARP, role, grad=False, tags=tags, kept=axis)
            if sizes := _beside(axes, axis, _PAST_16_BITS, 2, _TINY_COST):
                options = builder.rotated(turn) | builder.all_inputs | role
                yield SizeRequest("long", sizes, _SHARP, options, tags=tags, kept=axis)


def _sums(builder: Builder, axis: Axis, role: Options, is_inner: bool) -> Iterator[SizeRequest]:
    """Terms near 1 overflow a float16 accumulator, and stall one in bfloat16."""
    values = "near_one" if free_inputs(builder.spec) else ""
    overflowing = (_PAST_16_BITS, ("float16", "bfloat16", "float32"))
    tries: list[tuple[int, tuple[str, ...], Options]] = [(*overflowing, {})]
    if is_inner:
        tries += [(*overflowing, choice) for choice in builder.choices]
        tries += [(_PAST_15_BITS, ("bfloat16", "float16", "float32"), {})]
    for length, dtypes, choice in tries:
        if sizes := _beside(builder.axes, axis, length, 2, _TINY_COST * length // _PAST_16_BITS):
            yield SizeRequest(
                "long", sizes, dtypes, role | choice, 1, False, values=values, kept=axis
            )


def _beside(axes: OpAxes, long: Axis, length: int, size: int, budget: int) -> AxisSizes:
    """As many other axes have `size` as the budget allows, the innermost first."""
    least = axes.each(1)
    others = [axis for axis in axes.all if axis in least and size <= max(axis.model)]
    sizes = axes.grown(least | {long: length}, [(axis, size) for axis in others], budget)
    return sizes if axes.cost(sizes) <= max(budget, _LONE_COST) else {}
