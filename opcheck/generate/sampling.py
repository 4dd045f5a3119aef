"""`edges: sampled`: the generated cases take turns, so that a family of many ops stays quick."""

import math
import zlib
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain, permutations, zip_longest

from opcheck.cases.case import Case
from opcheck.generate.axes import OpAxes
from opcheck.tensors.dtypes import FLOATS

_SMALL = 20_000  # elements
_BUDGET = 1_500_000  # of all the large cases of an op, in elements of a case without gradients
_GRADIENT_COST = 5


def sampled(cases: list[Case]) -> list[Case]:
    """Every dtype keeps a turn. `--deep` runs all the cases, and the small ones in every dtype.

    A large case that is kept only for its code path has no gradients, even with `--deep`.
    """
    if not cases:
        return []
    spec = cases[0].spec
    start, axes = zlib.crc32(spec.op.encode()), OpAxes(spec, {})
    large = [case for case in cases if _largest_tensor(case) > _SMALL and not case.is_deep]
    taken = {path for c in cases if not c.is_deep and c not in large for path in _paths(axes, c)}
    kept = {case.name: case for case in _affordable(axes, large, taken)}
    deferred = {case for case in large if case.name not in kept}
    cases = [kept.get(case.name, case) for case in cases]
    cases = [
        replace(case, tags=(*case.tags, "deep")) if case in deferred else _in_turn(case, turn)
        for turn, case in enumerate(cases, start)
    ]
    for dtype in spec.dtypes:
        cases = _with_a_turn_for(dtype, cases)
    return cases


def _largest_tensor(case: Case) -> int:
    return max(map(math.prod, case.shapes), default=0)


def _cost(case: Case) -> int:
    return _largest_tensor(case) * (_GRADIENT_COST if case.grad else 1)


def _paths(axes: OpAxes, case: Case) -> Iterator[Hashable]:
    """What kernels choose their code by: a large or a long axis, and a whole tile beside a tail."""
    sizes = {
        (name, place): size
        for name, value in case.sizes.items()
        for place, size in enumerate(value[::-1] if isinstance(value, tuple) else [value])
    }
    yield from ((axis, 64) for axis in sizes if sizes[axis] >= 64)
    for axis in axes.all:
        yield from ((axis, n) for n in axis.limits if axes.size_in(case, axis) > n)
    for tiled, tailed in permutations(sizes, 2):
        if sizes[tiled] % 16 == 0 and sizes[tailed] % 2 and min(sizes[tiled], sizes[tailed]) > 8:
            yield tiled, tailed


def _kind(case: Case) -> Hashable:
    return case.name.partition(",")[0], bool(case.grad)


def _affordable(axes: OpAxes, large: list[Case], taken: set[Hashable]) -> Iterator[Case]:
    """The cheapest of each new kind and path, whatever it costs; then more, while they fit."""
    others: dict[Hashable, list[Case]] = {}
    spent = 0
    for case in sorted(large, key=_cost):
        if new := {_kind(case), *_paths(axes, case)} - taken:
            # A path alone is not worth the cost of gradients.
            chosen = case if _kind(case) in new else replace(case, grad=())
            taken, spent = taken | new, spent + _cost(chosen)
            yield chosen
        else:
            others.setdefault(_kind(case), []).append(case)
    for each in chain.from_iterable(zip_longest(*others.values())):
        if each and spent + _cost(each) <= _BUDGET:
            spent += _cost(each)
            yield each


def _in_turn(case: Case, turn: int) -> Case:
    """One float and one other dtype, or two floats. Every other case is also `quick`."""
    if case.is_deep or case.max_dtypes:
        return case
    floats = _rotated([dtype for dtype in case.dtypes if dtype in FLOATS], turn // 2 + turn)
    others = _rotated([dtype for dtype in case.dtypes if dtype not in FLOATS], turn)
    order = (*floats[:1], *others[:1], *floats[2:], *floats[1:2], *others[1:])
    tags = (*case.tags, "quick") if turn % 2 and "quick" not in case.tags else case.tags
    return replace(case, dtypes=order, max_dtypes=2, tags=tags)


def _with_a_turn_for(dtype: str, cases: list[Case]) -> list[Case]:
    """Where few cases allow a dtype, the turns may miss it. Then one small case runs in it too."""
    able = [case for case in cases if dtype in case.dtypes and not (case.is_deep or case.raises)]
    small = [case for case in able if 1 < _largest_tensor(case) <= _SMALL]
    if not small or any(dtype in case.dtypes[: case.max_dtypes] for case in able):
        return cases
    chosen = min(small, key=lambda case: (case.is_mixed(dtype), case.max_dtypes))
    taken = chosen.dtypes[: chosen.max_dtypes]
    order = tuple(dict.fromkeys([*taken, dtype, *chosen.dtypes]))
    widened = replace(chosen, dtypes=order, max_dtypes=len(taken) + 1)
    return [widened if case is chosen else case for case in cases]


def _rotated(dtypes: list[str], turn: int) -> list[str]:
    return [dtypes[(turn + n) % len(dtypes)] for n in range(len(dtypes))]
