"""How long does the audit of the seven sample ops take on two cores?"""

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import SAMPLE_OPS, opcheck, unit

LIMIT = 63  # units


def measure(tiny: bool) -> list[Figure]:
    ops = ("logical_not", "--dtype", "bool", "--examples", 30) if tiny else SAMPLE_OPS
    run = opcheck("audit", *ops, "-j", 2, limit=None if tiny else LIMIT * unit())
    name = "The audit of the sample ops, in units"
    return [figure(name, run.units, run.detail, run.was_cut)]
