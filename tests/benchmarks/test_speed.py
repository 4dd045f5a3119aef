"""Every speed script runs its real commands on tiny work, and finds its rows. No time is judged."""

import re
import shutil
import subprocess
import sys
from importlib import import_module

import pytest

from benchmarks.__main__ import SPEED
from benchmarks.figures import PAGE, Figure, figure, write_block, write_figures
from benchmarks.speed import timing


@pytest.fixture
def page(tmp_path):
    return shutil.copy(PAGE, tmp_path / "page.md")


def passing_pytest(*arguments, **options):
    """The benchmark times a suite that fails as well, but on the tiny work it must pass."""
    run = timing.python(*arguments, **options | {"limit": None, "statuses": (0,)})
    assert re.search("test_output.* PASSED", run.output)
    assert re.search("test_grad.* PASSED", run.output)
    return run


# These time the same tiny run, which one process makes only once.
ON_CPU = ("sample", "jobs", "first_ops", "suite", "versus_pytest")


@pytest.mark.parametrize("names", [ON_CPU, *((n,) for n in SPEED if n not in ON_CPU)], ids="+".join)
def test_a_script_replaces_its_own_rows_and_no_others(names, page, monkeypatch):
    monkeypatch.setattr(timing, "unit", lambda: 1.0)  # or torch is imported three times more
    monkeypatch.setattr("benchmarks.speed.versus_pytest.python", passing_pytest)
    for name in names:
        replaces_its_rows(import_module(f"benchmarks.speed.{name}").measure(tiny=True), page)


def replaces_its_rows(figures, page):
    assert figures
    assert all(re.search(r"\d", each.measured) for each in figures)
    assert not any(re.search(r"\b(nan|inf)\b", each.measured) for each in figures)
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
