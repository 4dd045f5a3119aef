"""An op that a test writes whole: its spec, its reference, one case and a NumPy kernel."""

import textwrap

import pytest

HEAD = """
import ml_dtypes
import numpy as np
import opcheck

fp8, bf16, f32 = ml_dtypes.float8_e4m3fn, ml_dtypes.bfloat16, np.float32
"""


class Op:
    def __init__(self, project):
        self.project = project

    def define(self, spec, reference, case=""):
        self.project.write("specs/op.yaml", "op: op\nreference: op.py:op\n" + textwrap.dedent(spec))
        self.project.write("specs/op.py", HEAD + textwrap.dedent(reference))
        self.case(case)

    def case(self, keys):
        self.project.write("cases/op.yaml", f"op: op\ncases:\n  - {{name: one, {keys}}}\n")

    def results(self, kernel, dtype="float32", options="", backend='Backend("mine")', **selection):
        """`kernel` is the source of the function, and may go on to register a vjp."""
        head = f'{HEAD}backend = opcheck.{backend}\n@backend.kernel("op", {options})\n'
        self.project.write("mine.py", head + textwrap.dedent(kernel).lstrip())
        return self.project.check("mine.py", dtypes=[dtype], **selection)

    def run(self, kernel, dtype="float32", **options):
        return {result.check: result for result in self.results(kernel, dtype, **options)}

    def wrong(self, kernel, dtype="float32", **options):
        """The message of each check that neither passes nor lacks a vjp."""
        results = self.run(kernel, dtype, **options)
        assert results
        return {
            check: f"{result.status}: {result.message}"
            for check, result in results.items()
            if result.status != "pass" and "no vjp" not in result.message
        }


@pytest.fixture
def op(project):
    return Op(project)
