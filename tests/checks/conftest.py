"""A small ragged op, with a correct kernel into which each test plants one fault."""

import textwrap

import pytest

SPEC = """
op: scaled
reference: scaled.py:scaled
dims: {C: 5, N: 3}
inputs:
  x: {shape: [T, C], lod: [N]}
  gain: {shape: [C]}
outputs:
  out: {like: x}
independent: true
"""
REFERENCE = """
import numpy as np
from opcheck import Ragged

def scaled(x, gain):
    return Ragged(np.tanh(x.values * gain), x.offsets)
"""
CASES = """
op: scaled
cases:
  - name: plain
    inputs: {x: {lod: {lengths: [[3, 0, 4, 2]]}}}
"""
NUMPY = """
import numpy as np
import opcheck
from opcheck import Ragged

backend = opcheck.Backend("mine", {options})
state = {{}}

def wide(array):
    return array.astype(np.promote_types(array.dtype, np.float32) if array.itemsize > 2 else "f4")

@backend.kernel("scaled")
def forward(x, gain{extra}):
    out = np.tanh(wide(x.values) * wide(gain)).astype(gain.dtype)
{forward}
    return Ragged(out, x.offsets)

@backend.vjp("scaled")
def backward(cotangents, x, gain{vjp_extra}):
    dz = wide(cotangents["out"]) / np.cosh((wide(x.values) * wide(gain)).clip(-40, 40)) ** 2
    dx, dgain = dz * wide(gain), (dz * wide(x.values)).sum(0)
    dx, dgain = dx.astype(gain.dtype), dgain.astype(gain.dtype)
{backward}
    return {{"x": dx, "gain": dgain}}
"""


class Scaled:
    def __init__(self, project):
        self.project = project
        project.write("specs/scaled.yaml", SPEC)
        project.write("specs/scaled.py", REFERENCE)
        project.write("cases/scaled.yaml", CASES)

    def case(self, **keys):
        lines = "".join(f"    {key}: {value}\n" for key, value in keys.items())
        self.project.write("cases/scaled.yaml", f"op: scaled\ncases:\n  - name: one\n{lines}")

    def run(self, forward="", backward="", options="", extra="", vjp_extra="", **selection):
        """Results by check. The planted lines run just before the kernel or the vjp returns."""
        planted = {"forward": forward, "backward": backward}
        source = NUMPY.format(
            options=options,
            extra=extra,
            vjp_extra=vjp_extra,
            **{k: textwrap.indent(textwrap.dedent(v), "    ") for k, v in planted.items()},
        )
        return self.run_source(source, **selection)

    def run_source(self, source, dtype="float32", **selection):
        self.project.write("mine.py", source)
        return {r.check: r for r in self.project.check("mine.py", dtypes=[dtype], **selection)}

    @staticmethod
    def failed(results):
        return {check for check, result in results.items() if result.status != "pass"}


@pytest.fixture
def scaled(project):
    return Scaled(project)
