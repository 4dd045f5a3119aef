"""The ops of `opcheck.reference.losses`."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from opcheck.reference.losses import cross_entropy, ctc_loss, nll_loss
from tests.ops.values import ragged


def test_cross_entropy_smooths_and_leaves_ignored_rows_out_of_the_mean():
    logits, target = np.log([[1.0, 3], [1, 1], [1, 1]]) + 1000, np.array([1, -100, 0])
    rows = [-0.9 * math.log(0.75) - 0.1 * math.log(0.25), 0, math.log(2)]
    for reduction, want in (("none", rows), ("sum", sum(rows)), ("mean", sum(rows) / 2)):
        assert_allclose(cross_entropy(logits, target, -100, 0.2, reduction), want)


@pytest.mark.parametrize("label", [[], [0], [2, 2], [0, 2, 0], [2, 2, 0], [0, 0, 0]])
def test_ctc_loss_adds_up_every_path(label):
    logits = np.random.default_rng(0).normal(size=(4, 3))
    p = np.exp(logits) / np.exp(logits).sum(1, keepdims=True)
    total = sum(
        p[range(4), path].prod()
        for path in itertools.product(range(3), repeat=4)
        if [symbol for symbol, _ in itertools.groupby(path) if symbol != 1] == label
    )
    loss = ctc_loss(ragged(logits, [0, 4]), ragged(label, [0, len(label)], int), blank=1)
    assert_allclose(loss, [0, -math.log(total) if total else math.inf])


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{grad_floor: 0}", "fail")])
def test_grad_floor_allows_for_a_backward_pass_in_log_space(project, tolerance, status):
    project.write(
        "cases/ctc.yaml",
        f"""
        op: ctc_loss
        cases:
          - name: blanks
            inputs: {{logits: {{lod: {{lengths: [[100]]}}}}, labels: {{lod: {{lengths: [[0]]}}}}}}
            dims: {{V: 3}}
            tolerance: {tolerance}
        """,
    )
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")

        def log_softmax(logits):
            return logits.values - np.logaddexp.reduce(logits.values, 1, keepdims=True)

        @backend.kernel("ctc_loss")
        def only_blanks(logits, labels):
            return -log_softmax(logits)[:, :1].sum(0)

        @backend.vjp("ctc_loss")
        def backward(cotangents, logits, labels):
            log_p = log_softmax(logits)
            blank, grad = log_p[:, 0], np.exp(log_p)
            alpha, beta = blank.cumsum(), blank[::-1].cumsum()[::-1]
            grad[:, 0] -= np.exp(alpha + beta - alpha[-1] - blank)
            return {"logits": grad * cotangents["out"]}
        """,
    )
    (result,) = project.check("mine.py", checks=["grad"], dtypes=["float32"])
    assert result.status == status


def test_a_weighted_mean_divides_by_the_weights_of_the_targets():
    x, target = -np.arange(6.0).reshape(3, 2), np.array([1, -100, 0])
    assert nll_loss(x, target, np.array([3.0, 1]), -100, "mean") == (1 * 1 + 3 * 4) / (1 + 3)
