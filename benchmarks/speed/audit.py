"""How long does the audit of the seven sample ops take on two cores?"""

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import SAMPLE_OPS, opcheck, unit

LIMIT = 63  # units


def measure(tiny: bool) -> list[Figure]:
    ops = ("sequence_reverse", "--dtype", "float64") if tiny else SAMPLE_OPS
    run = opcheck("audit", *ops, "-j", 2, limit=LIMIT * unit())
    name = "The audit of the sample ops, in units"
    return [figure(name, run.units, run.detail, run.was_cut)]
