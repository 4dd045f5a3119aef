"""Finding the files of a run."""

from pathlib import Path

import pytest

from opcheck.suite import load_suite

CASE = "op: gru_cell\ncases: [{{name: {}}}]"


def test_folders_are_searched_once_through_links(files):
    files.write("cases/a.yml", CASE.format("a"))
    files.write("cases/更多/b.YAML", CASE.format("ж"))
    files.write("cases/.hidden/c.yaml", "not a case file")
    for name in ("up", "again"):
        (files.folder / "cases/更多" / name).symlink_to("..")
    cases = files.cases(paths=[Path("cases"), Path("cases/a.yml")])
    assert [(case.id, case.file, case.line) for case in cases] == [
        ("gru_cell/a", "cases/a.yml", 2),
        ("gru_cell/ж", "cases/更多/b.YAML", 2),
    ]


def test_specs_and_cases_may_share_a_folder(files):
    files.spec("inputs: {x: {shape: [N]}}\noutputs: {y: }")
    files.write("specs/cases.yaml", "op: mine\ncases: [{name: a}]")
    assert [case.id for case in files.cases(paths=[Path("specs")])] == ["mine/a"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it is empty"),
        ("# later\n", "it is empty"),
        ("- name: a", "starts with `op: NAME`"),
        ("op: lstm", "it has no cases"),
        ("op: lstm\ncases:", "it has no cases"),
        ("cases: [{name: a}]", "`op` is missing"),
        ("op: lsmt\nedges: true", "did you mean 'lstm'"),
        ("op: \uff2c\uff33\uff34\uff2d\nedges: true", "did you mean 'lstm'"),
        ("op: lstm\ncases: {name: a}", "expected a list"),
    ],
)
def test_a_file_that_would_check_nothing_is_refused(files, text, words):
    files.write("cases/a.yaml", text)
    (diagnostic,) = files.diagnostics()
    assert words in diagnostic


def test_missing_paths(files):
    files.write("cases/lstm.yaml", CASE.format("a"))
    (files.folder / "empty").mkdir()
    assert files.diagnostics(paths=[Path("cases/lsmt.yaml"), Path("empty")]) == [
        "cases/lsmt.yaml: no such file or folder; did you mean cases/lstm.yaml?",
        "empty: holds no .yaml or .yml file",
    ]


@pytest.mark.parametrize(
    ("reference", "code", "words"),
    [
        ("mine.py:mine", "import os\n1/0", "ZeroDivisionError: division by zero (line 2)"),
        ("mine.py:mine", "raise SystemExit", "raised SystemExit"),
        ("mine.py:mien", "def mine(x): ...", "did you mean 'mine'"),
        ("mine.py:mine", "def mine(): ...", "does not take `x`"),
        ("no_such_module:mine", "", "write no_such_module.py:mine"),
        ("other.py:mine", "", "the path starts beside the spec"),
        ("mine", "", "`file.py:function`"),
    ],
)
def test_a_reference_that_does_not_load(files, reference, code, words):
    files.write("specs/mine.py", code)
    spec = f"op: mine\nreference: {reference}\ninputs: {{x: {{shape: []}}}}\noutputs: {{y: }}"
    files.write("specs/mine.yaml", spec)
    diagnostic = files.diagnostic("mine")
    assert diagnostic.startswith("specs/mine.yaml:2: ")
    assert words in diagnostic


def test_a_projects_op_stays_its_own_when_its_name_becomes_bundled(project):
    project.write("specs/sgd.py", "def sgd(x): return 2 * x")
    spec = "op: sgd\nreference: sgd.py:sgd\ninputs: {x: {shape: [N]}}\noutputs: {y: {like: x}}"
    project.write("specs/sgd.yaml", spec)
    suite = load_suite(wanted=lambda op, _: op == "sgd")
    assert (suite.cases, suite.misfits) == ([], [])
    project.write("cases/sgd.yaml", "op: sgd\ncases: [{name: a}]")
    assert {result.message for result in project.check("cpu")} == {"no kernel for sgd"}
    project.write("specs/sgd.yaml", "op: sgd\nextends: sgd")
    assert "pass" in {result.status for result in project.check("cpu", dtypes=["float32"])}
