"""The ops of `opcheck.reference.recurrent`."""

import pytest

KERNEL = """
import numpy as np
import opcheck

def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2

ACTIVATIONS = {"sigmoid": sigmoid, "tanh": np.tanh, "relu": lambda z: z.clip(0)}

@opcheck.Backend("mine", dtypes=["float32"]).kernel("lstm")
def first_step(x, bias, gate_activation, cell_activation, candidate_activation, **rest):
    gate = ACTIVATIONS[gate_activation]
    zg, zi, _, zo = np.split(x.values + bias, 4, axis=1)
    c = gate(zi) * ACTIVATIONS[candidate_activation](zg)
    h = gate(zo) * ACTIVATIONS[cell_activation](c)
    return opcheck.Ragged(h * FACTOR, x.offsets), opcheck.Ragged(c, x.offsets)
"""


@pytest.mark.parametrize(("factor", "status"), [(1, "pass"), (3, "fail")])
@pytest.mark.parametrize(
    ("attrs", "row"),
    [
        ("gate_activation: relu, cell_activation: sigmoid", [-9, 9.3, 0, 110]),
        ("candidate_activation: relu", [110, -9.3, 0, 5]),
    ],
)
def test_an_unbounded_activation_may_magnify_a_sigmoids_last_bits(
    project, attrs, row, factor, status
):
    project.write(
        "cases/lstm.yaml",
        f"""
        op: lstm
        cases:
          - name: one_step
            attrs: {{use_peepholes: false, {attrs}}}
            inputs: {{x: {{data: [{row}], lod: {{lengths: [[1]]}}}}, bias: {{data: 0}}}}
        """,
    )
    project.write("mine.py", f"FACTOR = {factor}\n{KERNEL}")
    (result,) = project.check("mine.py", dtypes=["float32"], checks=["output"])
    assert result.status == status
