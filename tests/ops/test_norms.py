"""The ops of `opcheck.reference.norms`."""

import numpy as np

from opcheck.reference import norms
from tests.ops.values import close


def test_norms():
    # The variance of (-3, 3) is 9 and the mean square of (1, 7) is 25, so the roots are whole.
    x, weight, bias = np.array([1.0, 7.0]), np.array([2.0, 4.0]), np.array([10.0, 20.0])
    close(norms.layer_norm(x + 1e12, weight, bias, 7), [8.5, 23])
    close(norms.layer_norm(x, None, bias, 7), [9.25, 20.75])
    close(norms.rms_norm(x, weight, 11), [2 / 6, 28 / 6])


def test_group_norm_groups_neighbours_and_weighs_channels():
    x = np.array([0.0, 2.0, 30.0, 10.0]).reshape(1, 4, 1, 1)
    out = norms.group_norm(x, np.array([1.0, 2.0, 3.0, 4.0]), np.full(4, 0.5), 2, 0)
    close(out, np.reshape([-0.5, 2.5, 3.5, -3.5], x.shape))


def test_batch_norm_standardises_by_the_biased_variance_and_stores_the_unbiased():
    x, zero, one = np.array([[1.0], [5]]), np.zeros(1), np.ones(1)
    out, mean, variance = norms.batch_norm(x, None, None, zero, one, True, 0.25, 0)
    assert (out.ravel().tolist(), mean, variance) == ([-1, 1], 0.75, 2.75)
    out, mean, variance = norms.batch_norm(x, 2 * one, one, one, 4 * one, False, 0.25, 0)
    assert (out.ravel().tolist(), mean, variance) == ([1, 5], 1, 4)
