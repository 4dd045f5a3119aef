import importlib.util
import json
import subprocess
import sys

import pytest
import yaml

from opcheck.bundle import BUNDLED

needs_paddle = pytest.mark.skipif(
    not importlib.util.find_spec("paddle2onnx"), reason="needs the paddle extra"
)
OPSETS = {"opset7", "opset9", "opset15"}


def python(source, *arguments):
    command = [sys.executable, "-c", source, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def copy_bundled(project, names):
    """Several ops' cases in one run, since importing Paddle takes seconds."""
    for op, wanted in names.items():
        cases = yaml.safe_load((BUNDLED / "cases" / f"{op}.yaml").read_text())["cases"]
        kept = [case for case in cases if case["name"] in wanted]
        assert len(kept) == len(wanted)
        project.write(f"cases/{op}.yaml", yaml.safe_dump({"op": op, "cases": kept}))


def known(outcome, **fields):
    return " ".join(result["known"] for result in outcome.results(status="xfail", **fields))


@pytest.mark.parametrize("name", ["paddle", "paddle2onnx"])
def test_a_missing_paddle_gives_the_command_that_installs_it(name):
    source = "import sys; sys.modules['paddle'] = None; from opcheck.cli.main import main; main()"
    done = python(source, "run", "-b", name, "--op", "stacked_gru", "--in-process")
    assert done.returncode == 2
    assert "pip install '.[paddle]'" in " ".join((done.stdout + done.stderr).split())


@needs_paddle
def test_bundled_cases_meet_paddles_faults_and_pass_beside_them(project):
    faulty = {
        ("layer_norm", "frozen_parameters", "grad"): "leaves out a weight",
        ("lstm", "grad_through_cell[use_peepholes=false]", "grad"): "cotangent of the cell",
        ("lstm", "saturated_gates", "output"): "clamps the argument",
        ("ctc_loss", "empty_label_alone", "output"): "every label is empty",
    }
    sound = {
        "ctc_loss": "empty_label_first",
        "embedding": "repeated_indices",
        "gru": "grad_of_state_alone",
        "gru_cell": "wide_input",
        "lstm": "grad_through_hidden",
        "sequence_pool": "empty_group",
    }
    names = {op: {name} for op, name in sound.items()}
    for op, case, _ in faulty:
        names.setdefault(op, set()).add(case.partition("[")[0])
    copy_bundled(project, names)
    outcome = project.cli("run", "-b", "paddle", "-j", 1, "--dtype", "float64")
    assert outcome.status == 0, outcome.text
    for (op, case, check), reason in faulty.items():
        assert reason in known(outcome, op=op, case=case, check=check)
    assert outcome.results(case="empty_label_alone", form="padded", observed="crash")
    for op, case in sound.items():
        statuses = {(r["check"], r["status"]) for r in outcome.results(op=op, case=case)}
        assert {("output", "pass"), ("grad", "pass"), ("strides", "pass")} <= statuses, op


@needs_paddle
def test_an_export_is_right_but_for_its_known_faults(project):
    copy_bundled(project, {"stacked_gru": {"grad_through_final_state", "empty_entries"}})
    project.write(
        "cases/stacked_lstm.yaml",
        """
        op: stacked_lstm
        cases:
          - {name: one_layer, inputs: {h0: {}, c0: {}}, attrs: {bidirectional: true}}
          - {name: two_layers, attrs: {num_layers: 2}}
        """,
    )
    outcome = project.cli("run", "-b", "paddle2onnx", "-j", 1, "--dtype", "float32")
    assert outcome.status == 0, outcome.text
    passed = outcome.results(case="one_layer", check="output", status="pass")
    assert {result["form"] for result in passed} == OPSETS
    for form in OPSETS:
        assert "sequence_length" in known(outcome, case="grad_through_final_state", form=form)
        assert "last layer alone" in known(outcome, case="two_layers", form=form)
        # This one has two layers too, and its `out` is wrong behind the shape of its final state.
        assert "sequence_length" in known(outcome, case="empty_entries", form=form)


@needs_paddle
def test_loading_leaves_a_host_that_can_fork_and_has_no_torch():
    done = python(
        "import json, sys\n"
        "import opcheck.backends.paddle.backend, opcheck.backends.paddle.exported\n"
        "from opcheck.runner.process.loading import threads\n"
        "print(json.dumps([threads(), 'torch' in sys.modules]))"
    )
    threads, has_torch = json.loads(done.stdout)
    assert threads <= 1
    assert not has_torch
