"""The ops of `opcheck.reference.reductions`."""

import numpy as np
import pytest

from opcheck.reference import reductions
from tests.ops.values import INF, NAN, X, close


@pytest.mark.parametrize(
    ("reduce", "rows", "columns"),
    [
        (reductions.reduce_sum, [3, 2], [4, -2, 3]),
        (reductions.reduce_mean, [1, 2 / 3], [2, -1, 1.5]),
        (reductions.reduce_max, [4, 3], [3, 0, 4]),
        (reductions.reduce_prod, [-8, 0], [3, 0, -4]),
    ],
)
def test_reductions(reduce, rows, columns):
    close(reduce(X, -1, False), rows)
    close(reduce(X, 0, True), [columns])
    assert np.isnan(reduce(np.array([NAN, 0.0, INF]), 0, False))


def test_cumsum_is_inclusive():
    close(reductions.cumsum(X, -1), [[1, -1, 3], [3, 3, 2]])
    close(reductions.cumsum(X, 0), [[1, -2, 4], [4, -2, 3]])


def test_several_axes_and_none():
    cube = np.arange(8.0).reshape(2, 2, 2)
    close(reductions.sum_(cube, [0, -1], True, None), [[[10], [18]]])
    close(reductions.mean(cube, [], False, None), 3.5)
    close(reductions.amin(np.array(3.0), [0], True), 3)


def test_integers_widen_unless_a_dtype_is_asked_for():
    x = np.array([100, 100], np.int8)
    assert reductions.sum_(x, None, False, None) == 200
    assert reductions.sum_(x, None, False, "int8") == -56
    assert reductions.prod(x, None, False, None) == 10_000
    assert reductions.cumulative_sum(np.array([0.9, 2.9]), 0, "int32").tolist() == [0, 2]


@pytest.mark.parametrize(("correction", "want"), [(0, 1), (1, 2), (2, INF), (3, INF)])
def test_var_does_not_cancel(correction, want):
    close(reductions.var(np.array([1e15, 1e15 + 2]), None, False, correction), want)


@pytest.mark.parametrize(("order", "want"), [(2, 5), (1, 7), (0, 2), (INF, 4), (-INF, 0), (-1, 0)])
def test_vector_norms(order, want):
    close(reductions.linalg_vector_norm(np.array([3.0, 0, -4]), order, None, False, None), want)


def test_the_first_of_equal_elements_and_any_nan_is_the_maximum():
    x = np.array([[1.0, 5, 5], [NAN, 9, NAN]])
    want = reductions.argmax(x, 1, False)
    assert want.tolist() == [1, 0]
    assert reductions.any_nan(np.array([2, 2]), want, x, 1).tolist() == [False, True]
    assert reductions.any_nan(np.array([1, 1]), want, x, 1).tolist() == [True, False]
