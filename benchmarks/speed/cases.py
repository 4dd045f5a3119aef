"""What do ten times the cases cost, and do their tensors pile up in the parent?"""

import math
import tempfile
from pathlib import Path

from benchmarks.figures import Figure, figure
from benchmarks.speed import numpy_backend
from benchmarks.speed.in_process import write_cases
from benchmarks.speed.timing import Timing, opcheck

SHAPE = [8, 32, 64]


def _run(count: int) -> Timing:
    entry = {"inputs": {"x": {"shape": SHAPE}}, "dtypes": ["float64"]}
    with tempfile.TemporaryDirectory() as folder:
        entries = [{"name": f"case_{n}", **entry} for n in range(count)]
        path = write_cases(Path(folder), "row_conv", entries)
        return opcheck("run", path, "-b", numpy_backend.__file__, "-j", 1)


def measure(tiny: bool) -> list[Figure]:
    count = 1 if tiny else 40
    few, many = _run(count), _run(10 * count)
    growth = (many.parent_bytes - few.parent_bytes) / (9 * count)
    return [
        figure(
            "Growth in time with ten times the cases",
            many.seconds / few.seconds,
            f"{few.seconds:.1f} s, {many.seconds:.1f} s",
        ),
        figure(
            "The parent's growth in memory per case, in input tensors",
            growth / (8 * math.prod(SHAPE)),
            f"{few.parent_bytes >> 20} MiB, {many.parent_bytes >> 20} MiB",
        ),
    ]
