"""The ops of `opcheck.reference.selective_scan`."""

import numpy as np
from numpy.testing import assert_allclose

from opcheck.reference.selective_scan import selective_scan
from tests.ops.values import ragged


def test_selective_scan_decays_its_state():
    x, delta, b, c = (ragged(np.c_[each], [2, 0]) for each in ([1, 2], [1, 2], [3, 1], [1, 10]))
    out, last = selective_scan(x, delta, b, c, np.log([[0.5]]), np.array([[[2.0]], [[7.0]]]))
    assert_allclose(out.values.ravel(), [4, 50])
    assert_allclose(last.ravel(), [5, 7])
