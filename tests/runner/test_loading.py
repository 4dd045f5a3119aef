"""Finding, loading and setting up backends, and what keeps a run from being what was asked."""

import os
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from opcheck.errors import UsageError
from opcheck.interface.sources import resolve
from opcheck.runner.process import fork_server_proxy, worker_process
from opcheck.runner.process.workers import Workers, probe
from tests.runner.twice import HEAD, TAIL, processes_in, write_backend, write_cases


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("segfault()", "while loading it, the process was killed by SIGSEGV"),
        ("os._exit(0)", "while loading it, the process exited with status 0"),
        ("sys.exit(0)", "loading it failed: line .* SystemExit: 0"),
        ("os.fork() or time.sleep(2); segfault()", "SIGSEGV"),
        ("setup = segfault", "setting it up failed: the worker was killed by SIGSEGV"),
        ("setup = lambda: 1 / 0", "setting it up failed: line .* ZeroDivisionError"),
    ],
)
def test_a_backend_that_dies_before_its_first_call(twice, code, words):
    write_backend(twice, code)
    with closing(Workers()) as workers, pytest.raises(UsageError, match=words):
        probe(workers, resolve("mine.py"), 60)


def test_a_backend_that_hangs_before_its_first_call(twice, monkeypatch):
    write_backend(twice, "hang_in_c()", "at_import.py")
    write_backend(twice, "setup = hang_in_c")
    with closing(Workers()) as workers:
        monkeypatch.setattr(worker_process, "START_SECONDS", 0.1)
        with pytest.raises(UsageError, match="setting it up failed: no answer within"):
            probe(workers, resolve("mine.py"), 0.1)
        monkeypatch.setattr(fork_server_proxy, "START_SECONDS", 0.1)
        with pytest.raises(UsageError, match="loading it took over"):
            probe(workers, resolve("at_import.py"), 0.1)
    assert not processes_in(twice.folder)


@pytest.mark.parametrize("code", ["sys.exit(0)", "setup = sys.exit"])
def test_an_exit_in_process_is_no_pass(twice, code):
    write_backend(twice, code)
    with pytest.raises(UsageError, match="SystemExit"):
        twice.check("mine.py")


def test_every_kind_of_origin_in_one_run(twice):
    """No process imports torch, only workers load backends, and the reference is not run again."""
    note = "open('parents', 'a').write(f'{os.getppid()} ')\n"
    forms = """
other = opcheck.Backend("other")
other.kernel("twice", form="a")(twice)
other.kernel("twice", form="b")(twice)
"""
    twice.write("mine.py", HEAD + note + TAIL + forms)
    twice.write("package/inner.py", HEAD + TAIL.replace("mine", "module"))
    twice.write("site/plugged.py", HEAD + TAIL.replace("mine", "plugin") + "opcheck.Backend('no')")
    twice.write("site/plugged-1.dist-info/METADATA", "Name: plugged\nVersion: 1\n")
    twice.write(
        "site/plugged-1.dist-info/entry_points.txt", "[opcheck.backends]\nplugin = plugged:backend"
    )
    twice.write("site/torch.py", "open('torch was imported', 'w')")
    write_cases(twice, "counted")
    environment = os.environ | {"PYTHONPATH": str(twice.folder / "site")}
    calls = twice.folder / "reference_calls"

    outcome = twice.cli(
        "run", "-b", "mine.py", "-b", "package.inner", "-b", "plugin", env=environment
    )
    assert outcome.status == 0, outcome.text
    assert {(r["backend"], r["form"]) for r in outcome.results(status="pass")} == {
        *((name, "default") for name in ("mine", "module", "plugin")),
        *(("other", form) for form in "ab"),
    }
    assert not (twice.folder / "torch was imported").exists()
    assert str(os.getpid()) not in (twice.folder / "parents").read_text().split()

    for_five_kernels = calls.read_text()
    calls.unlink()
    write_backend(twice)
    twice.check("mine.py")
    assert calls.read_text() == for_five_kernels


