"""The speed scripts still run, and their figures find their rows. No time is judged."""

import re
import shutil
import subprocess
import sys
from importlib import import_module

import pytest

from benchmarks.__main__ import SPEED
from benchmarks.figures import PAGE, Figure, figure, write_block, write_figures
from benchmarks.speed import timing

# These only time commands that other tests run already.
NOT_RUN = ("cases", "sample", "jobs", "versus_pytest", "suite", "audit")


@pytest.fixture
def page(tmp_path):
    return shutil.copy(PAGE, tmp_path / "page.md")


@pytest.fixture
def without_commands(monkeypatch):
    """Commands are not run, but opcheck must accept their options."""
    from opcheck.cli import audit, run

    def accept(*arguments, **_):
        if arguments[:2] == ("-m", "opcheck"):
            command = {"run": run, "audit": audit}[arguments[2]].command
            command.make_context("opcheck", [*map(str, arguments[3:])])
        return timing.Timing(1.0, False, "PASSED", 2**20, 2**20)

    monkeypatch.setattr(timing, "python", accept)
    monkeypatch.setattr(import_module("benchmarks.speed.versus_pytest"), "python", accept)
    yield
    timing.opcheck.cache_clear()
    timing.unit.cache_clear()


@pytest.mark.parametrize("name", SPEED)
def test_a_script_replaces_its_own_rows_and_no_others(name, page, request, monkeypatch):
    module = import_module(f"benchmarks.speed.{name}")
    if name in NOT_RUN:
        request.getfixturevalue("without_commands")
    monkeypatch.setattr(timing, "unit", timing.cache(lambda: 1.0))
    figures = module.measure(tiny=name not in NOT_RUN)
    before = page.read_text().splitlines()
    write_figures([Figure(each.name, "new") for each in figures], page)
    changed = [a for a, b in zip(before, page.read_text().splitlines(), strict=True) if a != b]
    assert [line.split(" | ")[0] for line in changed] == [f"| {each.name}" for each in figures]


@pytest.mark.parametrize(("machine", "cell"), [("this one", "0"), ("another", "0, on another")])
def test_a_row_names_its_machine_only_if_the_page_names_another(page, monkeypatch, machine, cell):
    page.write_text(re.sub(r"(\*\*Machine:\*\*) .*", r"\1 this one.", page.read_text()))
    monkeypatch.setattr("benchmarks.figures.hardware", lambda: machine)
    write_figures([Figure("False alarms", "0")], page)
    assert f"| False alarms | {cell} |" in page.read_text()


def test_the_pytest_suite_passes_a_case():
    from benchmarks.speed import pytest_suite

    call = next(each for each in pytest_suite.CALLS if each.id.startswith("row_conv/ragged"))
    pytest_suite.test_output(*call.values)
    pytest_suite.test_grad(*call.values)


def test_a_block_is_replaced_whole(page):
    for text in ("first draft", "second draft"):
        write_block("detection", text, page)
    assert "second draft" in page.read_text()
    assert "first draft" not in page.read_text()


def test_a_run_that_is_cut_short_gives_a_lower_bound():
    run = timing.python("-c", "import time; time.sleep(60)", limit=0.1)
    assert run.was_cut
    assert figure("", run.seconds, "", run.was_cut).measured.startswith("over ")


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(RuntimeError, match="status 3"):
        timing.python("-c", "raise SystemExit(3)")


def test_a_child_process_counts_towards_the_peak():
    child = "import time; held = b'x' * (100 << 20); time.sleep(0.5)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    run = timing.python("-c", parent)
    assert run.parent_bytes < 100 << 20 < run.largest_bytes


def test_a_partial_run_is_never_recorded():
    command = [sys.executable, "-m", "benchmarks", "startup", "--tiny", "--write"]
    done = subprocess.run(command, cwd=PAGE.parents[1], capture_output=True, text=True)
    assert done.returncode == 2
    assert "whole runs only" in done.stderr
