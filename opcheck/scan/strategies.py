"""Hypothesis strategies for one size, one attribute or one split. Each shrinks to its plainest."""

from collections.abc import Sequence
from itertools import islice, pairwise
from typing import Any

from hypothesis import strategies as st

from opcheck.cases.scan_ranges import Narrowed
from opcheck.cases.settings import label
from opcheck.expr.expression import Unevaluable
from opcheck.generate.factors import attr_values, counting_symbols
from opcheck.spec.spec import Attr, Dim, Spec

LENGTHS = range(34)  # one past a block of 32
# Where a spec gives no range:
_SIZES, _COUNTS, _AXIS, _RANK = 17, 6, (1, 9), (0, 3)
_STEPS = 255  # Hypothesis draws evenly up to here
_MOST_TESTED = 4096


@st.composite
def skewed(draw: st.DrawFn, sizes: Sequence[Any]) -> Any:
    """Evenly on a log scale, so that most examples are cheap and a fifth have the first size."""
    step = draw(st.integers(0, _STEPS))
    start, stop = (int((len(sizes) + 1) ** (n / (_STEPS + 1))) - 1 for n in (step, step + 1))
    return sizes[draw(st.integers(start, stop - 1)) if stop - start > 1 else start]


def among(options: Sequence[Any]) -> st.SearchStrategy[Any]:
    """A range favours its low end, and a list none of its items."""
    is_skewed = isinstance(options, range) and len(options) > 8
    return skewed(options) if is_skewed else st.sampled_from(options)


def _span(ends: Sequence[float]) -> range:
    return range(int(ends[0]), int(ends[1]) + 1)


def options_of(narrowed: Narrowed | None, usual: Sequence[int]) -> Sequence[int]:
    if narrowed and narrowed.choices:
        return sorted(narrowed.choices)
    return _span(narrowed.range) if narrowed and narrowed.range else usual


def sizes_of(spec: Spec, name: str, narrowed: Narrowed | None) -> Sequence[int]:
    """In rising order, less those that a condition on this size alone rules out."""
    dim = spec.dims.get(name, Dim())
    conditions = [each for each in (*spec.where, *spec.explore_where) if each.names == {name}]

    def is_valid(size: int) -> bool:
        try:
            return all(condition.holds({name: size}) for condition in conditions)
        except Unevaluable:
            return False

    if sizes := options_of(narrowed, _span(dim.range) if dim.range else ()):
        valid = list(filter(is_valid, sizes[:_MOST_TESTED])) if conditions else []
        return valid if 0 < len(valid) < len(sizes[:_MOST_TESTED]) else sizes
    count = _COUNTS if name in counting_symbols(spec) else _SIZES
    first = islice(filter(is_valid, range(1, _MOST_TESTED + 1)), count)
    listed = [dim.default, *(first if dim.edges is None else dim.edges)]
    return sorted({size for size in listed if isinstance(size, int)}) or range(1, count + 1)


def dim(spec: Spec, name: str, narrowed: Narrowed | None) -> st.SearchStrategy[Any]:
    if name not in spec.axes:
        return among(sizes_of(spec, name, narrowed))
    if narrowed and narrowed.choices:
        return st.sampled_from(narrowed.choices)
    declared = spec.dims.get(name, Dim())
    fewest, most = (narrowed and narrowed.rank) or declared.rank or _RANK
    sizes = options_of(narrowed, _span(declared.range or _AXIS))
    return st.lists(among(sizes), min_size=fewest, max_size=most)


def attr(declared: Attr, narrowed: Narrowed | None) -> st.SearchStrategy[Any] | None:
    """None, if nothing says what the attribute may be."""
    if narrowed:
        return among(narrowed.choices) if narrowed.choices else _within(declared, narrowed.range)
    notable = [*attr_values(declared), *(declared.choices or ())]
    notable = list({label(value): value for value in notable}.values())
    if not declared.range or declared.choices:
        return among(notable) if notable else None
    default = [] if declared.required else [st.just(declared.default)]
    within = _within(declared, declared.range)
    return st.one_of(*default, within, among(notable)) if notable else within


def _within(declared: Attr, ends: Any) -> st.SearchStrategy[Any]:
    low, high = ends
    if declared.type == "float":
        is_wide = 0 < 100 * low < high
        shares = (step / 64 for step in range(1, 64))
        inner = (low * (high / low) ** s if is_wide else low + (high - low) * s for s in shares)
        short = (min(max(float(f"{value:.3g}"), low), high) for value in inner)
        return among(sorted({float(low), *short, float(high)}, key=abs))
    number = among(_span(ends)) if low >= 0 else st.integers(int(low), int(high))
    if declared.type != "ints":
        return number
    width = len(next(filter(None, attr_values(declared)), [0, 0]))
    return st.lists(number, min_size=width, max_size=width)


@st.composite
def parts(draw: st.DrawFn, total: int, count: int) -> list[int]:
    """`count` lengths that add up to `total`."""
    cuts = sorted(draw(st.integers(0, total)) for _ in range(count - 1))
    return [stop - start for start, stop in pairwise([0, *cuts, total])][:count]
