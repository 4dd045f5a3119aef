import json
from contextlib import contextmanager

import pytest
import torch
import yaml

import opcheck
from opcheck.backends.torch.eager import cpu
from opcheck.generate.values import generate
from opcheck.suite import load_suite


class Recording:
    """A folder to record into, and what is in it afterwards."""

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def __call__(self, **options):
        with opcheck.record(self.folder, **options):
            yield

    @property
    def coverage(self):
        return json.loads((self.folder / "coverage.json").read_text())

    @property
    def ops(self):
        return {path.name.partition(".")[0] for path in self.folder.glob("*.yaml")}

    def cases(self, op):
        return yaml.safe_load((self.folder / f"{op}.yaml").read_text())["cases"]

    def inputs(self, op):
        """The values that a run gives to the op's only case."""
        (case,) = load_suite([self.folder / f"{op}.yaml"]).cases
        return generate(case, 0, case.dtypes[0])

    def check(self, *ops):
        """Runs the cases on cpu. Only `output` and `grad`, since the others take long."""
        for op in ops or self.ops:
            file = self.folder / f"{op}.yaml"
            report = opcheck.check(cpu, op, cases=file, checks=["output", "grad"])
            assert {result.status for result in report.results} == {"pass"}, report


@pytest.fixture
def recording(tmp_path):
    torch.manual_seed(0)
    return Recording(tmp_path / "recorded")
