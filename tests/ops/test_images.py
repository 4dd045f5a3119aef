"""The ops of `opcheck.reference.images`."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from opcheck.reference.images import avg_pool2d, conv2d, max_pool2d
from tests.ops.values import column


def test_conv2d_follows_its_formula():
    rng = np.random.default_rng(0)
    x, weight, bias = rng.random((1, 4, 4, 5)), rng.random((6, 2, 2, 3)), rng.random(6)
    want = np.zeros((1, 6, 3, 5)) + bias[:, None, None]
    for m, i, j, c, p, q in np.ndindex(6, 3, 5, 2, 2, 3):
        row, at = 2 * i - 1 + p, j - 2 + 2 * q
        if 0 <= row < 4 and 0 <= at < 5:
            want[0, m, i, j] += weight[m, c, p, q] * x[0, m // 3 * 2 + c, row, at]
    assert_allclose(conv2d(x, weight, bias, [2, 1], [1, 2], [1, 2], 2), want)


def test_pools_treat_padding_and_the_last_window_as_torch_documents():
    x, window = column(-1, -2, -3, -6), ([3, 1], [2, 1], [1, 0])
    assert_array_equal(max_pool2d(x, *window, [1, 1], False), column(-1, -2))
    assert_array_equal(max_pool2d(x, *window, [1, 1], True), column(-1, -2, -6))
    assert_allclose(avg_pool2d(x, *window, True, True), column(-1, -11 / 3, -3))
    assert_allclose(avg_pool2d(x, *window, True, False), column(-1.5, -11 / 3, -6))
    starts_in_padding = max_pool2d(column(1, 2, 3), [2, 1], [2, 1], [1, 0], [1, 1], True)
    assert_array_equal(starts_in_padding, column(1, 3))
