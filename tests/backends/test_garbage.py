"""No bundled known fault excuses garbage, on cases that meet it.

The kernels are NumPy stand-ins, so no framework runs. They get each backend's list of faults.
"""

import importlib.util
import sys
from dataclasses import replace
from itertools import chain, product
from pathlib import Path

import numpy as np
import pytest
import yaml

from benchmarks.framework_pages import PAGES, faults_of
from opcheck import Backend
from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions, run_checks
from opcheck.interface.calls import Reply
from opcheck.interface.executor import Executor
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from opcheck.results import Selection
from opcheck.runner.selection import select
from opcheck.tensors.dtypes import DTYPES, cast, is_float
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import map_values, values_of

GARBAGE = {
    "-1234": lambda shape: np.full(shape, -1234.0),
    "0": np.zeros,
    "noise": lambda shape: np.random.default_rng(0).normal(size=shape),
    "NaN": lambda shape: np.full(shape, np.nan),
}
NAMES = [name for name in PAGES if name != "jax" or importlib.util.find_spec("jax")]
CASES = yaml.safe_load(Path(__file__).with_name("garbage_cases.yaml").read_text())
# These need what garbage does not give them: a wrong shape, a right first pass, or Paddle itself.
NEVER_MET = {"smoothed_rows", "second_backward_pass", "backwards_from_a_state"}


class GarbageKernel(Executor):
    """Its gradients are garbage. So are its outputs, unless the gradients are under test."""

    def __init__(self, faults, form, oracle, check, garbage):
        backend, spec = Backend("garbage", dtypes=DTYPES, strided=True), oracle.case.spec
        names = ", ".join([*spec.inputs, *spec.attrs])  # a later addition must be named
        backend.kernel(spec.op, form)(eval(f"lambda {names}: None"))
        backend.vjp(spec.op, form)(eval(f"lambda cotangents, {names}: None"))
        backend.known_faults = [replace(fault, versions={}) for fault in faults]
        super().__init__(backend)
        self.oracle, self.check, self.garbage, self.met = oracle, check, garbage, set()

    def spoilt(self, values):
        garbage = self.garbage(values.shape)
        return cast(garbage if is_float(values) else np.nan_to_num(garbage), values.dtype.name)

    def call(self, call):
        outputs = {}
        for key, right in self.oracle.outputs.items():
            outputs[key] = map_values(lambda v, k=key: cast(v, call.outputs[k].dtype), right)
            if self.check == "output":
                outputs[key] = map_values(self.spoilt, outputs[key])
        asked = [key for key in call.inputs if name_in(key) in call.wrt]
        return Reply(outputs, {key: self.spoilt(values_of(call.inputs[key])) for key in asked})

    def known_fault(self, failure):
        claims = super().known_fault(failure)
        self.met |= {(failure.call.op, claim.reason) for claim in claims if claim.effects}
        return claims


def excused_garbage(faults, expectations, met):
    case = expectations.oracle.case
    forms = {form for fault in faults for form in fault.forms or ()} or ["default"]
    for form, check, name in product(forms, ("output", "grad"), GARBAGE):
        if name == "0" and "zero" in case.tags:
            continue  # the real fault gives nothing but zeros here
        client = GarbageKernel(faults, form, expectations.oracle, check, GARBAGE[name])
        (kernel,) = client.description.kernels
        results = list(run_checks(expectations, client, kernel, CheckOptions((check,))))
        met |= client.met
        yield from ((case.id, r.dtype, check, name, r.known) for r in results if r.known)


@pytest.fixture(scope="module")
def lists():
    return [faults_of(name) for name in NAMES]


@pytest.mark.parametrize("op", CASES)
def test_garbage_is_never_xfail(op, lists, project, monkeypatch):
    monkeypatch.setitem(sys.modules, "paddle", None)  # one fault calls it; not beside torch
    written = [{"name": f"c{n}", "dtypes": ["float32"]} | each for n, each in enumerate(CASES[op])]
    project.write("cases/c.yaml", yaml.safe_dump({"op": op, "cases": written}))
    own = [[fault for fault in faults if fault.op == op] for faults in lists]
    excused, met = [], set()
    for case in select(Selection(), MAX_ELEMENTS).cases:
        for dtype in case.dtypes:
            expectations = Expectations(Oracle(Reference(case), dtype, 0))
            for faults in own:
                if any(f.has_effects and dtype in (f.dtypes or [dtype]) for f in faults):
                    excused += excused_garbage(faults, expectations, met)
    assert excused == []
    unmet = {f.applies.__name__ for f in chain(*own) if f.has_effects and (op, str(f)) not in met}
    assert unmet <= NEVER_MET, "add a case that meets it"


def test_every_fault_of_values_says_what_it_does_and_reads_no_message(lists):
    of_values = [f for f in chain(*lists) if "fail" in f.statuses and f.checks != ["error"]]
    tried = {fault.applies for fault in of_values if fault.op in CASES}
    assert [(f.op, f.applies.__name__) for f in of_values if f.applies not in tried] == []
    assert CASES.keys() <= {fault.op for fault in of_values}
    assert [fault.reason for fault in of_values if fault.message or not fault.has_effects] == []
