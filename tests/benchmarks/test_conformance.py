from benchmarks import conformance
from opcheck.results import Result


def result(status, case="c", known=""):
    where = {"op": "gelu", "backend": "cpu", "dtype": "float32", "check": "output"}
    return Result(case=case, status=status, known=known, **where)


def test_a_failure_that_nobody_traced_shows_in_its_cell():
    statuses = ["pass", "pass", "xfail", "crash", "unsupported"]
    assert conformance.cell([result(each) for each in statuses]) == "2, **1**, 1 untraced"
    assert conformance.cell([result("unsupported")]) == "-"


def test_each_fault_gets_a_case_that_met_it():
    met = [result("xfail", name, "slow (seen on 1.0)") for name in ("longer", "inf", "longest")]
    assert conformance.smallest([*met, result("fail")], {}) == {"slow": "gelu/inf float32"}
