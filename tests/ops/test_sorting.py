"""The ops of `opcheck.reference.sorting`."""

import numpy as np
import pytest

from opcheck.reference import sorting
from tests.ops.values import INF, NAN

A = np.array


def test_equal_elements_keep_their_order_in_both_directions():
    x = A([2, NAN, 1, INF, 2, NAN])
    assert sorting.sort(x, 0, False, True)[1].tolist() == [2, 0, 4, 3, 1, 5]
    assert sorting.sort(x, 0, True, True)[1].tolist() == [1, 5, 3, 0, 4, 2]


@pytest.mark.parametrize(
    ("indices", "stable", "is_right"),
    [
        ([1, 0, 2], True, True),
        ([1, 2, 0], True, False),
        ([1, 2, 0], False, True),
        ([1, 2, 2], False, False),
        ([0, 1, 2], False, False),
        ([1, 0, -1], False, False),
        ([1, 0, 3], False, False),
    ],
)
def test_only_an_unstable_sort_may_swap_ties(indices, stable, is_right):
    x = A([5.0, 1, 5])
    values, want = sorting.sort(x, 0, False, stable)
    assert sorting.right_order(A(indices), want, x, 0, stable, {"values": values}).all() == is_right


def test_the_last_bin_holds_its_upper_edge():
    assert sorting.histc(A([-1, 0, 1, 1.5, 3, 3.5, NAN]), 3, 0, 3).tolist() == [1, 2, 1]
    assert sorting.histc(A([2.0, 4, 8]), 2, 0, 0).tolist() == [2, 1]
    assert sorting.histc(A([7.0, 7]), 3, 0, 0).tolist() == [0, 2, 0]


@pytest.mark.parametrize(
    ("x", "high", "counts", "is_right"),
    [
        (0.3, 0.6, [1, 0], True),
        (0.3, 0.6, [0, 1], True),
        (0.3, 0.6, [1, 1], False),
        (0.3, 0.6, [0, 0], False),
        (0.299, 0.6, [0, 1], False),
        (1, 2, [0, 1], True),
        (1, 2, [1, 0], False),
    ],
)
def test_only_rounding_moves_an_element_across_an_edge(x, high, counts, is_right):
    found = sorting.right_counts(A(counts, float), A([x], float), 2, 0, high, "float32")
    assert found.all() == is_right
