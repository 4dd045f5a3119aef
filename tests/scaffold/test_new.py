import re
import shutil
from pathlib import Path

import pytest

from opcheck.bundle import BUNDLED
from opcheck.scaffold.case_text import case_text
from opcheck.spec.registry import Specs
from opcheck.suite import load_suite


def tree():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def passed(results):
    """The checks that were made, none of which may have failed."""
    assert {result.status for result in results} <= {"pass", "unsupported", "inconclusive"}
    return {result.check for result in results if result.status == "pass"}


def test_three_new_ops_pass_a_plain_run(project, opcheck):
    names = ["demo", "my-op.2", "null"]
    for name in names:
        assert opcheck("new", "op", name).status == 0
    outcome = project.cli("run", "-j", 1, "--dtype", "float32", "-k", "three_sequences")
    assert outcome.status == 0, outcome.text
    for name in names:
        for check in ("output", "grad"):
            assert outcome.results(op=name, backend=f"{name}_numpy", check=check, status="pass")


def test_a_new_op_passes_all_its_cases_and_notices_a_wrong_kernel(project, opcheck):
    opcheck("new", "op", "счёт")
    backend = Path("backends/счёт_numpy.py")
    results = project.check(str(backend), dtypes=["float16"])
    assert passed(results) >= {"output", "grad", "error", "reference", "isolation"}
    backend.write_text(backend.read_text().replace("not reverse", "reverse"))
    results = project.check(
        str(backend), keyword="three", dtypes=["float32"], checks=["grad", "output"]
    )
    assert {(r.check, r.status) for r in results} == {("output", "pass"), ("grad", "fail")}


@pytest.mark.parametrize("template", ["numpy", "torch", "c"])
def test_a_new_backend_passes_the_bundled_cases(project, opcheck, template):
    if template == "c" and not shutil.which("cc"):
        pytest.skip("no C compiler")
    shown = opcheck("new", "backend", "mine.py", "--template", template)
    assert "opcheck run -b backends/mine.py --op row_conv" in shown.text
    assert not Path("cases").exists()
    checks = ["output", "grad", "error", "bounds"]
    results = project.check("backends/mine.py", ops=["row_conv"], dtypes=["float32"], checks=checks)
    assert passed(results) >= {"output", "grad", "error", *["bounds"] * (template == "c")}
    assert "unsupported" not in {result.status for result in results}


def test_a_new_backend_has_cases_in_a_project_too(project, opcheck):
    opcheck("new", "op", "demo")
    assert opcheck("new", "backend", "demo").status == 0
    assert "grad" in passed(project.check("backends/demo.py", keyword="row_conv/example"))


def test_a_new_case_is_valid_for_every_bundled_op(project):
    specs = Specs()
    for op in specs.ops:
        text = case_text(specs[op], "first", Path(f"cases/{op}.yaml"))
        project.write(f"cases/{op}.yaml", text.replace("edges: true", "edges: false"))
    assert [case.id for case in load_suite().cases] == sorted(f"{op}/first" for op in specs.ops)


@pytest.mark.parametrize(
    ("words", "file", "id_"),
    [
        (["gru_cell"], "gru_cell", "gru_cell/example_1"),
        (["demo"], "demo_more", "demo/example_1"),
        (["long"], "long", "demo/long"),
        (["gru_cell/12"], "gru_cell/12", "gru_cell/12"),
        (["true", "--op", "gru_cell"], "true", "gru_cell/true"),
    ],
)
def test_the_ways_to_name_a_new_case(opcheck, words, file, id_):
    opcheck("new", "op", "demo")
    assert opcheck("new", "case", *words).status == 0
    assert {case.id: case.file for case in load_suite().cases}[id_] == f"cases/{file}.yaml"


def test_an_empty_cases_folder_is_filled(opcheck):
    Path("cases").mkdir()
    assert opcheck("new", "op", "demo").status == 0


def test_written_yaml_points_at_a_schema_in_the_project(opcheck):
    opcheck("new", "op", "demo")
    opcheck("new", "case", "demo/nested")
    files = sorted(Path().rglob("*.yaml"))
    assert len(files) == 3
    for file in files:
        schema = (
            file.parent / re.match(r"# yaml-language-server: \$schema=(.+)", file.read_text())[1]
        )
        assert schema.name == f"opcheck-{file.parts[0][:-1]}.json"
        assert schema.read_text() == (BUNDLED / "schemas" / schema.name).read_text()


@pytest.mark.parametrize(
    ("words", "present", "cause"),
    [
        (["op", "a"], "specs/a.py", "specs/a.py: it exists already"),
        (["op", "a"], "backends/a_numpy.py", "exists already"),
        (["op", "a"], "backends", "backends/a_numpy.py: cannot be written"),
        (["backend", "a", "-t", "c"], "backends/a.c", "exists already"),
        (["op", "lstm"], "note", "lstm is a bundled op"),
        (["op", "a b"], "note", "will not do as a name"),
        (["op", "../a"], "note", "will not do as a name"),
        (["op", ""], "note", "will not do as a name"),
        (["case", "lstm/../a"], "note", "will not do as a name"),
        (["case", "lstn"], "note", "did you mean 'lstm'?"),
        (["case", "a", "--op", "lstn"], "note", "did you mean 'lstm'?"),
        (["backend", "cpu"], "note", "exists already"),
        (["backend", "_a"], "note", "will not do as a name"),
        (["backend", "a" * 300], "note", "cannot be written"),
    ],
)
def test_a_refusal_leaves_the_folder_as_it_was(project, opcheck, words, present, cause):
    project.write(present, "mine")
    before, shown = tree(), opcheck("new", *words)
    assert (shown.status, tree()) == (2, before)
    assert cause in shown.text


@pytest.mark.parametrize("words", [("op", "a"), ("case", "gru_cell"), ("backend", "a")])
def test_the_same_command_again_is_refused(opcheck, words):
    assert opcheck("new", *words).status == 0
    before = tree()
    assert (opcheck("new", *words).status, tree()) == (2, before)
