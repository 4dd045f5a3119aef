"""A sample of the planted faults is caught, and the correct kernels beside them pass."""

import ast
from pathlib import Path

import pytest

from benchmarks import kernels
from benchmarks.detection.alarms import listen
from benchmarks.detection.arena import Arena, cases_of
from benchmarks.detection.faults import GRADED, STANDARD, run_faults
from benchmarks.detection.survey import Survey
from benchmarks.figures import Figure
from benchmarks.kernels.machine import FUSED

SOURCES = [path.read_text() for path in Path(kernels.__file__).parent.glob("*.py")]


def test_the_kernels_import_no_reference():
    nodes = [node for text in SOURCES for node in ast.walk(ast.parse(text))]
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert any("opcheck" in line for line in imports)
    assert not [line for line in imports if "reference" in line or "oracle" in line]


@pytest.mark.parametrize(
    ("op", "dtype", "fault", "check"),
    [
        ("row_conv", "float64", "caches_weight", "repeat"),
        ("row_conv", "float32", "stores_whole_vectors", "bounds"),
        ("row_conv", "bfloat16", "reads_next_sequence", "output"),
        ("matmul", "float32", "tf32", "output"),
        ("matmul", "float16", "ignores_cotangent_strides", "strides"),
        ("softmax", "float16", "grad_skips_divisor", "grad"),
        ("softmax", "float64", "overwrites_cotangent", "purity"),
    ],
)
def test_a_fault_is_caught_by_the_check_that_is_meant_for_it(op, dtype, fault, check):
    planted = run_faults(op, dtype, with_peers=False, only=(fault,))
    assert {each.caught[STANDARD].split()[0] for each in planted} == {check}


def test_truncation_is_caught_with_no_flag():
    planted = run_faults("reduce_sum", "bfloat16", with_peers=False, only=("truncation",))
    assert [set(each.caught) for each in planted] == [{STANDARD, GRADED}] * 2


def test_each_rule_is_credited_with_what_it_can_see():
    planted = run_faults("softmax", "float64", only=("ignores_axis", "grad_skips_divisor"))
    alarms = [listen("softmax", dtype, range(1), share=20) for dtype in ("float64", "bfloat16")]
    survey = Survey(planted, alarms, seeds=1, share=20, seconds=0)
    for rule, count in {STANDARD: 2, "assert_close": 2, "gradcheck": 1}.items():
        assert f"| {rule} | {count} of 2 |" in survey.tables()
    assert all(each.runs["opcheck"] for each in alarms)
    assert [each.notes for each in alarms] == [[], []]
    runs = sum(each.runs["opcheck"] for each in alarms)
    assert Figure("False alarms", f"0 in {runs} runs over 1 seeds") in survey.figures()


@pytest.mark.parametrize(("fault", "status"), [("", "pass"), ("clamped_sigmoid", "fail")])
def test_a_forget_gate_that_never_opens_fully_fails_in_float32(fault, status):
    (case,) = (case for case in cases_of("lstm") if case.name == "open_forget_gate")
    (result,) = Arena(case, "float32", seed=0).run_checks(FUSED, fault, ("output",))
    assert result.status == status
