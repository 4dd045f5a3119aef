"""Cases at the sizes of real models, each together with as many others and options as it can."""

from collections.abc import Hashable, Iterator
from itertools import combinations

from opcheck.cases.case import Case
from opcheck.generate.axes import AxisSizes, OpAxes
from opcheck.generate.sized_case import Builder, Options, SizeRequest

_CASE_COST = 300_000  # elements, up to which further axes get model sizes
_LONE_COST = 700_000  # one axis may go this far
_CASES_PER_OP = 3  # of full size, unless more are needed to give every model size a turn
_MOST_CASES = 8
_DTYPES = ("bfloat16", "float32", "float16")


def model_cases(builder: Builder) -> Iterator[Case]:
    """Every model size; then, while the budget lasts, every pair of axes and of axis and option."""
    axes = builder.axes
    met: set[Hashable] = set()
    lone = [{axis: size} for axis in axes.all for size in axis.model]
    lone.sort(key=axes.cost, reverse=True)
    pairs = [{a: min(a.model), b: min(b.model)} for a, b in combinations(axes.all, 2)]
    again = [{axis: min(axis.model)} for axis in axes.all] * 3
    spent = turn = 0
    budget = _CASE_COST // 4 if axes.is_sequential else _CASE_COST
    for start in (*lone, *pairs, *again):
        is_new = len(start) == 1 and not set(start.items()) <= met
        if not is_new and (spent > _CASES_PER_OP * budget or turn >= _MOST_CASES):
            continue
        is_affordable = axes.cost(axes.each(1) | start) <= (_LONE_COST if is_new else budget)
        if not is_affordable or _goals(start, _options(builder, start, met, turn)) <= met:
            continue
        sizes = _filled(axes, start, met, budget)
        large = {axis: size for axis, size in sizes.items() if size in axis.model}
        options = _options(builder, large, met, turn)
        dtypes = _DTYPES[turn % 3 :] + _DTYPES[: turn % 3]
        # The second and the third case meet every check and view; the first is the largest.
        tags = ("model",) if turn in (1, 2) else ("quick",)
        grad = axes.cost(sizes) <= 2 * budget
        request = SizeRequest(
            "model", sizes, dtypes, options, 1, grad, tags, kept=next(iter(start))
        )
        if case := builder.build(request):
            met |= _goals(large, options)
            spent, turn = spent + axes.cost(sizes), turn + 1
            yield case


def _goals(large: AxisSizes, options: Options) -> set[Hashable]:
    with_options = ((axis, *option) for axis in large for option in options.items())
    return {*large.items(), *map(frozenset, combinations(large, 2)), *with_options}


def _filled(axes: OpAxes, start: AxisSizes, met: set[Hashable], budget: int) -> AxisSizes:
    """A fast path needs a real last axis. After it come the axes that have not met `start` yet."""
    others = [axis for axis in axes.all if axis not in start]
    others.sort(key=lambda axis: sum(frozenset((axis, each)) in met for each in start))
    required = [axis for axis in others if not axis.is_optional]
    innermost = [(axis, min(axis.model)) for axis in axes.all[:1] if axis in others]
    sizes = axes.grown(axes.each(1) | start, innermost, 2 * budget)
    sizes = axes.grown(sizes, [(axis, 2) for axis in required], 2 * budget)
    for axis in required:
        new_first = sorted(((axis, size) in met, size) for size in axis.model)
        if sizes.get(axis) not in axis.model or not new_first[0][0]:
            tries = (axes.grown(sizes, [(axis, size)], budget) for _, size in new_first)
            sizes = next((each for each in tries if each != sizes), sizes)
    middling = [(axis, size) for size in (5, 17) for axis in required if size < min(axis.model)]
    return axes.grown(sizes, middling, budget)


def _options(builder: Builder, large: AxisSizes, met: set[Hashable], turn: int) -> Options:
    """The level of each switch that most of these axes have not met. Ties go round."""
    options = {}
    for place, (name, switch) in enumerate(builder.switches.items()):
        count, shift = len(switch.levels), turn >> (place % 2)
        options[name] = min(
            ((level + shift) % count for level in range(count)),
            key=lambda level: sum((axis, name, level) in met for axis in large),
        )
    return options
