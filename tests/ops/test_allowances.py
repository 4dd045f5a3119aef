"""Hints that several specs share: honest kernels need them."""

import pytest


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{floor: 1}", "fail")])
@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("log_softmax", "x: {data: [[1000.4], [993.3]]}}, attrs: {axis: 0"),
        ("cross_entropy", "logits: {data: [[1000.4, 993.3]]}, target: {data: [0]}"),
    ],
)
def test_a_loss_may_come_from_a_rounded_logsumexp(project, op, inputs, tolerance, status):
    case = f"{{name: c, inputs: {{{inputs}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{case}]}}")
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend, lse = opcheck.Backend("mine"), np.logaddexp.reduce
        backend.kernel("log_softmax")(lambda x, axis: x - lse(x, axis, keepdims=True))
        backend.kernel("cross_entropy")(lambda logits, target: lse(logits[0]) - logits[0, 0])
        """,
    )
    (result,) = project.check("mine.py", checks=["output"], dtypes=["float32"])
    assert result.status == status


@pytest.mark.parametrize(
    ("op", "check", "text", "too_low"),
    [
        ("gelu", "output", "inputs: {x: {shape: [4096, 1], uniform: [-4, -3]}}", "growth: 1"),
        (
            "attention",
            "grad",
            "dims: {L: 1, S: 40}, inputs: {q: {uniform: [500, 900]}, k: {data: 0}}",
            "grad_floor: max(abs(q)) * max(abs(k))",
        ),
        (
            "attention",
            "grad",
            "dims: {L: 1, S: 100, H: 8, G: 1, E: 24}, inputs: {q: {uniform: [999, 1001]}}",
            "grad_floor: max(abs(q))",
        ),
    ],
)
def test_torch_stays_within_the_widened_allowances(project, op, check, text, too_low):
    cases = f"{{name: a, {text}}}, {{name: b, {text}, tolerance: {{{too_low}}}}}"
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{cases}]}}")
    as_written, lower = project.check("cpu", checks=[check], dtypes=["float32"])
    assert as_written.status == "pass"
    assert as_written.ratio < lower.ratio / 1.5


def test_a_gru_with_an_unbounded_activation_passes_even_without_its_hint(project):
    case = """{
        name: a, attrs: {candidate_activation: relu}, dims: {D: 1}, grad: [gate_weight], inputs: {
        x: {lod: {lengths: [[1]]}, data: [[0, -8988, 0]]}, h0: {data: 9000},
        gate_weight: {data: [[0.001, 1]]}, candidate_weight: {data: 1}}, tolerance: {grad_floor: 0}}
    """
    project.write("cases/c.yaml", f"{{op: gru, cases: [{case}]}}")
    (result,) = project.check("cpu", checks=["grad"], dtypes=["float32"])
    assert result.status == "pass"
