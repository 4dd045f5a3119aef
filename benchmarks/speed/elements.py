"""Is one wrong element in a million named, and what do ten times the elements cost?"""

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


def _cost(case: Case, repeats: int) -> tuple[float, int]:
    """The least CPU seconds of some runs, and the peak of allocated bytes in the first."""
    seconds = []
    tracemalloc.start()
    for _ in range(repeats):
        started = time.process_time()
        require_pass(check(backend, case, "output", "grad"))
        seconds.append(time.process_time() - started)
        if tracemalloc.is_tracing():
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
    return min(seconds), peak


def measure(tiny: bool) -> list[Figure]:
    found = _wrong_elements(2 if tiny else 1000)
    steps = 1 if tiny else 300
    (short, small), (long, large) = _cost(_case(steps), 3), _cost(_case(10 * steps), 2)
    times, sizes = f"{short:.2f} s, {long:.2f} s", f"{small >> 20} MiB, {large >> 20} MiB"
    return [
        found,
        figure("Growth in time with ten times the elements", long / short, times),
        figure("Growth in memory with ten times the elements", large / small, sizes),
    ]
