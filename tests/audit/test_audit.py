"""An audit's score follows the strength of the cases, and nothing else."""

import json
import sys
from pathlib import Path

import pytest

from opcheck.audit.scores import Audit
from opcheck.report.scores import json_text
from opcheck.spec import function_ref

FROZEN = Path(__file__).parents[1] / "frozen/format1/audit.json"
REFERENCE = """
    import numpy as np
    from opcheck import Ragged
    from gains import GAIN, amplify

    def scan_sum(x, bias, is_reverse):
        parts = [s[::-1].cumsum(0)[::-1] if is_reverse else s.cumsum(0) for s in x.sequences()]
        out = amplify(np.concatenate(parts)) + GAIN
        if bias is not None:
            out = out + bias
        return Ragged(out, x.offsets)

    def other_op(x):
        return x * 77
"""
HELPERS = """
    GAIN = 0.25
    UNUSED = 88

    def amplify(values):
        return values * 3.0

    def unrelated(values):
        return values + 99
"""
SPEC = """
    op: scan_sum
    reference: ops.py:scan_sum
    dims: {C: {default: 3, range: [1, 4]}}
    inputs:
      x: {shape: [T, C], lod: [N]}
      bias: {shape: [C], optional: true}
    attrs: {is_reverse: {type: bool, default: false}}
    outputs: {out: {like: x}}
    dtypes: [float64]
"""
STRONG = "{name: all, inputs: {bias: }, matrix: {is_reverse: [false, true]}}, {name: plain}"
WEAK = "{name: one, inputs: {x: {lod: {lengths: [[3]]}}}, grad: false}"


def write(project, cases, spec="", reference=REFERENCE):
    project.write("specs/gains.py", HELPERS)
    project.write("specs/ops.py", reference)
    project.write("specs/scan_sum.yaml", f"{SPEC}    {spec}")
    if cases:
        project.write("cases/scan_sum.yaml", f"op: scan_sum\ncases: [{cases}]")


@pytest.fixture(autouse=True)
def _own_imports(monkeypatch):
    """Each test's `gains` is a file of its own."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("gains", None)
    function_ref._module.cache_clear()


def mutants(survivors):
    return {each.fault for each in survivors}


def test_strong_cases_kill_everything(project, audited):
    write(project, STRONG)
    score = audited()
    assert (score.score, score.survivors, score.loose, score.problems) == (100, [], [], [])
    assert score.killed > 25


def test_weak_cases_leave_survivors_in_words(project, audited):
    write(project, WEAK)
    score = audited()
    assert 0 < score.score < 70
    assert mutants(score.survivors) >= {
        "`is_reverse` is ignored",
        "`bias` is ignored",
        "the sequences of `x` are merged into one",
        "the gradient of `x` is zero",
    }
    (line,) = [
        each for each in score.survivors if each.fault == "`out + bias` becomes `out - bias`"
    ]
    assert (line.file, line.line, line.source) == ("specs/ops.py", 9, "out = out + bias")


def test_no_cases_score_nothing_and_only_this_ops_code_is_changed(project, audited):
    write(project, "")
    score = audited()
    assert (score.score, score.killed, score.cases) == (0, 0, 0)
    assert mutants(score.survivors) >= {
        "`values * 3.0` becomes `values / 3.0`",
        "`0.25` becomes `0.5`",
    }
    listed = " ".join(mutants(score.survivors + score.equivalent))
    assert not any(number in listed for number in ("77", "88", "99"))


def test_saved_cases_close_every_gap(project, audited):
    write(project, "{name: forward, inputs: {bias: }}")
    before = audited(save="cases")
    assert all(Path(each.saved).is_file() for each in before.survivors)
    assert len({each.saved for each in before.survivors}) < len(before.survivors)
    after = audited()
    assert before.score < after.score == 100


def test_an_equivalent_fault_is_listed_apart(project, audited):
    write(project, STRONG, reference=REFERENCE.replace("+ GAIN", "+ GAIN * 1"))
    score = audited()
    assert "`GAIN * 1` becomes `GAIN / 1`" in mutants(score.equivalent)
    assert score.score == 100


def test_neither_a_loose_spec_nor_narrow_ranges_excuse_a_survivor(project, audited):
    write(project, STRONG, "tolerance: {float64: {atol: 1000, grad_rtol: 0.1}}")
    project.write("cases/narrow.yaml", "op: scan_sum\nscan: {attrs: {is_reverse: false}}")
    score = audited()
    assert score.score < 30
    assert mutants(score.survivors) >= {
        "`is_reverse` is ignored",
        "the gradient of `x` is 1% too large",
    }
    assert [(each.check, each.written) for each in score.loose] == [
        ("output", "atol 1000"),
        ("grad", "grad_rtol 0.1"),
    ]


@pytest.mark.parametrize(
    ("written", "check"),
    [
        ("growth 100000", "output"),
        ("grad_floor 100000", "grad"),
        ("floor 1000000 * max(abs(x))", "output"),
    ],
)
def test_a_loose_hint_is_flagged(project, audited, written, check):
    write(project, "{name: plain}")
    tolerance = f"tolerance: {{{written.replace(' ', ': ', 1)}}}"
    project.write("specs/scan_sum.yaml", f"{SPEC.replace('float64', 'float32')}    {tolerance}")
    assert [(each.check, each.written) for each in audited().loose] == [(check, written)]


def test_a_tolerance_near_the_derived_one_is_not_flagged(project, audited):
    write(project, "{name: plain, tolerance: {float64: {atol: 1e-13}}}")
    assert audited().loose == []


def test_a_large_case_kills_gradient_faults(project, audited):
    write(project, "{name: wide, dims: {C: 300}}")
    assert not any("`x`" in each.fault for each in audited().survivors if each.kind == "gradient")


def test_a_reference_that_fails_unchanged_is_a_problem(project, audited):
    write(project, STRONG, reference=REFERENCE.replace("+ GAIN", "+ np.random.rand()"))
    score = audited()
    assert "the unchanged reference fails scan_sum/" in score.problems[0]
    assert (score.killed, Audit(ops=[score]).exit_status) == (0, 2)


def test_faults_that_hang_crash_or_eat_memory_are_survived(project, audited):
    reference = """
        import os
        import numpy as np

        def scan_sum(x, bias, is_reverse):
            rows = len(x.values)
            while rows > 0:
                rows -= True
            if is_reverse is None:
                os.abort()
            np.ones(2**40 if rows else 1)
            return x
    """
    write(project, "{name: plain}", reference=reference)
    score = audited()
    assert not score.problems
    assert score.void >= 4
    assert "`rows -= True` becomes `rows += True`" not in mutants(
        score.survivors + score.equivalent
    )
    assert score.killed >= 5


def test_the_command_gates_and_records(project):
    write(project, WEAK)
    outcome = project.cli("audit", "--min-score", "95", "--examples", "30", "--json", "audit.json")
    (score,) = json.loads((project.folder / "audit.json").read_text())["ops"]
    assert outcome.status == 1
    assert "no case notices when `is_reverse` is ignored" in outcome.text
    assert f"{score['score']:.1f}%" in outcome.text
    assert "1 op below 95%" in outcome.text


def test_a_bundled_op_reaches_the_goal(audited):
    score = audited(ops=["sequence_expand"], dtypes=["float64"])
    assert score.score >= 95
    assert score.killed > 10


def test_the_frozen_record_reads_and_is_still_what_is_written():
    record = Audit.model_validate_json(FROZEN.read_text())
    assert (record.exit_status, record.ops[0].score) == (1, 75.0)
    assert json.loads(json_text(record)) == json.loads(FROZEN.read_text())
