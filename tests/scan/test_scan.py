"""Scan finds planted faults, shrinks them, and saves cases that fail again."""

import json
import textwrap

import numpy as np
import pytest
import yaml

from opcheck.errors import UsageError
from opcheck.report.rerun import rerun

THREE_CONDITIONS = "x.values.shape[1] >= 3 and any(a == 0 and b >= 5 for a, b in pairwise(lengths))"


def plant(project, fault="pass", more=""):
    """A sequence_reverse with one more statement."""
    source = f"""
        import os, time
        from itertools import pairwise
        import numpy as np
        import opcheck

        backend = opcheck.Backend("mine", dtypes=["float64", "float32"])

        @backend.kernel("sequence_reverse")
        def kernel(x):
            out = np.concatenate([rows[::-1] for rows in x.sequences()])
            lengths = x.lengths[0].tolist()
            {fault}
            return opcheck.Ragged(out, x.offsets)
        """
    project.write("mine.py", textwrap.dedent(source) + textwrap.dedent(more))


def saved(project):
    (path,) = (project.folder / "found").iterdir()
    (case,) = yaml.safe_load(path.read_text())["cases"]
    return case["inputs"]["x"]["lod"]["lengths"][0], np.array(case["inputs"]["x"]["data"])


def replayed(project):
    return {each.status for each in project.check("mine.py", paths=["found"])}


def test_a_right_kernel_passes_and_the_report_counts_examples(project, scanned):
    plant(project)
    report = scanned(12, save="found")
    assert report.verdict.exit_status == 0
    assert report.verdict.notes == ["sequence_reverse on mine: 12 examples ran"]
    assert sum(r.check == "output" and r.status == "pass" for r in report.results) == 12
    assert not list((project.folder / "found").iterdir())


@pytest.mark.parametrize("seed", range(3))
def test_three_conditions_shrink_to_exactly_those(project, scanned, seed):
    plant(project, f"if {THREE_CONDITIONS}: out[-1] = 0")
    report = scanned(60, save="found", seed=seed, ops=["sequence_reverse"], checks=["output"])
    lengths, data = saved(project)
    assert report.verdict.exit_status == 1
    assert (lengths, data.shape) == ([0, 5], (5, 3))
    assert np.count_nonzero(data) == 1
    assert "fail" in replayed(project)
    plant(project)
    assert "fail" not in replayed(project)


def test_a_crash_is_shrunk_and_replayed_by_the_real_commands(project):
    plant(project, "if max(lengths) >= 7: os.kill(os.getpid(), 11)")
    options = ["-b", "mine.py", "-j", "1", "--check", "output"]
    outcome = project.cli(
        "scan", "sequence_reverse", *options, "--save", "found", "--json", "s.json"
    )
    lengths, data = saved(project)
    assert (outcome.status, lengths, data.shape) == (1, [7], (7, 1))
    assert "SIGSEGV" in outcome.text
    assert "opcheck run found/" in outcome.text
    assert json.loads((project.folder / "s.json").read_text())["scans"][0]["ran"] == 30
    assert project.cli("run", "found", *options).results(status="crash")
    assert not (project.folder / ".hypothesis").exists()


def test_shrinking_keeps_to_one_way_of_failing(project, scanned):
    plant(project, "assert len(out) > 1; out[5:] = 7")
    report = scanned(ops=["sequence_reverse"], checks=["output"])
    found = {r.status: r.message.splitlines()[-1] for r in report.results if r.status != "pass"}
    assert found == {
        "error": "shrunk to x [0, 1] with lengths [0]",
        "fail": "shrunk to x [6, 1] with lengths [6]",
    }


def test_without_save_the_rerun_command_is_the_scan(project, scanned):
    plant(project, "out[2:] = 7")
    report = scanned(9, seed=4, dtypes=["float32"], ops=["sequence_reverse"])
    failure = next(each for each in report.results if each.status == "fail")
    assert rerun(failure, report) == (
        "opcheck scan sequence_reverse -b mine.py --examples 9 --dtype float32 --seed 4 "
        "--save found"
    )


def test_nan_is_drawn_with_deep_and_saved(project, scanned):
    plant(project, "out[np.isnan(out)] = 0")
    assert scanned(ops=["sequence_reverse"], checks=["output"]).verdict.exit_status == 0
    scanned(save="found", deep=True, ops=["sequence_reverse"], checks=["output"])
    assert np.isnan(saved(project)[1]).tolist() == [[True]]
    assert "fail" in replayed(project)


def test_a_saved_file_is_never_overwritten_nor_written_twice(project, scanned):
    plant(project, "out[1:] = 7")
    for _ in range(2):
        scanned(5, save="found", ops=["sequence_reverse"])
    (path,) = (project.folder / "found").iterdir()
    path.write_text(edited := path.read_text() + "# mine\n")
    scanned(5, save="found", ops=["sequence_reverse"])
    assert path.read_text() == edited
    assert len({each.case for each in project.check("mine.py", paths=["found"])}) == 2


