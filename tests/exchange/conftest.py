import shlex
import sys
from pathlib import Path

import pytest

from opcheck.exchange.export import export
from opcheck.exchange.verify import verify
from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request, run
from tests.exchange import runner

SPEC = """
op: spread
reference: spread.py:spread
dims: {K: {default: 2, range: [1, 2]}}
inputs:
  x: {shape: [T, C], lod: [N]}
  scales: {shape: [C], count: K}
attrs:
  least: {type: float, default: -.inf}
outputs:
  ys: {shape: [T, C], lod: x, count: K}
independent: true
dtypes: [float32]
"""
REFERENCE = """
import numpy as np
from opcheck import Ragged

def spread(x, scales, least):
    sums = np.concatenate([np.maximum(each, least).cumsum(0) for each in x.sequences()])
    return [Ragged(sums * each, x.offsets) for each in scales]
"""
CASES = """
op: spread
cases:
  - name: plain
    inputs: {x: {shape: [6, 3], lod: {lengths: [[2, 0, 3, 1]]}}}
  - name: "1e5"
    attrs: {least: 0}
    inputs:
      x: {data: [[0], [1234.5]], lod: {lengths: [[2]]}}
      scales: [{data: [3]}]
    expect: {outputs: {ys: [{data: [[0], [3703.5]]}]}}
  - name: dense
    inputs: {x: {shape: [2, 3], lod: null}}
    raises: ValueError
"""


class Exchange:
    """A project with one op, and the three ways to check `runner.py` on it."""

    folder = Path("job")

    def backend(self, *faults):
        return "exec:" + shlex.join([sys.executable, runner.__file__, *map(str, faults)])

    def live(self, *faults, **selection):
        request = Request(Selection(**selection), [self.backend(*faults)])
        return run(request, InProcessPool())

    def export(self, **selection):
        count = export(self.folder, Request(Selection(**selection)), InProcessPool())
        return [self.folder / "calls" / str(number) for number in range(count)]

    def answered(self, *faults, **selection):
        calls = self.export(**selection)
        for call in calls:
            runner.answer(call, faults)
        return calls

    def verify(self, **only):
        return verify(self.folder, Selection(**only), InProcessPool())


@pytest.fixture
def exchange(project):
    project.write("specs/spread.yaml", SPEC)
    project.write("specs/spread.py", REFERENCE)
    project.write("cases/spread.yaml", CASES)
    return Exchange()
