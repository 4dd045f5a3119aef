"""The first look accepts only what the full rule calls tight, and understates no ratio."""

from dataclasses import replace

import numpy as np
import pytest

from opcheck.checks.compare import judge_outputs
from opcheck.checks.compare_gradients import GradientJudge
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import Proposer
from opcheck.oracle.reference import Reference
from opcheck.tensors.dtypes import FLOATS, cast
from tests.oracle.kernels import rms_norm_vjp


def propose(inputs, cotangents):
    return rms_norm_vjp(cotangents, **inputs, eps=1e-6)


def verdicts(case, dtype, error):
    """Of the outputs and the gradients, with one element of each off by this share."""
    oracle = Oracle(Reference(case), dtype, 0)
    gradients = Gradients(oracle)
    cotangents = {key: cast(w, "float64") for key, w in gradients.cotangents.items()}
    tensors = {"out": oracle.outputs["out"].copy(), **propose(oracle.wide, cotangents)}
    for key in ("out", "weight"):
        tensors[key].flat[1] *= 1 + error
    got = {key: cast(values, dtype) for key, values in tensors.items()}
    output = judge_outputs(oracle, {"out": got.pop("out")})
    return output, GradientJudge(gradients, [Proposer(propose)]).judge(got)


@pytest.mark.parametrize("dtype", FLOATS)
@pytest.mark.parametrize("shape", [[3, 4], [5, 40]])
def test_it_changes_no_status_and_no_grade(files, dtype, shape):
    body = f"inputs: {{x: {{shape: {shape}}}, weight: {{}}}}, attrs: {{eps: 1.0e-6}}"
    case, statuses = files.case("rms_norm", body), set()
    for error in (0, *FLOATS[dtype].roundoff * 3.0 ** np.arange(8), *10.0 ** -np.arange(1, 12)):
        quick = verdicts(replace(case, in_series=True), dtype, error)
        for ours, full in zip(quick, verdicts(case, dtype, error), strict=True):
            assert (ours.status, ours.grade) == (full.status, full.grade)
            assert dtype == "float64" or ours.ratio >= 0.999 * full.ratio
            statuses.add(full.status)
    assert statuses == {"pass", "fail"}


def test_a_tight_output_takes_one_call_of_the_reference(files):
    calls = []
    case = replace(files.case("silu", "inputs: {x: {shape: [40]}}"), in_series=True)
    reference = Reference(case, function=lambda x: calls.append(x) or x / (1 + np.exp(-x)))
    oracle = Oracle(reference, "float32", 0)
    assert judge_outputs(oracle, {"out": cast(oracle.outputs["out"], "float32")}).grade == "tight"
    assert len(calls) == 1


def test_a_case_that_zeros_would_pass_stays_inconclusive(files):
    files.spec("inputs: {x: {shape: [9]}, y: {shape: [9]}}\noutputs: {out: {}}")
    files.write("specs/mine.py", "def mine(x, y): return x - y")
    case = files.case("mine", "inputs: {x: {data: 1, shape: [9]}, y: {data: 1, shape: [9]}}")
    oracle = Oracle(Reference(replace(case, in_series=True)), "float32", 0)
    assert judge_outputs(oracle, {"out": np.zeros(9, "float32")}).status == "inconclusive"
