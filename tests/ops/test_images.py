"""The ops of `opcheck.reference.images`."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from opcheck.reference import images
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


def test_conv_transpose_adds_a_scaled_filter_for_each_element():
    x, weight = np.array([[[1.0, 10]]]), np.array([[[1.0, 2, 3]]])
    out = images.conv_transpose(x, weight, np.array([0.5]), [2], [0], [1], [1], 1)
    assert_array_equal(out, [[[1.5, 2.5, 13.5, 20.5, 30.5, 0.5]]])


@pytest.mark.parametrize("rank", [1, 2, 3])
def test_conv_transpose_is_the_adjoint_of_conv(rank):
    rng = np.random.default_rng(rank)
    x, weight = rng.random((2, 4, *[7, 6, 8][:rank])), rng.random((6, 2, *[2, 3, 2][:rank]))
    stride, padding, dilation = [3, 2, 1][:rank], [1, 0, 2][:rank], [2, 1, 3][:rank]
    out = images.conv(x, weight, None, stride, padding, dilation, 2)
    y = rng.random(out.shape)
    back = images.conv_transpose(y, weight, None, stride, padding, [0, 1, 0][:rank], dilation, 2)
    assert_allclose((out * y).sum(), (x * back).sum())


def test_col2im_counts_an_element_once_for_each_window():
    x, window = np.arange(6.0).reshape(1, 1, 2, 3), ([2, 2], [1, 1], [0, 0], [1, 1])
    columns = images.im2col(x, *window)
    assert_array_equal(columns, [[[0, 1], [1, 2], [3, 4], [4, 5]]])
    assert_array_equal(images.col2im(columns, [2, 3], *window), x * [1, 2, 1])


def test_adaptive_windows_overlap():
    x = np.array([[[1.0, 5, 3, 7, 2]]])
    assert_allclose(images.adaptive_avg_pool(x, [3]), [[[3, 5, 4.5]]])
    assert_array_equal(images.adaptive_max_pool(x, [3]), [[[[5, 7, 7]]], [[[1, 3, 3]]]])


@pytest.mark.parametrize(
    ("indices", "are_right"),
    [
        ([0, 1, 3], [True, True, True]),
        ([0, 2, 4], [True, True, False]),  # a tie, and an element beside a NaN
        ([-1, 0, 1], [False, False, False]),  # padding, and elements of other windows
        ([5, 5, 5], [False, False, False]),
    ],
)
def test_an_index_names_any_maximum_of_its_own_window(indices, are_right):
    x = np.array([[[-np.inf, 2, 2, np.nan, 2]]])
    found = images.are_max_pool_indices(np.array([[indices]]), x, [2], [2], [1], [1], False)
    assert found.ravel().tolist() == are_right
