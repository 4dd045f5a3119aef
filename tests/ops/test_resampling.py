"""The ops of `opcheck.reference.resampling`."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from opcheck.reference import resampling
from tests.ops.outside import agrees, normal, onnx_reference

ROW = np.array([[[0.0, 4, 8]]])


def test_nearest_rounds_down_and_follows_a_scale():
    assert_array_equal(resampling.upsample_nearest(ROW, [5]), [[[0, 0, 4, 4, 8]]])
    assert_array_equal(resampling.upsample_nearest(ROW, [5], scales_w=1.4), [[[0, 0, 4, 8, 8]]])


def test_only_an_element_that_rounding_decides_is_left_open():
    x = ROW[..., :2]
    want = resampling.upsample_nearest(x, [82])
    right = resampling.are_nearest(want + 1, want, x, [82])
    assert np.flatnonzero(right).tolist() == [41]
    assert np.flatnonzero(np.isnan(resampling.nearest_gradient_scale(x, [82]))).tolist() == [41]
    assert resampling.are_nearest(want[..., :6], want[..., :6], x, [6]) is NotImplemented


def test_linear_upsampling_with_and_without_aligned_corners():
    assert_allclose(resampling.upsample_linear(ROW, [5], True), [[[0, 2, 4, 6, 8]]])
    assert_allclose(resampling.upsample_linear(ROW, [6], False), [[[0, 1, 3, 5, 7, 8]]])


@pytest.mark.parametrize("align_corners", [False, True])
@pytest.mark.parametrize("padding_mode", ["zeros", "border", "reflection"])
@pytest.mark.parametrize("mode", ["nearest", "bilinear"])
def test_grid_sampling_agrees_with_onnx(mode, padding_mode, align_corners):
    x, grid = normal((1, 2, 3, 4), (1, 2, 5, 2))
    options = {"padding_mode": padding_mode, "align_corners": int(align_corners)}
    want = onnx_reference("GridSample", x, grid, mode=mode.removeprefix("bi"), **options)
    agrees(resampling.grid_sampler_2d(x, grid, mode, padding_mode, align_corners), want, 1e-5)


def test_the_cubic_filter_half_way_between_two_elements():
    x = np.eye(4).reshape(1, 4, 1, 4)
    out = resampling.grid_sampler_2d(x, np.zeros((1, 1, 1, 2)), "bicubic", "border", True)
    assert_allclose(out.ravel() * 32, [-3, 19, 19, -3])


def test_a_point_near_a_tie_is_left_open_but_a_tie_is_not():
    x, grid = np.ones((1, 1, 1, 4)), np.array([[[[0, 0], [1e-8, 0], [1e-3, 0]]]])
    scale = resampling.sampled_gradient_scale(x, grid, "nearest", False)
    assert_array_equal(scale.ravel(), [1, np.nan, 1])
    assert resampling.sampled_gradient_scale(x, grid, "bilinear", False).sum() == 3
