"""How long do the 48 ops of the first release take on two cores?"""

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import TINY, on_cpu, selecting
from opcheck.bundle import FIRST_OPS


def measure(tiny: bool) -> list[Figure]:
    run = on_cpu(2, *(TINY if tiny else selecting(tuple(sorted(FIRST_OPS)))))
    return [figure("The 48 ops of the first release, in units", run.units, run.detail)]
