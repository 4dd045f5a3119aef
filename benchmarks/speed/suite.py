"""How long does the whole default suite take on two cores, and how large does a process get?"""

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import TINY, on_cpu


def measure(tiny: bool) -> list[Figure]:
    run = on_cpu(2, *(TINY if tiny else ()))
    largest, parent = run.largest_bytes / 2**20, f"the parent: {run.parent_bytes >> 20}"
    return [
        figure("The whole default suite, in units", run.units, run.detail),
        figure("The largest process of that run, in MiB", largest, parent),
    ]
