"""The gate on real runs of a small project, whose backend has a switch for each fault."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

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


def opcheck(arguments, fault="carry"):
    command = [sys.executable, "-m", "opcheck", *shlex.split(arguments)]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"FAULT": fault}
    )
    return done.returncode, done.stdout + done.stderr


def test_a_baseline_through_the_life_of_a_project():
    for name, text in PROJECT.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    status, text = opcheck(f"{RUN} --update-baseline --json whole.json")
    assert status == 0, text
    whole = gate("whole.json", *BASELINE).record

    command = next(line for line in gate("whole.json").text.splitlines() if "rerun" in line)
    status, text = opcheck(command.partition("opcheck ")[2])
    assert (status, "FAIL  running_sum/two" in text) == (1, True)

    assert [opcheck(f"{RUN} --shard {i}/2 --json {i}.json")[0] for i in (1, 2)] == [0, 0]
    assert gate("1.json", "2.json", *BASELINE).record["summary"] == whole["summary"]

    Path("cases/one.yaml").unlink()
    assert opcheck(f"{RUN} cases/two.yaml")[0] == 0
    status, text = opcheck(RUN, fault="narrow")
    assert status == 1
    for words in ("XPASS running_sum/two", "now unsupported", "no longer runs from cases/one.yaml"):
        assert words in " ".join(text.split())


def test_an_update_from_a_folder_below_is_refused_and_loses_nothing(project):
    project.write("cases/silu.yaml", "op: silu\ncases: [{name: plain, dtypes: [float32]}]")
    project.write("mine.py", "import opcheck\nopcheck.Backend('mine').kernel('silu')(lambda x: x)")
    project.write("pyproject.toml", "[tool.opcheck]\nbackend = 'mine.py'\nbaseline = 'known.yaml'")
    update = ("run", "--update-baseline", "--check", "output", "-j", "1")
    assert project.cli(*update).status == 0
    before = (project.folder / "known.yaml").read_text()
    assert "silu/plain" in before
    outcome = project.cli(*update, cwd=project.write("below/notes.txt", "").parent)
    assert (outcome.status, "its paths start from ..;" in outcome.text) == (2, True)
    assert (project.folder / "known.yaml").read_text() == before
