import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from opcheck.errors import UsageError
from opcheck.results import FAILURES, Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request, run

# It replies but prints no line, and has two children, of which one leaves its session.
HANGING = """exec:sh -c 'read folder; echo {} > "$folder/error.json"; sleep 60 & child=$!
setsid sleep 60 & echo $$ $child $! "$folder" > hanging; wait'"""


def failures(report):
    return [result for result in report.results if result.status in FAILURES]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def nothing_is_left():
    *pids, folder = Path("hanging").read_text().split(maxsplit=3)
    return not any(map(is_running, pids)) and not Path(folder).parents[1].exists()


def test_it_starts_once(exchange, project):
    outcome = project.cli("run", "-b", exchange.backend("two words", "$HOME;"))
    assert outcome.status == 0, outcome.text
    (pid,) = Path("pids").read_text().split()
    assert not is_running(pid)


def test_a_crash_is_one_result_with_its_standard_error(exchange):
    report = exchange.live("crash", 0)
    (crash,) = failures(report)
    assert (crash.id, crash.status, crash.log) == ("spread/1e5", "crash", "note on call 0")
    assert "SIGABRT" in crash.message
    assert {r.status for r in report.results if r.id == "spread/dense"} == {"pass"}


def test_a_wrong_result_shows_the_standard_error_of_its_case(exchange):
    found = {r.id: r.log for r in failures(exchange.live("wrong", checks=["output"]))}
    assert found == {"spread/1e5": "note on call 0", "spread/plain": "note on call 1"}


def test_a_line_with_no_reply_is_an_error(exchange):
    (found,) = failures(exchange.live("none", 0))
    assert "there is no reply" in found.message
    assert "printed 'done'" in found.message


def test_a_broken_reply_to_other_values_is_not_passed_over(exchange):
    (found,) = failures(exchange.live("cut", 2, keyword="plain", checks=["repeat"]))
    assert (found.check, found.status) == ("repeat", "error")


def test_a_timeout_leaves_nothing_running(exchange):
    request = Request(Selection(keyword="plain"), [HANGING], timeout=2)
    (found,) = failures(run(request, InProcessPool()))
    assert (found.status, "flush standard output" in found.message) == ("timeout", True)
    wait_until(nothing_is_left)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_nor_does_a_signal(exchange, number):
    command = [sys.executable, "-m", "opcheck", "run", "-b", HANGING]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as opcheck:
        wait_until(lambda: Path("hanging").exists() and Path("hanging").read_text())
        opcheck.send_signal(number)
    assert opcheck.returncode == (2 if number == signal.SIGINT else -number)
    wait_until(nothing_is_left)


def test_two_runners_are_told_apart(exchange, project):
    results = project.check(exchange.backend(), exchange.backend("wrong"), checks=["output"])
    assert {(r.backend, r.status) for r in results} == {("exec", "pass"), ("exec-2", "fail")}


def test_a_program_that_is_no_runner_never_passes(exchange, project):
    for command, status in [("true", "crash"), ("yes", "error"), ("cat", "error")]:
        results = project.check(f"exec:{command}", checks=["output", "error"])
        assert {result.status for result in results} == {status}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (" ", "needs a command"),
        ("./runner 'a", "no closing quotation"),
        ("./missing", "cannot start ./missing: No such file"),
        ("./plain_file", "Permission denied"),
        ("MODE=fast ./runner", "exec:env NAME=VALUE"),
        ("plain_file", "write ./plain_file"),
    ],
)
def test_a_command_that_cannot_start(exchange, project, command, words):
    project.write("plain_file", "")
    with pytest.raises(UsageError, match=words):
        project.check(f"exec:{command}")


def test_a_listing_says_that_it_names_no_ops(exchange, opcheck):
    assert "a runner lists no ops" in opcheck("list", "-b", "exec:cat", "--op", "spread").text
