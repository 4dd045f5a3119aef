"""The ops of `opcheck.reference.topk`."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from opcheck.reference import topk
from tests.ops.values import X, close


def test_topk_descends():
    values, indices = topk.topk(X, 2)
    close(values, [[4, 1], [3, 0]])
    assert_array_equal(indices, [[2, 0], [0, 1]])


@pytest.mark.parametrize(
    ("indices", "complaint"),
    [
        ([1, 2], ""),
        ([3, 1], ""),
        ([1, 1], "1 comes twice in row [0]"),
        ([1, 0], "the entry at [0, 1] is 0, where x is 2.0; want 5.0"),
        ([1, -1], "the entry at [0, 1] is -1, outside a row of 4"),
        ([4, 1], "the entry at [0, 0] is 4, outside a row of 4"),
    ],
)
def test_tied_indices_may_come_in_any_order_but_not_twice(indices, complaint):
    x = np.array([[2.0, 5.0, 5.0, 5.0]])
    assert topk.wrong_indices(np.array([indices]), topk.topk(x, 2)[1], x) == complaint


def test_the_smallest_along_the_first_axis():
    values, indices = topk.topk_along_axis(X, 1, 0, largest=False, sorted=True)
    close(values, [[1, -2, -1]])
    assert_array_equal(indices, [[0, 0, 1]])


def test_unsorted_values_must_still_be_the_right_ones():
    want = np.array([4.0, 1])
    assert topk.in_any_order(want[::-1], want, 0, sorted=False) is True
    assert topk.in_any_order(np.array([4.0, 4]), want, 0, sorted=False) is False
