"""How long do the seven founding ops take on two cores?"""

from benchmarks.figures import Figure, at_most
from benchmarks.speed.timing import FOUNDING, TINY, on_cpu, selecting


def measure(tiny: bool) -> list[Figure]:
    run = on_cpu(2, *(TINY if tiny else selecting(FOUNDING)))
    return [at_most("The seven founding ops, in units", 15, run.units, run.detail)]