def test_a_known_fault_passes_and_is_saved_on_request(project, scanned):
    known = """
        @backend.known_fault("sequence_reverse", reason="drops rows", seen="1.0")
        def long(x):
            return len(x.values) > 2
        """
    plant(project, "out[2:] = 7", known)
    options = {"save": "found", "ops": ["sequence_reverse"], "checks": ["output"]}
    assert scanned(9, **options).verdict.exit_status == 0
    assert not list((project.folder / "found").iterdir())
    assert scanned(9, known=True, **options).verdict.exit_status == 0
    assert saved(project)[0] == [3]
    assert "xfail" in replayed(project)


def test_an_erratic_failure_is_reported_but_not_saved(project, scanned):
    plant(project, "if not os.path.exists('once'): open('once', 'x').close(); raise OSError")
    report = scanned(3, save="found", ops=["sequence_reverse"])
    assert report.verdict.exit_status == 1
    assert any("did not fail again" in each.message for each in report.results)
    assert not list((project.folder / "found").iterdir())


def test_unsupported_examples_do_not_count(project, scanned):
    plant(project, "if len(lengths) > 2: raise opcheck.Unsupported('short batches only')")
    report = scanned(8, ops=["sequence_reverse"], checks=["output"])
    assert (report.scans[0].ran, report.summary["pass"]) == (8, 8)
    assert report.scans[0].idle == report.summary["unsupported"] > 0


def test_too_few_examples_that_run_are_an_error(project, scanned):
    plant(project, "if x.values.shape != (0, 1): raise opcheck.Unsupported('hardly anything')")
    verdict = scanned(ops=["sequence_reverse"], checks=["output"]).verdict
    assert verdict.exit_status == 2
    assert "of 30 examples ran" in verdict.problems[-1]
    assert "hardly anything" in verdict.problems[-1]


def test_too_few_valid_examples_are_an_error(project, scanned):
    plant(project)
    project.write("cases/flat.yaml", "op: sequence_reverse\nscan: {lengths: 9, elements: 10}")
    verdict = scanned(ops=["sequence_reverse"]).verdict
    assert verdict.exit_status == 2
    assert "only 0 of 30 examples ran" in verdict.problems[-1]
    assert "over the limit" in verdict.problems[-1]


def test_a_time_budget_ends_the_drawing(project, scanned):
    plant(project, "time.sleep(0.01)")
    report = scanned(None, seconds=0.3, ops=["sequence_reverse"], checks=["output"])
    assert report.verdict.exit_status == 0
    assert 1 <= report.scans[0].ran <= 31


def test_what_no_kernel_takes_is_not_drawn(project, scanned):
    source = """
        import opcheck
        opcheck.Backend("mine").kernel("cumsum")(lambda x: x.cumsum(-1))
        """
    project.write("mine.py", source)
    report = scanned(9, ops=["cumsum"], dtypes=["float64"], checks=["output"])
    assert (report.scans[0].ran, report.scans[0].idle) == (9, 0)


def test_a_gradient_fault_is_saved_so_that_a_plain_run_sees_it(project, scanned):
    vjp = """
        @backend.vjp("sequence_reverse")
        def vjp(cotangents, x):
            parts = opcheck.Ragged(cotangents["out"], x.offsets).sequences()
            return {"x": np.concatenate([np.abs(rows[::-1]) for rows in parts])}
        """
    plant(project, more=vjp)
    scanned(9, save="found", seed=5, ops=["sequence_reverse"], checks=["grad"])
    assert saved(project)[1].size <= 2
    assert "fail" in replayed(project)


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"ops": ["sequence_revers"]}, "did you mean 'sequence_reverse'"),
        ({"ops": ["lstm"]}, "lstm: no backend has a kernel"),
        ({"checks": ["error"]}, "needs a written case"),
    ],
)
def test_a_scan_that_could_check_nothing_is_refused(project, scanned, selection, message):
    plant(project)
    with pytest.raises(UsageError, match=message):
        scanned(**selection)


def test_what_was_added_to_an_op_is_not_drawn_for_a_kernel_that_does_not_name_it(project, scanned):
    project.write("specs/twice.py", "def twice(x, shift): return 2 * x + shift")
    project.write(
        "specs/twice.yaml",
        "op: twice\nreference: twice.py:twice\ninputs: {x: {shape: [N]}}\noutputs: {y: {like: x}}\n"
        "attrs: {shift: {choices: [0, 1, 2, 3], default: 0, added: true}}",
    )
    backend = "import opcheck\nopcheck.Backend('mine').kernel('twice')(lambda x, **others: 2 * x)"
    project.write("mine.py", backend)
    report = scanned(10, ops=["twice"], checks=["output"])
    assert [each.status for each in report.results] == ["pass"] * 10
