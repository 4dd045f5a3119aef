"""The ops of `opcheck.reference.linear_units`."""

import math
from decimal import Decimal

import numpy as np
import pytest

from opcheck.reference import linear_units
from tests.ops.values import close


def test_gelu_keeps_its_digits_far_below_zero():
    normal_cdf = [0.8413447460685429, 0.022750131948179207, 7.619853024160526e-24]
    x = np.array([1.0, -2.0, -10.0])
    close(linear_units.gelu(x, False), x * normal_cdf)
    by_tanh = [v / 2 * (1 + math.tanh((v + 0.044715 * v**3) * 0.7978845608028654)) for v in (1, -2)]
    close(linear_units.gelu(x[:2], True), by_tanh)


def test_silu_and_swiglu():
    gate = np.array([2.0, -30.0, -1000.0])
    silu = np.array([float(Decimal(v) / (1 + Decimal(-v).exp())) for v in gate])
    close(linear_units.silu(gate), silu)
    close(linear_units.swiglu(gate, np.array([3.0, -1.0, 2.0])), silu * [3, -1, 2])


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{floor: 1}", "fail")])
@pytest.mark.parametrize(
    ("op", "inputs"),
    [("silu", "x: {data: [-38]}"), ("swiglu", "gate: {data: [-38]}, up: {data: [9]}")],
)
def test_a_sigmoid_by_tanh_is_right_where_it_saturates(project, op, inputs, tolerance, status):
    case = f"{{name: c, inputs: {{{inputs}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{case}]}}")
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")
        backend.kernel("silu")(silu := lambda x: x * (1 + np.tanh(x / 2)) / 2)
        backend.kernel("swiglu")(lambda gate, up: silu(gate) * up)
        """,
    )
    (result,) = project.check("mine.py", checks=["output"], dtypes=["float64"], tight=True)
    assert result.status == status
