"""However the parent is stopped, no process stays behind."""

import json
import os
import signal
import time
from pathlib import Path

import pytest

from tests.runner.twice import processes_in, start, wait_until, write_backend, write_cases

STUCK = """
def stuck():
    subprocess.Popen(["sleep", "600"])
    open("started", "w").close()
    hang_in_c()
"""
RUN = ("run", "-b", "mine.py", "-j", "1", "--json", "r.json", "--junit", "r.xml")


@pytest.mark.parametrize(
    ("number", "code", "act", "passes"),
    [
        (signal.SIGINT, "", "stuck", True),
        (signal.SIGTERM, "stuck()", "nothing", False),
        (signal.SIGINT, "", "reference_is_stuck", True),
    ],
    ids=["in a kernel", "at import", "in a reference"],
)
def test_signal_upon_signal_still_gives_an_incomplete_report(twice, number, code, act, passes):
    write_backend(twice, STUCK + code)
    write_cases(twice, "nothing", act)
    process = start(*RUN, "--baseline", "b.yaml", "--update-baseline")
    wait_until(Path("started").exists)
    while process.poll() is None:
        os.killpg(process.pid, number)
        time.sleep(0.02)
    text = process.communicate(timeout=60)[0]
    assert "Traceback" not in text
    assert "incomplete" in text
    report = json.loads(Path("r.json").read_text())
    assert (report["complete"], report["summary"]["pass"] > 0) == (False, passes)
    assert process.returncode == 2
    assert Path("r.xml").exists()
    assert not Path("b.yaml").exists()
    wait_until(lambda: not processes_in(twice.folder), 2)


def test_ctrl_c_while_the_command_is_still_being_imported(twice, monkeypatch):
    hook = """
        import os, signal, sys

        def interrupt(event, arguments):
            if event == "import" and arguments[0] == "numpy" and sys.argv[1:2] == ["run"]:
                os.kill(os.getpid(), signal.SIGINT)

        sys.addaudithook(interrupt)
        """
    monkeypatch.setenv("PYTHONPATH", str(twice.write("site/sitecustomize.py", hook).parent))
    outcome = twice.cli(*RUN[:5])
    assert (outcome.status, outcome.report["complete"]) == (2, False)


@pytest.mark.parametrize("act", ["stuck", "reference_is_stuck"])
def test_a_parent_that_is_killed(twice, act):
    write_backend(twice, STUCK)
    write_cases(twice, act)
    with start(*RUN) as process:
        wait_until(Path("started").exists)
        process.kill()
    wait_until(lambda: not processes_in(twice.folder), 20)
