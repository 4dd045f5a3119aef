"""The runner in C, which is both the example and the template, live and through an export."""

import math
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.exchange.export import export
from opcheck.exchange.verify import verify
from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request
from opcheck.runner.selection import select

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="no C compiler")
ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "examples" / "exec_runner" / "runner.c"
SECTION = (ROOT / "examples" / "README.md").read_text().partition("](exec_runner)")[2]
FAULTS = re.findall(r"^\| `(\w+)` \|.*\| `(\w+)` \|$", SECTION.partition("\n## ")[0], re.M)
CASES = """
op: sequence_softmax
cases:
  - {name: a, inputs: {x: {shape: [16], lod: {lengths: [[2, 1], [11, 0, 5]]}}}}
  - {name: large, inputs: {x: {data: [1000, 999], lod: {lengths: [[2]]}}}}
"""


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    program = tmp_path_factory.mktemp("runner") / "runner"
    subprocess.run(["cc", "-O2", "-Wall", "-Werror", SOURCE, "-o", program, "-lm"], check=True)
    return str(program)


def both_ways(project, command, **selection):
    """The checks with each status, which are the same live and through an export."""
    selection["dtypes"] = ["float32"]
    live = project.check(f"exec:{shlex.join(command)}", **selection)
    count = export(Path("job"), Request(Selection(**selection)), InProcessPool())
    folders = "".join(f"job/calls/{number}\n" for number in range(count))
    subprocess.run(command, input=folders, text=True, check=True, stdout=subprocess.DEVNULL)
    offline = verify(Path("job"), Selection(), InProcessPool()).results
    assert [(r.key, r.status, r.message) for r in offline] == [
        (r.key, r.status, r.message) for r in live
    ]
    return {s: {r.check for r in live if r.status == s} for s in {r.status for r in live}}


def test_it_passes_the_small_bundled_cases(project, runner):
    cases = select(Selection(ops=["softmax", "sequence_softmax"]), MAX_ELEMENTS).cases
    small = [c for c in cases if "float32" in c.dtypes and math.prod(c.input_infos["x"].shape) < 40]
    found = both_ways(project, [runner], cases=[case.id for case in small[::2]])
    assert found.keys() <= {"pass", "unsupported", "inconclusive"}
    assert found["pass"] == {"output", "grad", "error", "reference", "repeat", "isolation"}
    assert found["unsupported"] == {"purity", "strides", "bounds"}


@pytest.mark.parametrize(("fault", "check"), FAULTS)
def test_a_fault_fails_the_check_that_the_readme_names(project, runner, fault, check):
    project.write("cases/a.yaml", CASES)
    assert check in both_ways(project, [runner, "--fault", fault])["fail"]


def test_the_readme_names_every_fault():
    in_source = set(re.findall(r'has_fault\("(\w+)"\)', SOURCE.read_text()))
    assert {fault for fault, _ in FAULTS} == in_source != set()


def test_new_backend_writes_it(project, opcheck):
    shown = opcheck("new", "backend", "board.c", "--template", "exec")
    assert Path("backends/board.c").read_text() == SOURCE.read_text()
    build, run = shown.text.rpartition("next   ")[2].split(" && ")
    subprocess.run(shlex.split(build), check=True)
    assert opcheck(*shlex.split(run)[1:], "--check", "error", "--in-process").status == 0
    assert opcheck("new", "backend", "board", "--template", "exec").status == 2


@pytest.mark.parametrize("page", ["protocol.md", "how-to/check-a-runner.md"])
def test_the_commands_of_the_docs_work(project, opcheck, page):
    commands = 0
    for language, code in re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S
    ):
        if code.startswith("# runner.py"):
            project.write("runner.py", code)
        for line in code.splitlines() if language == "sh" else ():
            commands += 1
            program, *words = shlex.split(line.replace("exec:python", f"exec:{sys.executable}"))
            if program != "opcheck":
                subprocess.run(line, shell=True, check=True, stdout=subprocess.DEVNULL)
                continue
            words += ["-k", "edge[values=tiny]"] * ("--op" in words)
            shown = opcheck(*words, *["--in-process"] * (words[0] == "run"))
            assert shown.status == 0, shown.text
    assert commands
