import pytest

from opcheck.results import BackendInfo
from tests.baseline.runs import gate, result, run

REFERENCE = result(backend="reference", check="reference")


@pytest.mark.parametrize(
    ("status", "usual", "strict"),
    [
        ("pass", 0, 0),
        ("xfail", 0, 0),
        ("unsupported", 0, 1),
        ("inconclusive", 0, 1),
        ("fail", 1, 1),
        ("error", 1, 1),
        ("crash", 1, 1),
        ("timeout", 1, 1),
        ("xpass", 1, 1),
    ],
)
def test_each_status_beside_a_pass(status, usual, strict):
    report = run(result("a"), result("b", status))
    assert gate(report).status == usual
    assert gate(report, "--strict").status == strict


@pytest.mark.parametrize(
    ("report", "why"),
    [
        (run(backends=[]), "no backend check ran"),
        (run(REFERENCE, backends=[]), "no backend check ran"),
        (run(REFERENCE), "mine executed no check"),
        (run(result(status="unsupported", message="no float32")), "scale/a: no float32"),
        (run(result(), result(status="unsupported", backend="idle")), "idle executed no check"),
        (run(result(status="inconclusive"), REFERENCE), "checked nothing"),
        (run(result(status="xfail", observed="timeout", known="slow")), "only known timeouts"),
        (run(result(status="fail"), complete=False), "incomplete"),
        (
            run(result(status="fail"), backends=[BackendInfo(name="cuda", unavailable="no GPU")]),
            "cuda is unavailable: no GPU",
        ),
    ],
)
def test_a_run_that_was_not_what_was_asked(report, why):
    outcome = gate(report)
    assert outcome.status == outcome.record["verdict"]["exit_status"] == 2
    assert why in outcome.text
    assert "PASSED" not in outcome.text


def test_a_backend_that_was_only_tried_may_be_absent():
    cuda = BackendInfo(name="cuda", named=False, unavailable="no GPU")
    outcome = gate(run(result(), backends=[BackendInfo(name="mine"), cuda]))
    assert outcome.status == 0
    assert "did not run: no GPU" in outcome.text


def test_a_wrong_reference_fails_the_run():
    assert gate(run(result(), REFERENCE.model_copy(update={"status": "fail"}))).status == 1


def test_tight_fails_only_the_standard_grade_and_says_so_in_the_rerun():
    report = run(result("a", grade="tight"), result("b", grade="standard"), result("c"))
    assert gate(report).status == 0
    outcome = gate(report, "--tight")
    assert (outcome.status, outcome.statuses) == (1, ["pass", "fail", "pass"])
    assert "--case scale/b --dtype float32 --check output --tight" in outcome.text
