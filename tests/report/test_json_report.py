import json
from pathlib import Path

import pytest

from opcheck.errors import UsageError
from opcheck.report.json_report import json_text, read_report
from opcheck.results import STATUSES
from tests.baseline.runs import gate, result, run

FROZEN = Path(__file__).parents[1] / "frozen/format1/report.json"
MINIMAL = """{"format": 1, "complete": true, "seed": 0,
 "backends": [{"name": "cpu", "device": "cpu", "versions": {"torch": "2.13.0"}}],
 "summary": {"pass": 1, "fail": 0},
 "results": [{"op": "lstm", "case": "initial_state[is_reverse=true]", "backend": "cpu",
              "form": "default", "dtype": "float64", "check": "output", "status": "pass",
              "ratio": 0.02, "message": ""}]}"""


@pytest.mark.parametrize("ratio", [None, float("nan"), float("inf")])
def test_the_json_is_strict_and_has_every_promised_key(ratio):
    written = json.loads(json_text(run(result(ratio=ratio))), parse_constant=pytest.fail)
    promised = json.loads(MINIMAL)
    assert written.keys() >= promised.keys()
    assert written["backends"][0].keys() >= promised["backends"][0].keys()
    assert written["results"][0].keys() == promised["results"][0].keys()
    assert written["results"][0]["ratio"] is None
    assert written["summary"] == dict.fromkeys(STATUSES, 0) | {"pass": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_minimal_report_opens_in_every_format(encoding):
    Path("r.json").write_text(MINIMAL, encoding=encoding)
    assert gate("r.json", "--html", "h", "--junit", "j", "--markdown", "m").status == 0
    assert all("lstm" in Path(name).read_text(encoding="utf-8") for name in "hjm")


def test_the_frozen_report_reads_and_nothing_is_lost_in_writing_it():
    report = read_report(FROZEN)
    assert report.summary == json.loads(FROZEN.read_bytes())["summary"]
    wrong = next(each for each in report.results if each.mismatch)
    assert (wrong.status, wrong.observed, wrong.baselined) == ("xfail", "fail", "fail")
    assert wrong.mismatch.picture.boundaries == [3]
    Path("again.json").write_text(json_text(report), encoding="utf-8")
    assert read_report(Path("again.json")) == report


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (MINIMAL[:-30], "r.json:6: not valid JSON .* cut short"),
        ("", "not valid JSON"),
        ("[" * 100_000, "not JSON text"),
        ("[]", "no opcheck report"),
        ('{"format": 1}', "no opcheck report"),
        ('{"format": 2, "outcomes": []}', "format 2 needs a newer opcheck"),
        (MINIMAL.replace('"status": "pass"', '"status": "ok"'), r"results\[0\].status"),
        (MINIMAL.replace("float64", "float9"), "unknown dtype 'float9'"),
        (MINIMAL.replace('"seed": 0', '"selection": {"shard": [3, 2]}'), "no shard 3/2"),
    ],
    ids=range(9),
)
def test_a_broken_report_is_refused(content, cause):
    Path("r.json").write_text(content)
    with pytest.raises(UsageError, match=cause):
        gate("r.json")


def test_every_unreadable_file_is_named():
    with pytest.raises(UsageError, match=r"a\.json: cannot be read.*\nb\.json: cannot be read"):
        gate("a.json", "b.json")
