"""How much faster is a float64 gradient check of `lstm` than `gradcheck`?"""

import statistics
import time
from collections.abc import Callable

import torch

from benchmarks.detection.peers import Example
from benchmarks.figures import Figure, figure
from benchmarks.speed.in_process import case_of, check, oracle_of, require_pass
from opcheck.backends.torch.eager import cpu
from opcheck.cases.case import Case

SIZES = (([2, 3, 2], 16), ([20, 30, 20], 36))  # lengths and D
LIMIT = 525  # gradcheck is stopped after this many times opcheck's time


class _Overdue(Exception):
    pass


def _lstm(lengths: list[int], d: int) -> Case:
    return case_of("lstm", dims={"D": d}, inputs={"x": {"lod": {"lengths": [lengths]}}})


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _gradcheck(case: Case, limit: float) -> tuple[float, bool]:
    """Its seconds, and whether the limit cut it short."""
    function, leaves = Example(oracle_of(case)).bind(cpu.kernels["lstm", "default"].function)
    started = time.process_time()

    def limited(*inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        if time.process_time() - started > limit:
            raise _Overdue
        return function(*inputs)

    try:
        torch.autograd.gradcheck(limited, leaves)
    except _Overdue:
        return limit, True
    return time.process_time() - started, False


def _compare(name: str, case: Case, tiny: bool) -> Figure:
    ours = statistics.median(
        _seconds(lambda: require_pass(check(cpu, case, "grad"))) for _ in range(1 if tiny else 7)
    )
    theirs, was_cut = _gradcheck(case, limit=0.1 if tiny else max(10, LIMIT * ours))
    detail = f"{ours * 1000:.0f} ms against {'over ' * was_cut}{theirs:.1f} s"
    return figure(name, theirs / ours, detail, was_cut)


def measure(tiny: bool) -> list[Figure]:
    _gradcheck(_lstm([1], 1), limit=60)  # its first call imports modules
    return [
        _compare(
            f"Times faster than `gradcheck`: lengths {lengths}, D {d}",
            _lstm([1], 1) if tiny else _lstm(lengths, d),
            tiny,
        )
        for lengths, d in SIZES
    ]