def test_a_registered_backend_whose_framework_is_missing(twice):
    twice.write("site/plugged.py", "import opcheck\nraise opcheck.Unavailable('pip install it')")
    twice.write("site/plugged-1.dist-info/METADATA", "Name: plugged\nVersion: 1\n")
    twice.write(
        "site/plugged-1.dist-info/entry_points.txt", "[opcheck.backends]\nplugin = plugged:b"
    )
    environment = os.environ | {"PYTHONPATH": str(twice.folder / "site")}
    outcome = twice.cli("run", "-b", "mine.py", "-b", "plugin", env=environment)
    assert outcome.status == 2
    assert "backend plugin is unavailable: pip install it" in outcome.text
    assert outcome.results(backend="mine", status="pass")


def test_cuda_without_a_gpu(twice):
    outcome = twice.cli("run", "-b", "cuda", env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    assert outcome.status == 2
    assert "backend cuda is unavailable: no GPU" in outcome.text


UNAVAILABLE = "def setup(): raise opcheck.Unavailable('no such card')"
STRAY = "opcheck.Backend('stray').kernel('twise')(print)"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("-b mine.py specs/twice_reference.py", "", "twice_reference.py"),
        ("-b mine.py nowhere.yaml", "", "no such file"),
        ("-b mine.py", STRAY, "did you mean 'twice'"),
        ("-b mine.py -k thrice", "", "no case has this"),
        ("-b mine.py --op sequence_mask", "", "mine executed no check"),
        ("-b mine.py --dtype half", "", "no case matches"),
        ("-b cdua", "", "did you mean 'cuda'"),
        ("-b gone.py", "", "cannot read the backend"),
        ("-b specs/twice_reference.py", "", "constructs no backend"),
        ("-b mine.py", UNAVAILABLE, "no such card"),
        ("-b mine.py", "opcheck.Backend('idle')", "idle executed no check"),
        ("-b mine.py --check grad", "", "mine executed no check"),
        ("-b mine.py", "opcheck.Backend('idle'); nothing = lambda: 1 / 0", "idle executed no"),
        ("-b mine.py --shard 3/2", "", "from 1 to N"),
        ("-b mine.py --timeout nan", "", "not a number"),
    ],
)
def test_a_run_that_is_not_what_was_asked_exits_2(twice, command, arguments, code, words):
    write_backend(twice, code)
    done = CliRunner().invoke(command, ["run", "--in-process", *arguments.split()])
    assert (done.exit_code, words in " ".join(done.output.split())) == (2, True), done.output


def test_a_scheduler_without_the_extra(twice, command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "opcheck.runner.cluster", raising=False)
    done = CliRunner().invoke(command, ["run", "--scheduler", "unused"])
    assert (done.exit_code, "pip install '.[dask]'" in done.output) == (2, True)


def test_a_baseline_of_the_bundled_suite_is_missed_once_a_project_has_cases(twice, command):
    kernel = "@backend.kernel('row_conv')\ndef row_conv(x, weight): return x\n"
    twice.write("mine.py", HEAD + TAIL + kernel + "backend.kernel('twice', form='b')(twice)")
    run = ["run", "-b", "mine.py", "--in-process", "--baseline", "b.yaml", "--op", "row_conv"]
    run += ["--check", "purity", "--dtype", "float64"]
    (twice.folder / "cases").rename("later")
    assert CliRunner().invoke(command, [*run, "--update-baseline"]).exit_code == 0
    twice.write("cases/own.yaml", "op: row_conv\ncases: [{name: own}]")
    assert CliRunner().invoke(command, [*run, "cases"]).exit_code == 0
    done = CliRunner().invoke(command, run)
    assert done.exit_code == 1
    assert "own cases take the place of the bundled suite" in " ".join(done.output.split())
