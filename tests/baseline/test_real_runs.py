"""The gate on real runs of a small project, whose backend has a switch for each fault."""

import shlex
from pathlib import Path

import pytest

from tests.baseline.runs import BASELINE, gate

PROJECT = {
    "specs/running_sum.yaml": """
op: running_sum
summary: The sum so far, within each sequence.
reference: sums.py:running_sum
inputs: {x: {shape: [T, C], lod: [N]}}
outputs: {out: {shape: [T, C], lod: x}}
dtypes: [float64, float32]
""",
    "specs/sums.py": """
import numpy as np
from opcheck import Ragged

def running_sum(x):
    sequences = np.split(x.values, x.offsets[-1][1:-1])
    return Ragged(np.concatenate([rows.cumsum(0) for rows in sequences]), x.offsets)
""",
    "cases/one.yaml": """
op: running_sum
cases: [{name: one, inputs: {x: {lod: {lengths: [[4]]}}}}]
""",
    "cases/two.yaml": """
op: running_sum
cases: [{name: two, inputs: {x: {lod: {lengths: [[3, 2]]}}}}]
""",
    "my kernel.py": """
import os
import opcheck

backend = opcheck.Backend("mine")
FAULT = os.environ["FAULT"]

@backend.kernel("running_sum", dtypes=["float32"] if FAULT == "narrow" else ["float64", "float32"])
def running_sum(x):
    out = x.values.copy()
    for row in range(1, len(out)):
        if row not in x.offsets[-1] or FAULT == "carry":
            out[row] += out[row - 1]
    return opcheck.Ragged(out, x.offsets)
""",
}
RUN = "run -b 'my kernel.py' --in-process --baseline baseline.yaml"


@pytest.fixture
def typed(opcheck, monkeypatch):
    def typed(arguments, fault="carry"):
        monkeypatch.setenv("FAULT", fault)
        shown = opcheck(*shlex.split(arguments))
        return shown.status, shown.text

    return typed


def test_a_baseline_through_the_life_of_a_project(typed):
    for name, text in PROJECT.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    status, text = typed(f"{RUN} --update-baseline --json whole.json")
    assert status == 0, text
    whole = gate("whole.json", *BASELINE).record

    command = next(line for line in gate("whole.json").text.splitlines() if "rerun" in line)
    status, text = typed(command.partition("opcheck ")[2] + " --in-process")
    assert (status, "FAIL  running_sum/two" in text) == (1, True)

    assert [typed(f"{RUN} --shard {i}/2 --json {i}.json")[0] for i in (1, 2)] == [0, 0]
    assert gate("1.json", "2.json", *BASELINE).record["summary"] == whole["summary"]

    Path("cases/one.yaml").unlink()
    assert typed(f"{RUN} cases/two.yaml")[0] == 0
    status, text = typed(RUN, fault="narrow")
    assert status == 1
    for words in ("XPASS running_sum/two", "now unsupported", "no longer runs from cases/one.yaml"):
        assert words in " ".join(text.split())


def test_an_update_from_a_folder_below_is_refused_and_loses_nothing(project, typed, monkeypatch):
    project.write("cases/silu.yaml", "op: silu\ncases: [{name: plain, dtypes: [float32]}]")
    project.write("mine.py", "import opcheck\nopcheck.Backend('mine').kernel('silu')(lambda x: x)")
    project.write("pyproject.toml", "[tool.opcheck]\nbackend = 'mine.py'\nbaseline = 'known.yaml'")
    update = "run --update-baseline --check output --in-process"
    assert typed(update)[0] == 0
    before = (project.folder / "known.yaml").read_text()
    assert "silu/plain" in before
    monkeypatch.chdir(project.write("below/notes.txt", "").parent)
    status, text = typed(update)
    assert (status, "its paths start from ..;" in " ".join(text.split())) == (2, True)
    assert (project.folder / "known.yaml").read_text() == before
