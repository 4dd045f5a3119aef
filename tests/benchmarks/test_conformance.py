from benchmarks import conformance
from opcheck.results import Result


def result(status, case="c", known=""):
    where = {"op": "gelu", "backend": "cpu", "dtype": "float32", "check": "output"}
    return Result(case=case, status=status, known=known, **where)


def test_a_failure_that_nobody_traced_shows_in_its_cell():
    statuses = ["pass", "pass", "xfail", "crash", "unsupported"]
    assert conformance.cell([result(each) for each in statuses]) == "2, **1**, 1 untraced"
    assert conformance.cell([result("unsupported")]) == "-"


def test_prose_stays_out_of_a_reproducers_code():
    assert conformance.shown("\n    f(1)\n    ") == "\n```python\nf(1)\n```\n"
    assert conformance.shown("Why.\n\n    f(1)\n    ") == "Why.\n\n```python\nf(1)\n```\n"


def test_a_fault_names_a_case_that_met_it_or_says_that_none_did():
    _, faults = conformance.listed("cpu")
    (reason,) = (each for each in faults if each.startswith("gelu by erf"))
    text = "".join(conformance.section("cpu", [result("xfail", "inf", reason)], {}, set()))
    assert "`opcheck run -b cpu -k gelu/inf --dtype float32`" in text
    assert text.count("No case in these runs met it.") == len(faults) - 1
