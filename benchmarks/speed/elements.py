"""Is one wrong element in a million named, and what do ten times the elements cost?"""

import statistics
import time
import tracemalloc

import numpy as np

from benchmarks.figures import Figure, figure
from benchmarks.speed.in_process import case_of, check, require_pass
from benchmarks.speed.numpy_backend import backend, row_conv, row_conv_vjp
from opcheck import Backend
from opcheck.cases.case import Case


def _case(steps: int) -> Case:
    """Of 1,000 elements a step."""
    return case_of("row_conv", inputs={"x": {"shape": [10, steps, 100]}})


def _faulty(at: tuple[int, ...], factor: float) -> Backend:
    """One element of the output, and one of the gradient of x, times `factor`."""
    faulty = Backend("faulty")

    @faulty.kernel("row_conv")
    def forward(x, weight, activation):
        out = row_conv(x, weight, activation)
        out[at] *= factor
        return out

    @faulty.vjp("row_conv")
    def backward(cotangents, x, weight, activation):
        grads = row_conv_vjp(cotangents, x, weight, activation)
        grads["x"][at] *= factor
        return grads

    return faulty


def _wrong_elements(steps: int) -> Figure:
    case, rng, named = _case(steps), np.random.default_rng(0), []
    for factor in (0, 1.01):
        at = tuple(rng.integers(case.input_infos["x"].shape).tolist())
        results = check(_faulty(at, factor), case, "output", "grad")
        named += [bool(each.mismatch and each.mismatch.index == list(at)) for each in results]
    name = "One wrong element in a million, found and named"
    return Figure(name, f"{sum(named)} times of {len(named)}")


def _peak_bytes(case: Case) -> int:
    tracemalloc.start()
    require_pass(check(backend, case, "output", "grad"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _seconds(case: Case, runs: int) -> float:
    """The mean CPU time."""
    started = time.process_time()
    for _ in range(runs):
        require_pass(check(backend, case, "output", "grad"))
    return (time.process_time() - started) / runs


def measure(tiny: bool) -> list[Figure]:
    found = _wrong_elements(2 if tiny else 1000)
    few, many = (_case(steps) for steps in ((1, 10) if tiny else (300, 3000)))
    small, large = _peak_bytes(few), _peak_bytes(many)
    # They take turns, for about as long each. The best of some short runs would catch a quiet
    # moment of the machine, which a long run cannot.
    rounds = [(_seconds(few, 10), _seconds(many, 1)) for _ in range(1 if tiny else 5)]
    short, long = map(statistics.median, zip(*rounds, strict=True))
    times, sizes = f"{short:.2f} s, {long:.2f} s", f"{small >> 20} MiB, {large >> 20} MiB"
    return [
        found,
        figure("Growth in time with ten times the elements", long / short, times),
        figure("Growth in memory with ten times the elements", large / small, sizes),
    ]
