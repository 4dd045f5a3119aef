"""How much faster is opcheck than a pytest suite that makes the same checks?"""

import os
import re
from pathlib import Path
from unittest import mock

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import FLOAT64, SAMPLE_OPS, TINY, TINY_CASE, on_cpu, python, selecting

LIMIT = 10.5  # pytest is stopped after this many times opcheck's time


def measure(tiny: bool) -> list[Figure]:
    ours = on_cpu(2, *(TINY if tiny else [*selecting(SAMPLE_OPS), *FLOAT64]))
    suite = Path(__file__).with_name("pytest_suite.py")
    chosen = ["-k", "module-graph", "--disable-plugin-autoload"] if tiny else ["-n", 2]
    options = [*chosen, "-v", "-p", "no:cacheprovider", "--tb=no", "-rN"]
    options += ["-o", f"pythonpath={suite.parents[2]}"]
    limit = LIMIT * ours.seconds
    with mock.patch.dict(os.environ, {"ONLY_CASE": TINY_CASE if tiny else ""}):
        theirs = python("-u", "-m", "pytest", suite, *options, limit=limit, statuses=(0, 1))
    done = len(re.findall("PASSED|FAILED", theirs.output))
    if not done:
        raise RuntimeError(f"no test of the pytest suite ran:\n{theirs.output[-3000:]}")
    detail = f"{ours.seconds:.1f} s against {theirs.seconds:.0f} s for {done} tests"
    ratio = theirs.seconds / ours.seconds
    return [figure("Times faster than a pytest suite", ratio, detail, theirs.was_cut)]
