"""The ops of `opcheck.reference.softmax`."""

import math

import numpy as np
import pytest

from opcheck.reference import softmax
from tests.ops.values import INF, NAN, close


@pytest.mark.parametrize("shift", [0, 1000, -1000])
def test_softmax_and_its_logarithms_far_from_zero(shift):
    x = np.array([0, -INF, 2, 1]) + shift
    total = 1 + math.e**2 + math.e
    close(softmax.softmax(x, 0), [1 / total, 0, math.e**2 / total, math.e / total])
    close(softmax.log_softmax(x, 0), x - shift - math.log(total))
    close(softmax.logsumexp(x, 0, True), [shift + math.log(total)])


def test_logsumexp_of_rows_that_are_not_finite():
    x = np.array([[-INF, -200], [-INF, -INF], [INF, INF], [INF, -INF], [INF, NAN]])
    close(softmax.logsumexp(x, -1, False), [-200, -INF, INF, INF, NAN])
    close(softmax.logsumexp(np.empty((2, 0)), -1, False), [-INF, -INF])


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{grad_floor: 0}", "fail")])
def test_the_gradient_of_logsumexp_may_come_from_its_rounded_output(project, tolerance, status):
    case = f"{{name: c, inputs: {{x: {{data: [[1000.4, 993.3]]}}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: logsumexp, cases: [{case}]}}")
    (result,) = project.check("cpu", checks=["grad"], dtypes=["float32"])
    assert result.status == status
