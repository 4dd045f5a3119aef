"""How long do the seven sample ops take on two cores?"""

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import SAMPLE_OPS, TINY, on_cpu, selecting


def measure(tiny: bool) -> list[Figure]:
    run = on_cpu(2, *(TINY if tiny else selecting(SAMPLE_OPS)))
    return [figure("The sample ops, in units", run.units, run.detail)]
