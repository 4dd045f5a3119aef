"""How long does one case on a NumPy backend take?"""

from benchmarks.figures import Figure, figure
from benchmarks.speed import numpy_backend
from benchmarks.speed.timing import python


def measure(tiny: bool) -> list[Figure]:
    command = ["-m", "opcheck", "run", "-b", numpy_backend.__file__, "-k", "row_conv/context_5"]
    runs = sorted((python(*command) for _ in range(1 if tiny else 3)), key=lambda run: run.seconds)
    median = runs[len(runs) // 2]
    return [figure("One case on a NumPy backend, in units", median.units, median.detail)]
