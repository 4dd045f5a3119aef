"""How long does the audit of the seven founding ops take on two cores?"""

from benchmarks.figures import Figure, at_most
from benchmarks.speed.timing import FOUNDING, opcheck, unit

GOAL = 60


def measure(tiny: bool) -> list[Figure]:
    ops = ("sequence_reverse", "--dtype", "float64") if tiny else FOUNDING
    run = opcheck("audit", *ops, "-j", 2, limit=1.05 * GOAL * unit())
    name = "The audit of the founding seven, in units"
    return [at_most(name, GOAL, run.units, run.detail, run.was_cut)]
