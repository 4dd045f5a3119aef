"""How long does the whole default suite take on two cores, and how large does a process get?"""

from benchmarks.figures import Figure, at_most
from benchmarks.speed.timing import TINY, on_cpu


def measure(tiny: bool) -> list[Figure]:
    run = on_cpu(2, *(TINY if tiny else ()))
    largest, parent = run.largest_bytes / 2**20, f"the parent: {run.parent_bytes >> 20}"
    return [
        at_most("The whole default suite, in units", 60, run.units, run.detail),
        at_most("Its largest process, in MiB", 1024, largest, parent),
    ]
