"""What holds for every format, then JUnit and Markdown."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from opcheck.report.text import HARMFUL
from opcheck.results import STATUSES, BackendInfo, Mismatch, Picture
from tests.baseline.runs import BASELINE, gate, record, result, run

FORMATS = ("--junit", "r.xml", "--markdown", "r.md", "--html", "r.html")
HOSTILE = "</script><img src=x> [bold]:smile: ``` | *a* [l](u) ]]> \x1b[31m\0\r\u202e\x9b\n::stop::"


def texts(*arguments):
    outcome = gate(*arguments, *FORMATS)
    return [outcome.text, *(Path(name).read_bytes().decode() for name in FORMATS[1::2])]


def hostile_run():
    names = dict.fromkeys(["op", "backend", "form", "message", "log", "known", "file"], HOSTILE)
    names["message"] += "\udc80\uffff"
    mismatch = Mismatch(tensor=HOSTILE, shape=[1], index=[0], wrong=1, picture=Picture(rows=["#"]))
    results = [result(HOSTILE + each, each, mismatch=mismatch, **names) for each in STATUSES]
    backends = [
        BackendInfo(name=HOSTILE, device=HOSTILE, versions={HOSTILE: HOSTILE}, source=HOSTILE),
        BackendInfo(name="absent", unavailable=HOSTILE),
    ]
    return run(*results, backends=backends, version=HOSTILE)


def test_markup_and_control_characters_stay_text():
    terminal, xml, markdown, html = texts(hostile_run())
    saved = Path("out.json").read_bytes().decode()
    for text in (terminal, xml, markdown, html, saved):
        assert not HARMFUL.search(text)
    assert json.loads(saved)["results"][0]["message"] == HOSTILE + "\\udc80\uffff"
    assert "</script><img src=x> [bold]:smile:" in terminal
    assert not [line for line in terminal.splitlines() if line.lstrip().startswith("::")]
    assert r"]]> \x1b[31m\x00\r\u202e" in ElementTree.fromstring(xml).find(".//failure").text
    assert "<img" not in html
    rendered = MarkdownIt("commonmark").enable("table").render(markdown)
    assert not [tag for tag in ("<img", "</script", "<em>", "<a ") if tag in rendered]
    assert (rendered.count("<td>"), rendered.count("<pre>")) == (2, 5)


def test_every_format_says_which_pass_was_lost_and_why():
    record(run(result("gone"), result("lacking"), result("rougher", grade="tight"), result()))
    later = run(result("lacking", "unsupported"), result("rougher", grade="standard"), result())
    for text in texts(later, *BASELINE):
        for words in ("gone", "now missing", "lacking", "now unsupported", "now only standard"):
            assert words in text
    kinds = [each.get("type") for each in ElementTree.parse("r.xml").iter("failure")]
    assert kinds == ["lost"] * 3


def test_every_format_marks_an_incomplete_run():
    assert all("incomplete" in text for text in texts(run(result(), complete=False)))
    assert ElementTree.parse("r.xml").getroot().get("errors") == "1"


def test_every_format_shows_grades():
    assert all("standard" in text for text in texts(run(result(grade="standard"))))


@pytest.mark.parametrize(("options", "failures", "skipped"), [([], 2, 3), (["--strict"], 4, 1)])
def test_junit_counts_follow_the_gate(options, failures, skipped):
    gate(run(*(result(each, each, seconds=0.5) for each in STATUSES)), "--junit", "r.xml", *options)
    (suite,) = ElementTree.parse("r.xml").getroot()
    counts = {"tests": 9, "failures": failures, "errors": 3, "skipped": skipped, "time": "4.500"}
    head = {"name": "mine.scale", "timestamp": "2026-03-01T09:30:00"}
    assert suite.attrib == head | {k: str(v) for k, v in counts.items()}
    assert len(suite.findall("testcase/failure")) == failures
    assert len({(case.get("classname"), case.get("name")) for case in suite}) == 9
    assert "--case scale/crash" in suite.find("testcase/error").text


def test_markdown_stays_short_and_whole_when_everything_fails():
    results = [
        result("名" * 60, "error", op=f"op{i}", backend=name, message="名" * 900, log="x\n" * 500)
        for i in range(200)
        for name in ("a", "b", "c")
    ]
    gate(run(*results), "--markdown", "r.md")
    markdown = Path("r.md").read_text(encoding="utf-8")
    assert len(markdown.encode()) < 40_000
    assert "600 error" in markdown
    assert "<p>Entries left out here" in MarkdownIt().render(markdown)


def test_every_format_shows_coverage_the_kind_of_a_known_fault_and_declarations():
    report = run(
        result("large", check="grad", coverage=0.125),
        result("odd", "xfail", known="rounds twice", known_kind="documented limit"),
        backends=[BackendInfo(name="mine", declared={"scale": "overwrites x"})],
    )
    gate(report, "--json", "first.json")
    for text in texts("first.json"):
        text = " ".join(text.split())
        for words in ("12% of the gradient", "(documented limit) rounds twice", "overwrites x"):
            assert words in text


def test_every_file_carries_the_time_of_the_earliest_run():
    later = run(result(backend="other"), started="2026-03-02T00:00:00+00:00")
    _, *files = texts(later, run(result()))
    for text in (*files, Path("out.json").read_text()):
        assert "2026-03-01T09:30:00" in text


def test_every_format_shows_the_warning_of_a_pass_unless_a_failure_says_the_same():
    passed = result(check="grad", warning="wrong in float64")
    assert all("wrong in float64" in text for text in texts(run(passed)))
    failed = result(status="fail", check="grad", dtype="float64")
    assert "wrong in float64" not in gate(run(passed, failed)).text


def test_every_format_says_how_to_get_the_inputs_of_a_failure():
    for text in texts(run(result(status="fail"), seed=3)):
        assert "opcheck export DIR --case scale/a --dtype float32 --seed 3" in text
