"""The ops of `opcheck.reference.distances`."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from opcheck.reference.distances import cdist, pdist


@pytest.mark.parametrize(("p", "want"), [(0, 2), (1, 7), (2, 5), (np.inf, 4)])
def test_each_norm(p, want):
    assert_allclose(cdist(np.array([[4.0, 1, -3]]), np.ones((2, 1, 3)), p), [[[want]]] * 2)


def test_pdist_lists_the_pairs_row_by_row():
    assert_allclose(pdist(np.array([[0.0], [1], [10], [100]]), 2), [1, 10, 100, 9, 99, 90])
