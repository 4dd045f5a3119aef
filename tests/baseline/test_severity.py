"""A baseline remembers how wrong each known failure is."""

from pathlib import Path

import pytest

from opcheck.errors import UsageError
from opcheck.results import Mismatch
from tests.baseline.runs import BASELINE, gate, record, result, run

FROZEN = Path(__file__).parents[1] / "frozen/format1"


def wrong(ratio=50.0, check="output", **fields):
    usual = {"tensor": "out", "shape": [9999], "index": [0], "wrong": 4, "error": 1e-4}
    return result(status="fail", ratio=ratio, check=check, mismatch=Mismatch(**usual | fields))


def said(message):
    return result(status="fail", message=message)


SHAPE, DTYPE = said("out has shape [3], want [4]"), said("out has dtype float64, want float32")


@pytest.mark.parametrize(
    ("before", "after", "why"),
    [
        (wrong(), wrong(5000, error=1e-2), "the largest error grew from 0.0001 to 0.01"),
        (wrong(), wrong(5000), "the ratio of error to allowance grew from 50 to 5,000"),
        (wrong(), wrong(wrong=400), "the number of wrong elements grew from 4 to 400"),
        (wrong(), wrong(None, nonfinite=1), "it now has NaN or infinity"),
        (wrong(), SHAPE, "it now has the wrong shape"),
        (wrong(), DTYPE, "its values can no longer be compared"),
        (result(status="fail", ratio=40.0), wrong(), "single elements of out are now far off"),
        (DTYPE, SHAPE, "it now has the wrong shape"),
        (wrong(None), wrong(None, error=1.0), "the largest error grew"),
        (wrong(None), wrong(None, wrong=4000), "the number of wrong elements grew"),
        (wrong(None), wrong(None, tensor="indices"), "indices is now wrong, where it was out"),
        (wrong(None, nonfinite=1), wrong(None, nonfinite=30, wrong=30), "NaN or infinite elements"),
        (wrong(None, nonfinite=1), wrong(None, nonfinite=1, error=9.0), "the largest error grew"),
    ],
)
def test_a_failure_that_grows_is_new(before, after, why):
    record(run(before))
    assert gate(run(before), *BASELINE).statuses == ["xfail"]
    outcome = gate(run(after), *BASELINE)
    assert (outcome.status, outcome.statuses) == (1, ["fail"])
    assert why in " ".join(outcome.text.split())
    assert "worse" not in gate("out.json").text
    record(run(after))
    assert gate(run(after), *BASELINE).status == 0


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (wrong(), wrong(200, error=4e-4, wrong=16)),
        (wrong(1.1, wrong=1), wrong(2.0, wrong=300)),
        (wrong(None, nonfinite=4, error=None), wrong(1e6, error=5.0)),
        (SHAPE, wrong(None, nonfinite=4)),
        (wrong(tensor="grad x"), wrong(20, tensor="grad w", error=1.0, wrong=900)),
        (wrong(None, "repeat", error=None), wrong(None, "repeat", error=None, wrong=90)),
        (wrong(1.2), result(status="fail", ratio=40.0)),
        (result(status="crash"), SHAPE),
    ],
)
def test_noise_and_progress_are_still_known(before, after):
    record(run(before))
    assert gate(run(after), *BASELINE).statuses == ["xfail"]


def test_another_seed_leaves_more_room():
    record(run(wrong()))
    assert gate(run(wrong(error=1e-2), seed=1), *BASELINE).status == 0
    assert gate(run(wrong(error=10.0), seed=1), *BASELINE).status == 1


def test_an_update_follows_real_changes_only():
    text = record(run(wrong(), result("b")))
    assert record(run(wrong(60, error=1.3e-4, wrong=5), result("b"))) == text
    assert record(run(result("b"), select={"keyword": "scale/b"})) == text
    record(run(wrong(2.0, error=4e-6), result("b")))
    assert gate(run(wrong(), result("b")), *BASELINE).status == 1


def edit(start, new):
    file = Path("baseline.yaml")
    file.write_text(file.read_text().partition(start)[0] + new)


def test_any_lets_a_failure_vary_and_outlives_an_update():
    record(run(wrong()))
    edit("{kind", "any\n")
    assert gate(run(SHAPE), *BASELINE).status == 0
    assert "float32 output: any" in record(run(wrong()))


def test_a_baseline_without_measurements_gates_by_status_until_it_is_updated():
    record(run(wrong()))
    edit("    measured:", "")
    assert gate(run(SHAPE), *BASELINE).status == 0
    assert "1 measured anew" in gate(run(wrong()), *BASELINE, "--update-baseline").text
    assert gate(run(SHAPE), *BASELINE).status == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("float32 output: big", "or `any`"),
        ("float32 output: {eror: 1}", "did you mean 'error'"),
        ("float32 output: {error: .nan}", "a finite number"),
        ("output: any", "a dtype and a check"),
        ("float32 outpt: any", "did you mean 'output'"),
    ],
)
def test_a_mistake_in_a_measurement_gets_its_line(line, cause):
    count = len(record(run(wrong())).splitlines())
    edit("float32 output: {", line)
    with pytest.raises(UsageError, match=f"baseline.yaml:{count}: .*{cause}"):
        gate(run(wrong()), *BASELINE)


def test_the_frozen_baseline_with_measurements_gates():
    baseline = ("--baseline", FROZEN / "baseline_measured.yaml")
    grad = wrong(None, "grad", tensor="grad x", error=None, nonfinite=4)
    assert gate(run(wrong(), grad), *baseline).statuses == ["xfail", "xfail"]
    assert gate(run(wrong(error=1.0), grad), *baseline).statuses == ["xfail", "fail"]


KERNELS = """
import numpy as np
import opcheck

@opcheck.Backend("mine").kernel("twice")
def twice(x):
    out = 2 * x
    out[0] += 0.01
    {}
    return out
"""


@pytest.mark.parametrize("tolerance", ["", "tolerance: {exact: true}"])
def test_real_failures_are_measured(project, opcheck, tolerance):
    project.write("specs/twice.py", "def twice(x): return 2 * x")
    spec = "op: twice\nreference: twice.py:twice\ninputs: {x: {shape: [N]}}\noutputs: {out: }"
    project.write("specs/twice.yaml", f"{spec}\n{tolerance}")
    project.write("cases/a.yaml", "op: twice\ncases: [{name: a, inputs: {x: {shape: [99]}}}]")

    def check(line, *words):
        project.write("mine.py", KERNELS.format(line))
        selection = ("--dtype", "float32", "--check", "output")
        return opcheck("run", "-b", "mine.py", "--in-process", *selection, *BASELINE, *words)

    assert check("", "--update-baseline").status == 0
    assert check("out[0] += 0.01").status == 0
    for line, why in [
        ("out[0] += 1", "the largest error grew"),
        ("out[1:] += 0.01", "the number of wrong elements grew"),
        ("out[0] = np.nan", "NaN"),
        ("out = out[1:]", "the wrong shape"),
        ("raise SystemExit", "worse than the `fail`"),
    ]:
        shown = check(line)
        assert (shown.status, why in shown.text) == (1, True), shown.text
