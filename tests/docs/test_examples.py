import re
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
# Each example's op, and a few of its cases that show all its faults.
RUNS = {
    "c_kernel": ("sequence_softmax", "float32", "long"),
    "autograd_function": ("rms_norm", "float16", "squares_beyond_float16"),
}
FAULTS = [
    (example, fault, check)
    for section in (EXAMPLES / "README.md").read_text().split("\n## ")
    for example in RUNS
    if f"]({example})" in section
    for fault, check in re.findall(r"^\| `([a-z_]+)` \|.*\| `(\w+)` \|$", section, re.M)
]


def checks_by_status(project, example, **selection):
    if example == "c_kernel" and not shutil.which("cc"):
        pytest.skip("no C compiler")
    found = {}
    for result in project.check(
        str(EXAMPLES / example / "backend.py"), ops=[RUNS[example][0]], **selection
    ):
        if "normalized_rank" not in result.message:  # the example normalises one axis
            found.setdefault(result.status, set()).add(result.check)
    return found


@pytest.mark.parametrize("example", RUNS)
def test_an_example_passes(project, monkeypatch, example):
    monkeypatch.delenv("FAULT", raising=False)
    found = checks_by_status(project, example, dtypes=[RUNS[example][1]])
    assert found.keys() <= {"pass", "inconclusive"}
    assert found["pass"] >= {"output", "grad", "error"} | {c for e, _, c in FAULTS if e == example}


@pytest.mark.parametrize(("example", "fault", "check"), FAULTS)
def test_a_planted_fault_fails_the_check_that_the_readme_names(
    project, monkeypatch, example, fault, check
):
    monkeypatch.setenv("FAULT", fault)
    _, dtype, keyword = RUNS[example]
    if fault in ("detached", "in_place"):
        dtype, keyword = "float32", "frozen_weight"
    assert check in checks_by_status(project, example, dtypes=[dtype], keyword=keyword)["fail"]


def test_the_readme_names_every_fault():
    sources = "".join((EXAMPLES / example / "backend.py").read_text() for example in RUNS)
    named = re.findall(r'"(\w+)"', "".join(re.findall(r"if FAULT not in (.*)", sources)))
    assert {fault for _, fault, _ in FAULTS} == set(named) - {"none"} != set()
