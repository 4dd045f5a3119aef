"""Whatever a kernel does to its process is one result on the right case, and the run goes on."""

import shlex
import subprocess

import pytest

from tests.runner.twice import OPCHECK, not_passing, processes_in, write_backend, write_cases

ACTS = """
def aborts():
    ctypes.CDLL(None).printf(b"last words from C")
    os.abort()

def exits_silently():
    os._exit(0)

def exits():
    sys.exit("no more")

def hangs():
    subprocess.Popen(["sleep", "600"])
    time.sleep(600)

def stops():
    os.kill(os.getpid(), signal.SIGSTOP)

def prints_for_ever():
    while True:
        os.write(1, b"chatter " * 100 + b"\\n")
        time.sleep(0.0001)

def prints_a_lot():
    print("x" * 3_000_000)

def reads_stdin():
    assert sys.stdin.read() == ""

def forks():
    os.fork()

def forks_and_crashes():
    if os.fork() == 0:
        time.sleep(600)
    segfault()

def crashes_late():
    threading.Timer(0.05, segfault).start()

def crashes_once():
    if first_time("crashed"):
        segfault()

damaged = spoilt = False

def damages():
    global damaged
    damaged = True

def suffers():
    if damaged:
        segfault()

def spoils_the_device():
    global spoilt
    spoilt = True
    needs_the_device()

def needs_the_device():
    if spoilt:
        raise RuntimeError("CUDA error: an illegal memory access was encountered")

def scribbles():
    for descriptor in range(3, 20):
        if os.path.exists(f"/proc/self/fd/{descriptor}"):
            os.write(descriptor, b"debugging output, to the wrong place")

def breaks():
    breakpoint()
"""
EXPECTED = {
    "segfault": ("crash", "SIGSEGV", "in segfault"),
    "aborts": ("crash", "SIGABRT", "last words from C"),
    "exits_silently": ("crash", "exited with status 0", ""),
    "exits": ("crash", "exited with status 1", "no more"),
    "hangs": ("timeout", "within 2 s", "in hangs"),
    "hang_in_c": ("timeout", "within 2 s", ""),
    "stops": ("timeout", "within 2 s", ""),
    "prints_for_ever": ("timeout", "within 2 s", "chatter"),
    "prints_a_lot": None,
    "reads_stdin": None,
    "forks": None,
    "forks_and_crashes": ("crash", "SIGSEGV", ""),
    "crashes_late": ("crash", "SIGSEGV", ""),
    "nothing": None,
    "crashes_once": ("crash", "in a fresh worker this case did not crash", ""),
    "damages": None,
    "suffers": ("crash", "_damages in float64", ""),
    "spoils_the_device": ("error", "illegal memory access", ""),
    "needs_the_device": None,
    "scribbles": ("crash", "file descriptor", ""),
    "breaks": ("error", "--in-process", ""),
    "reference_crashes": ("error", "SIGSEGV", "twice_reference.py"),
    "after_all_that": None,
}
RUN = ("run", "-b", "mine.py", "-j", "1")


def holds(outcome, acts):
    found = not_passing(outcome.report["results"])
    assert found.keys() == {act for act in acts if EXPECTED[act]}
    for act, result in found.items():
        status, message, log = EXPECTED[act]
        assert result["status"] == status, result
        assert message in result["message"], result
        assert log in result.get("log", ""), result
        assert result.get("log", "").count("Fatal Python error") <= 1, "an earlier crash is in it"
    assert (outcome.status, outcome.report["complete"]) == (1, True)


def test_each_way_to_misbehave(twice):
    write_backend(twice, ACTS)
    write_cases(twice, *EXPECTED)
    outcome = twice.cli(*RUN, "--timeout", "2", input="meant for the shell\n")
    holds(outcome, EXPECTED)
    assert not processes_in(twice.folder)
    passes = {each["case"][4:] for each in outcome.results(status="pass")}
    assert passes >= {act for act, failure in EXPECTED.items() if not failure}
    assert "crashes_once" in passes  # the checks that came after the crash, from the rerun
    assert len(outcome.results(status="crash", case="c00_segfault")) == 1
    assert not_passing(outcome.report["results"])["reference_crashes"]["backend"] == "reference"
    assert len(outcome.text) < 30_000

    lines = outcome.text.splitlines()
    line = next(each for each in lines if "rerun" in each and "aborts" in each)
    again = twice.cli(*shlex.split(line.partition("opcheck ")[2]))
    assert [(r["case"], r["status"]) for r in again.results()] == [("c01_aborts", "crash")]


def test_a_backend_with_threads_at_import_is_loaded_anew_after_a_crash(twice):
    threaded = """
threading.Thread(target=time.sleep, args=[600]).start()
with open("loads", "a") as file:
    file.write(".")
"""
    acts = ["forks_and_crashes", "nothing"]
    write_backend(twice, ACTS + threaded)
    write_cases(twice, *acts)
    holds(twice.cli(*RUN), acts)
    assert (twice.folder / "loads").read_text() == "..."
    assert not processes_in(twice.folder)


def test_unwritten_memory_never_holds_the_right_answer(twice):
    """Not even after a correct form has computed it in the same worker, or where it is zero."""
    twice.write(
        "mine.py",
        """
        import numpy as np, opcheck
        backend = opcheck.Backend("mine")

        def register(form, written):
            @backend.kernel("twice", form=form)
            def twice(x):
                out = np.empty_like(x)
                np.add(x[written], x[written], out=out[written])
                return out

        register("correct", slice(None))
        register("forgetful", slice(None, -1))
        """,
    )
    twice.write(
        "cases/twice.yaml",
        """
        op: twice
        cases:
          - {name: random, matrix: {N: [3, 9, 128, 129, 700, 100000]}}
          - {name: zeros, inputs: {x: {uniform: [0, 0]}}, matrix: {N: [9, 700, 100000]}}
        """,
    )
    outcome = twice.cli(*RUN, "--check", "output")
    assert [each["status"] for each in outcome.results(form="correct")] == ["pass"] * 9
    assert [each["status"] for each in outcome.results(form="forgetful")] == ["fail"] * 9


@pytest.mark.parametrize(("typed", "status"), [("continue", 0), ("quit", 2)])
def test_a_breakpoint_in_process(twice, typed, status):
    write_backend(twice, "def breaks():\n    answer = 6 * 7\n    breakpoint()\n")
    write_cases(twice, "breaks")
    command = [*OPCHECK, *RUN, "--in-process", "--check", "output"]
    done = subprocess.run(command, input=f"p answer\n{typed}\n", capture_output=True, text=True)
    assert "(Pdb) 42" in done.stdout
    assert done.returncode == status
