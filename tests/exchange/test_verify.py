import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from opcheck.errors import UsageError
from opcheck.results import FAILURES
from tests.exchange.runner import answer

PLAIN = {"cases": ["spread/plain"]}


def verdicts(report):
    return {r.key: (r.status, r.message, r.ratio, r.grade, r.file) for r in report.results}


def failed(report):
    return {r.check for r in report.results if r.status in FAILURES}


@pytest.mark.parametrize(
    ("faults", "checks"),
    [
        ((), set()),
        (("wrong",), {"output", "grad"}),
        (("alone",), {"grad"}),
        (("kink",), {"grad"}),
        (("leak",), {"isolation"}),
        (("no_backward", "leak"), {"isolation"}),
        (("shape",), {"output", "grad"}),
    ],
)
def test_it_gives_the_verdicts_of_a_live_run(exchange, faults, checks):
    exchange.answered(*faults)
    report = exchange.verify()
    assert verdicts(report) == verdicts(exchange.live(*faults))
    assert failed(report) >= checks
    assert bool(failed(report)) == bool(checks)
    assert "inconclusive" not in {r.status for r in report.results} or checks


def test_what_files_cannot_show_is_unsupported_and_the_rest_passes(exchange):
    exchange.answered()
    report = exchange.verify()
    by_status = {}
    for result in report.results:
        by_status.setdefault(result.status, set()).add(result.check)
    assert by_status == {
        "pass": {"output", "grad", "error", "reference", "repeat", "isolation"},
        "unsupported": {"purity", "strides", "bounds"},
    }
    assert all(r.message for r in report.results if r.status == "unsupported")
    assert "board 7" in {r.device for r in report.results}


def test_unsupported_is_no_refusal_of_an_invalid_call(exchange):
    exchange.answered("shy", keyword="dense")
    assert [r.status for r in exchange.verify().results] == ["unsupported"]


def test_a_runner_may_say_that_it_is_not_deterministic(exchange):
    calls = exchange.answered("jitter", **PLAIN)
    (result,) = (r for r in exchange.verify().results if r.status == "fail")
    assert (result.check, "__metadata__" in result.message) == ("repeat", True)
    for call in calls:
        answer(call, ("jitter", "atomics"))
    assert not failed(exchange.verify())


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("cut", "cut short"),
        ("long", "too long"),
        ("huge", "far too many"),
        ("both", "two replies"),
        ("garbled", "not whole JSON"),
        ("pipe", "not a regular file"),
        ("lacks", "lacks"),
        ("none", "no reply"),
    ],
)
def test_a_broken_reply_fails_whichever_call_it_is_for(exchange, fault, words):
    calls = exchange.answered(**PLAIN)
    assert len(calls) > 10
    for call in calls if fault in ("cut", "lacks") else [calls[0], calls[-1]]:
        answer(call, [fault])
        found = [r.message for r in exchange.verify().results if r.status in FAILURES]
        assert any(words in message for message in found), call
        for name in ("outputs.safetensors", "error.json"):
            (call / name).unlink(missing_ok=True)
        answer(call)


def test_one_reply_of_the_wrong_shape_fails_whichever_call_it_is_for(exchange):
    for call in exchange.answered(**PLAIN):
        answer(call, ["shape"])
        assert failed(exchange.verify()), call
        answer(call)


def test_a_missing_reply_is_status_2_and_is_not_recorded(exchange, opcheck):
    calls = exchange.answered()
    (calls[-1] / "outputs.safetensors").unlink()
    shown = opcheck("verify", "job", "-j", "1", "--baseline", "b.yaml", "--update-baseline")
    assert shown.status == 2
    assert f"no reply in {calls[-1]}" in shown.text
    assert "opcheck verify job --case spread/plain --dtype float32 --check" in shown.text
    assert not Path("b.yaml").exists()


def test_an_export_that_nobody_has_answered_says_so(exchange):
    exchange.export()
    with pytest.raises(UsageError, match="no call has a reply"):
        exchange.verify()


def test_changed_inputs_are_refused_but_a_reformatted_call_is_not(exchange):
    call = exchange.answered(**PLAIN)[3]
    header = json.loads((call / "call.json").read_text())
    (call / "call.json").write_text(json.dumps(header, indent=2), "utf-8-sig", newline="\r\n")
    inputs = load_file(call / "inputs.safetensors")
    save_file(inputs, call / "inputs.safetensors", {"saved": "again"})
    assert not failed(exchange.verify())
    save_file(inputs | {"x": np.nextafter(inputs["x"], 9)}, call / "inputs.safetensors")
    with pytest.raises(UsageError, match=f"changed since the export, in {call}"):
        exchange.verify()
    save_file(inputs, call / "inputs.safetensors")
    (call / "call.json").write_text(json.dumps(header | {"attrs": {"least": 0}}))
    with pytest.raises(UsageError, match="changed since the export"):
        exchange.verify()


def test_it_needs_the_specs_but_no_case_file(exchange, project, monkeypatch):
    np.save("cases/x.npy", np.ones((2, 3)))
    case = "{name: stored, inputs: {x: {file: x.npy, lod: {lengths: [[1, 1]]}}}}"
    project.write("cases/more.yaml", f"op: spread\ncases: [{case}]")
    exchange.answered()
    before = verdicts(exchange.verify())
    shutil.rmtree("cases")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    Path("../job").rename("job")
    with pytest.raises(UsageError, match=r"spread needs its spec, specs/spread\.yaml"):
        exchange.verify()
    after = verdicts(exchange.verify(specs=["../specs"]))
    assert after == {key: found for key, found in before.items() if key[-1] != "reference"}


def test_a_spec_that_has_changed_is_no_verdict_on_the_runner(exchange, project):
    exchange.answered(**PLAIN)
    spec = Path("specs/spread.yaml")
    spec.write_text(spec.read_text().replace("count: K}", "count: K, uniform: [1, 2]}", 1))
    with pytest.raises(UsageError, match="spread/plain is not what was exported"):
        exchange.verify()


def test_filters_narrow_it_and_name_what_was_not_exported(exchange):
    exchange.answered("leak", dtypes=["float32"])
    report = exchange.verify(checks=["isolation"], **PLAIN)
    assert [(r.id, r.check, r.status) for r in report.results] == [
        ("spread/plain", "isolation", "fail")
    ]
    for only in ({"dtypes": ["float16"]}, {"cases": ["spread/other"]}, {"ops": ["relu"]}):
        with pytest.raises(UsageError, match="the export has"):
            exchange.verify(**only)


def test_one_baseline_gates_a_live_run_and_an_export(exchange, opcheck):
    live = ("run", "-b", exchange.backend("alone"), "--in-process", "--baseline", "b.yaml")
    assert opcheck(*live, "--update-baseline").status == 0
    exchange.answered("alone")
    shutil.rmtree("cases")
    assert opcheck("verify", "job", "-j", "1", "--baseline", "b.yaml").status == 0
    assert failed(exchange.verify()) == {"grad"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "it has no export.json"),
        ('{"format": 1', "not whole JSON"),
        ('{"format": 2}', "needs a newer opcheck"),
        ("[]", "not as `opcheck export` wrote it"),
    ],
)
def test_a_folder_that_is_no_export(exchange, project, text, words):
    project.write("job/export.json" if text else "job/other", text or "")
    with pytest.raises(UsageError, match=words):
        exchange.verify()
