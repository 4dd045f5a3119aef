from pathlib import Path

import pytest

from opcheck.results import BackendInfo
from tests.baseline.runs import BASELINE, gate, record, result, run

OTHER = result("z")


def explain(reason, link):
    path = Path("baseline.yaml")
    text = path.read_text().replace('reason: ""', f"reason: {reason}", 1)
    path.write_text(text.replace('link: ""', f"link: {link}", 1))


@pytest.mark.parametrize(
    ("before", "now", "shown", "status"),
    [
        ("fail", "fail", "xfail", 0),
        ("crash", "crash", "xfail", 0),
        ("crash", "fail", "xfail", 0),
        ("fail", "pass", "xpass", 1),
        ("fail", "error", "error", 1),
        ("fail", "crash", "crash", 1),
        ("error", "timeout", "timeout", 1),
        ("fail", "unsupported", "unsupported", 0),
        ("pass", "pass", "pass", 0),
        ("pass", "fail", "fail", 1),
        ("pass", "unsupported", "unsupported", 1),
        ("pass", "inconclusive", "inconclusive", 1),
        ("pass", "xfail", "xfail", 1),
        ("unsupported", "pass", "pass", 0),
        ("unsupported", "fail", "fail", 1),
        ("xfail", "xfail", "xfail", 0),
        ("xfail", "pass", "pass", 0),
    ],
)
def test_what_a_change_of_status_does(before, now, shown, status):
    record(run(result(status=before), OTHER))
    later = run(result(status=now), OTHER)
    outcome = gate(later, *BASELINE)
    assert (outcome.statuses[0], outcome.status) == (shown, status)
    record(later)
    assert gate(later, *BASELINE).status == 0


@pytest.mark.parametrize(
    ("before", "now", "lost"),
    [
        ("tight", "standard", [("a", "standard")]),
        ("standard", "tight", []),
        ("tight", None, []),
        (None, "standard", []),
    ],
)
def test_a_grade_may_rise_but_not_drop(before, now, lost):
    record(run(result(grade=before)))
    outcome = gate(run(result(grade=now)), *BASELINE)
    assert (outcome.lost, outcome.status) == (lost, len(lost))


@pytest.mark.parametrize(
    "other", [{"case": "b"}, {"form": "module"}, {"dtype": "float16"}, {"check": "grad"}]
)
def test_a_known_failure_excuses_no_other(other):
    record(run(result(status="fail")))
    assert gate(run(result(status="fail"), result(status="fail", **other)), *BASELINE).status == 1


def test_a_dropped_kernel_loses_every_check_with_its_reason():
    record(run(result(), result(check="grad"), OTHER))
    outcome = gate(run(result(status="unsupported", message="no kernel"), OTHER), *BASELINE)
    assert outcome.lost == [("a", "unsupported")] * 2
    assert "now unsupported: no kernel" in outcome.text


def test_a_new_crash_is_told_once():
    record(run(result(status="fail"), result(check="purity")))
    outcome = gate(run(result(status="crash")), *BASELINE)
    assert (outcome.status, outcome.lost) == (1, [])
    assert "worse than the `fail` that the baseline expects" in outcome.text


def test_a_crash_in_the_backward_call_is_told_once_too():
    record(run(result(), result(check="grad"), result(check="repeat")))
    outcome = gate(run(result(), result(status="crash", check="grad")), *BASELINE)
    assert (outcome.status, outcome.lost) == (1, [])


@pytest.mark.parametrize("first", ["output", "grad"])
def test_a_known_crash_is_known_under_a_filter_on_checks(first):
    text = record(run(result(status="crash", check=first)))
    filtered = run(result(status="crash", check="repeat"), select={"checks": ["repeat"]})
    assert gate(filtered, *BASELINE).statuses == ["xfail"]
    assert record(filtered) == text


def test_a_broken_reference_is_named_as_the_cause_of_missing_passes():
    record(run(result(), OTHER))
    broken = result(status="error", backend="reference", check="reference")
    assert "the reference of the case is broken" in gate(run(broken, OTHER), *BASELINE).text


def test_reasons_and_links_outlast_updates_and_crashes():
    record(run(result(), result(status="fail", check="grad")))
    explain("drops the tail", "https://example.org/7")
    record(run(result(status="crash")))
    record(run(result(), result(status="error", check="grad"), result("b", "fail")))
    outcome = gate(run(result(), result(status="error", check="grad")), *BASELINE)
    known = outcome.record["results"][0]
    assert (known["known"], known["link"]) == ("drops the tail", "https://example.org/7")
    assert (known["status"], known["observed"]) == ("xfail", "error")
    assert "drops the tail https://example.org/7" in outcome.text


def test_a_saved_report_is_gated_afresh():
    record(run(result("a", "fail"), result("b", "fail")))
    own = result("c", "xfail", known="the framework's", observed="fail")
    outcome = gate(run(result("a", "fail"), result("b"), own), *BASELINE)
    assert outcome.statuses == ["xfail", "xpass", "xfail"]
    assert gate("out.json").statuses == ["fail", "pass", "xfail"]


@pytest.mark.parametrize(
    "report", [run(result(status="fail"), complete=False), run(result(status="unsupported"))]
)
def test_a_run_that_exits_2_leaves_the_baseline_alone(report):
    text = record(run(result(), OTHER))
    outcome = gate(report, *BASELINE, "--update-baseline")
    assert outcome.status == 2
    assert "baseline.yaml was not updated" in outcome.text
    assert Path("baseline.yaml").read_text() == text


def test_an_interrupted_run_misses_no_pass():
    record(run(result(), OTHER))
    assert gate(run(result(), complete=False), *BASELINE).lost == []


def test_an_update_says_what_it_gave_up():
    record(run(result("a", grade="tight"), result("b"), result("c")))
    later = run(result("a", grade="standard"), result("b", "fail"))
    text = gate(later, *BASELINE, "--update-baseline", "--strict").text
    assert "known failures 1 (+1 -0), passes 1 (+0 -2), 1 no longer tight" in " ".join(text.split())


def test_a_gpu_that_went_away_fails_the_gate_and_keeps_its_entries():
    cpu = BackendInfo(name="mine", source="mine.py", named=False)
    cuda = BackendInfo(name="cuda", source="cuda", named=False)
    text = record(run(result(), result(backend="cuda"), backends=[cpu, cuda]))
    without = run(result(), backends=[cpu, cuda.model_copy(update={"unavailable": "no GPU"})])
    outcome = gate(without, *BASELINE)
    assert (outcome.status, outcome.lost) == (1, [("a", "missing")])
    assert "cuda did not run (no GPU)" in outcome.text
    assert record(without) == text
    assert gate(run(result()), *BASELINE).status == 0


def test_a_backend_that_left_its_file_is_missing(tmp_path):
    both = [BackendInfo(name=name, source=str(tmp_path / "k.py")) for name in ("mine", "fast")]
    assert str(tmp_path) not in record(run(result(), result(backend="fast"), backends=both))
    later = run(result(), backends=[BackendInfo(name="mine", source="./k.py")])
    outcome = gate(later, *BASELINE)
    assert outcome.status == 1
    assert "k.py no longer has this backend" in outcome.text
    assert "fast" not in record(later)
