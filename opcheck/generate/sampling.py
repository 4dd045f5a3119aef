"""`edges: sampled`: the generated cases take turns, so that a family of many ops stays quick."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest

from opcheck.cases.case import Case
from opcheck.tensors.dtypes import FLOATS

_SMALL = 20_000  # elements
_BUDGET = 1_500_000  # of all the large cases of an op, in elements of a case without gradients
_GRADIENT_COST = 5


def sampled(cases: list[Case]) -> list[Case]:
    """No case is lost: `--deep` runs them all, and the small ones in every dtype."""
    start = zlib.crc32(cases[0].spec.op.encode()) if cases else 0
    large = [case for case in cases if _elements(case) > _SMALL and not case.is_deep]
    deferred = set(large).difference(_affordable(large))
    return [
        replace(case, tags=(*case.tags, "deep")) if case in deferred else _in_turn(case, turn)
        for turn, case in enumerate(cases, start)
    ]


def _elements(case: Case) -> int:
    shapes = [info.shape for info in case.input_infos.values()]
    shapes += [tuple(n or 1 for n in each[0].shape or ()) for each in case.constraints.values()]
    return max(map(math.prod, shapes), default=0)


def _cost(case: Case) -> int:
    return _elements(case) * (_GRADIENT_COST if case.grad else 1)


def _affordable(large: list[Case]) -> Iterator[Case]:
    """The cheapest of each kind, whatever it costs; then the next of each, while they fit."""
    kinds: dict[tuple[str, bool], list[Case]] = {}
    for case in sorted(large, key=_cost):
        kinds.setdefault((case.name.partition(",")[0], bool(case.grad)), []).append(case)
    spent = 0
    for place, each in enumerate(chain.from_iterable(zip_longest(*kinds.values()))):
        if each and (place < len(kinds) or spent + _cost(each) <= _BUDGET):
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


def _rotated(dtypes: list[str], turn: int) -> list[str]:
    return [dtypes[(turn + n) % len(dtypes)] for n in range(len(dtypes))]
