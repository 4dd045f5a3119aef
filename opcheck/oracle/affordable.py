"""Whether a reference can be run on a generated case with a very long axis.

A spec shows the sizes of inputs and outputs, but not the square matrix that self-attention makes
in between. So the reference is first tried on two short copies of the case.
"""

import time
import tracemalloc
from contextlib import suppress
from typing import Any

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.raw_case import RawCase
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.generate.sized_case import SizedCase
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference, Reference

_LONG = 2**14
_SHRINK = 64
_QUADRATIC = 3.2  # twice the size costs 2 times as much if it is linear, and 4 if it is quadratic
_BYTES, _SECONDS = 2**31, 5.0  # of one call


def too_costly(case: Case, timeout: float | None) -> str:
    """Why the case cannot be run; nothing if it can."""
    if not isinstance(case, SizedCase) or case.spec.reference.startswith("opcheck.reference."):
        return ""
    sized = {key: case.written[key] for key in ("dims", "inputs")}
    if _shrunk(sized, _SHRINK) == sized:
        return ""
    with suppress(InvalidEntry, BrokenReference):
        short, shorter = (
            _measured(case, case.written | _shrunk(sized, by), timeout)
            for by in (_SHRINK, 2 * _SHRINK)
        )
        memory, seconds = (
            cost * _SHRINK ** (2 if cost > _QUADRATIC * half else 1)
            for cost, half in zip(short, shorter, strict=True)
        )
        if memory > _BYTES or seconds > _SECONDS:
            need = f"{memory / 2**30:.0f} GB" if memory > _BYTES else f"{seconds:.0f} s"
            hint = "rule such sizes out with `explore_where` in the spec"
            return f"not run: each call of the reference would take about {need}; {hint}"
    return ""


def _shrunk(value: Any, by: int) -> Any:
    """Every long size in it, as a multiple of 16, which most conditions accept."""
    if isinstance(value, dict):
        return {key: _shrunk(each, by) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(_shrunk(each, by) for each in value)
    return value // by // 16 * 16 if type(value) is int and value > _LONG else value


def _measured(case: Case, entry: dict[str, Any], timeout: float | None) -> tuple[float, float]:
    """The bytes and seconds of one call."""
    reference = Reference(bind(case.spec, validate(RawCase, entry)), timeout)
    inputs = Oracle(reference, case.dtypes[0], 0).wide
    times = []
    for _ in range(3):
        started = time.thread_time()
        reference(inputs)
        times.append(time.thread_time() - started)
    if tracemalloc.is_tracing():  # its records are the caller's
        return 0, min(times)
    tracemalloc.start()
    try:
        reference(inputs)
        return tracemalloc.get_traced_memory()[1], min(times)
    finally:
        tracemalloc.stop()
