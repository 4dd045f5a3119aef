"""Which cases `opcheck run` selects, in a project that has cases of its own."""

import json
import shlex
from pathlib import Path

import pytest

BACKENDS = """
import numpy as np
import opcheck

first, second = opcheck.Backend("first"), opcheck.Backend("second")
for backend in (first, second):
    for form in ("default", "fused"):
        backend.kernel("silu", form=form)(lambda x: x + 1)
"""
RIGHT = """
import numpy as np
import opcheck

@opcheck.Backend("mine").kernel("silu", dtypes=["float32"])
def silu(x):
    return (x * np.exp(-np.logaddexp(0, -x.astype(float)))).astype(x.dtype)
"""
RUN = ("run", "--in-process", "-b", "mine.py")


@pytest.fixture(autouse=True)
def _own_cases(project):
    project.write("cases/silu.yaml", "op: silu\ncases: [{name: own}, {name: own_too}]")
    project.write("mine.py", RIGHT)


@pytest.fixture
def ids(opcheck):
    def listed(*words):
        shown = opcheck("list", "--cases", *words)
        assert shown.status == 0, shown.text
        return shown.text.split()

    return listed


def ops(ids):
    return sorted({each.partition("/")[0] for each in ids})


def test_own_cases_hide_the_bundled_ones_until_they_are_asked_for(ids):
    assert ids() == ids("--op", "silu") == ["silu/own", "silu/own_too"]
    assert {"silu/own"} < set(ids("--bundled", "--op", "silu"))
    assert len(ids("--bundled", "--op", "silu")) > 10
    assert ids("--bundled", "-k", "gelu/")


def test_an_op_without_own_cases_uses_the_bundled_ones_unless_paths_are_typed(
    project, opcheck, ids
):
    assert ops(ids("--op", "gelu", "--op", "silu")) == ["gelu", "silu"]
    assert opcheck("list", "--cases", "cases", "--op", "gelu").status == 2
    project.write("pyproject.toml", "[tool.opcheck]\npaths = ['cases']")
    assert ops(ids("--op", "gelu")) == ["gelu"]


def test_an_own_case_takes_the_place_of_a_bundled_one_with_its_id(project, ids):
    before = ids("--op", "gelu")
    bundled = next(each for each in before if "[" not in each and "/edge" not in each)
    project.write("cases/gelu.yaml", f"op: gelu\nedges: true\ncases: [{{name: {bundled[5:]}}}]")
    results = project.check("mine.py", bundled=True, cases=[bundled])
    assert {(result.id, result.file) for result in results} == {(bundled, "cases/gelu.yaml")}
    assert ids("--bundled", "--op", "gelu") == before


def test_globs_and_families(project, opcheck, ids):
    assert ops(ids("--op", "s[iw]*lu")) == ["silu", "swiglu"]
    assert ops(ids("--family", "rope", "--op", "silu")) == ["rope", "silu"]
    project.write("specs/my_ops.py", "def twice(x): return 2 * x")
    spec = "op: twice\nreference: my_ops.py:twice\ninputs: {x: {shape: [N]}}\noutputs: {y: }"
    project.write("specs/twice.yaml", spec)
    project.write("cases/twice.yaml", "op: twice\ncases: [{name: a}]")
    project.write("pyproject.toml", "[tool.opcheck]\nop = 'silu'")
    assert ids("--family", "my_ops") == ["twice/a"]
    assert "did you mean 'norms'" in opcheck("list", "--cases", "--family", "norm").text
    assert "--op z*: no op matches" in opcheck("list", "--cases", "--op", "z*").text


def test_a_plain_run_leaves_the_bundled_part_of_a_baseline_alone(opcheck):
    gated = (*RUN, "--check", "purity", "--dtype", "float32", "--baseline", "known.yaml")
    assert opcheck(*gated, "--bundled", "--op", "silu", "--update-baseline").status == 0
    text = Path("known.yaml").read_text()
    assert opcheck(*gated).status == opcheck(*gated, "--update-baseline").status == 0
    assert Path("known.yaml").read_text() == text
    Path("known.yaml").write_text(text + "      gone: {float32: purity}\n")
    assert "silu/gone" in opcheck(*gated, "--bundled", "--op", "silu").text


def test_a_rerun_line_runs_exactly_its_result(project, opcheck):
    project.write("mine.py", BACKENDS)
    project.write("pyproject.toml", "[tool.opcheck]\ndtype = ['float32', 'float64']\nk = 'own'")
    assert opcheck(*RUN, "--junit", "r.xml").status == 1
    lines = [line for line in Path("r.xml").read_text().splitlines() if line.startswith("rerun")]
    lines = [line.partition("</")[0] for line in lines if "silu/own --dtype float32" in line]
    seen = []
    for line in lines:
        assert opcheck(*shlex.split(line)[2:], "--in-process", "--json", "r.json").status == 1
        (only,) = json.loads(Path("r.json").read_text())["results"]
        seen.append((only["case"], only["check"], only["backend"], only["form"]))
    assert seen == [
        ("own", "output", b, f) for b in ("first", "second") for f in ("default", "fused")
    ]


def test_the_rerun_line_of_a_bundled_case_works_beside_own_cases(opcheck, ids):
    case = next(each for each in ids("--bundled", "--op", "silu") if "edge[" in each)
    assert opcheck(*RUN, "--case", case, "--check", "purity").status == 0
    assert "did you mean 'silu/own'" in opcheck(*RUN, "--case", "silu/onw").text
    assert "unknown form 'fused'" in opcheck(*RUN, "--form", "fused").text


def test_strict_passes_a_backend_without_gradients(opcheck):
    assert opcheck(*RUN, "--strict", "--dtype", "float32").status == 0
    assert opcheck(*RUN, "--dtype", "float32", "--dtype", "float16").status == 2


def test_edges_do_not_weaken_the_checks_of_written_cases(project):
    project.write(
        "counting.py",
        """
        import opcheck

        @opcheck.Backend("mine", strided=True).kernel("swiglu")
        def swiglu(**inputs):
            with open("calls", "a") as file:
                file.write(".")
            gate, up = inputs.values()
            return gate / (1 + 2.718281828459045**-gate) * up
        """,
    )

    def calls(edges):
        project.write("calls", "")
        project.write("cases/swiglu.yaml", f"op: swiglu\nedges: {edges}\ncases: [{{name: own}}]")
        results = project.check("counting.py", cases=["swiglu/own"], dtypes=["float64"])
        assert {result.status for result in results if result.check == "strides"} == {"pass"}
        return len(Path("calls").read_text())

    assert calls("true") == calls("false")


def test_the_other_commands_take_globs_and_families_too(opcheck):
    assert "valid: 1 spec, 2 cases" in opcheck("validate", "--op", "sil?").text
    for command in ("scan", "audit", "validate"):
        assert "did you mean 'norms'" in opcheck(command, "--family", "norm").text
