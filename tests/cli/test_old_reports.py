"""A run that does not start leaves no green report behind."""

import json
from pathlib import Path

import pytest

from opcheck.audit.scores import Audit
from opcheck.report.scores import json_text
from tests.baseline.runs import gate, result, run

FILES = ("--json", "r.json", "--junit=r.xml", "--markdown", "r.md", "--html", "r.html")


@pytest.fixture(autouse=True)
def _green_reports(project):
    assert gate(run(result()), *FILES).status == 0


def voided():
    return [p.suffix for p in sorted(Path().glob("r.*")) if "did not start" in p.read_text()]


@pytest.mark.parametrize(
    "words",
    [
        ("run", "--no-such-option"),
        ("run", "--dtype", "float9"),
        ("run", "missing.yaml", "-b", "missing.py"),
        ("run", "--baseline", "missing.yaml"),
        ("rnu",),
        ("-b", "cpu", "run"),
        ("report", "missing.json"),
        ("scan", "--examples", "0"),
    ],
)
def test_a_failure_to_start_voids_them(opcheck, words):
    assert opcheck(*words, *FILES).status == 2
    assert voided() == [".html", ".json", ".md", ".xml"]
    assert json.loads(Path("r.json").read_text())["verdict"]["exit_status"] == 2
    assert gate("r.json").status == 2


def test_an_audits_record_too(opcheck):
    Path("a.json").write_text(json_text(Audit()))
    assert json.loads(Path("a.json").read_text())["exit_status"] == 0
    assert opcheck("audit", "no_such_op", "--json", "a.json").status == 2
    assert json.loads(Path("a.json").read_text())["exit_status"] == 2


def test_those_that_the_settings_name_too(project, opcheck):
    settings = "[tool.opcheck]\njson = 'r.json'\nhtml = 'r.html'\ntimeout = 'soon'"
    project.write("pyproject.toml", settings)
    assert opcheck("list").status == 2
    assert voided() == []
    assert opcheck("run", "--no-html").status == 2
    assert voided() == [".json"]


@pytest.mark.parametrize(
    "words",
    [
        ("run", "--help", *FILES),
        ("report", "--json", "r.json"),
        ("report", "r.json", "missing.json", "--json", "./r.json"),
        ("report", "--html", "r.json"),
        ("run", "--oops", "--json", "r.txt"),
    ],
)
def test_a_report_to_read_and_any_other_file_are_kept(project, opcheck, words):
    project.write("r.txt", "notes")
    opcheck(*words)
    assert voided() == []
