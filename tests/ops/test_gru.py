"""The ops of `opcheck.reference.gru`."""

import numpy as np
import pytest

from opcheck import Ragged
from opcheck.reference.gru import gru
from tests.ops.values import counts


@pytest.mark.parametrize(("origin_mode", "want"), [(False, 4.25), (True, 2.75)])
def test_one_gru_step(origin_mode, want):
    """From h = 2: u = 0.25, r = 3, and g = 5 + 3 * 2 * 1 = 11 or, with origin_mode, 3."""
    x = Ragged(np.array([[0.25, 1.0, -3.0 if origin_mode else 5.0]]), [counts([0, 0, 1])])
    weights = np.array([[0.0, 1.0]]), np.array([[1.0]])
    h0 = np.array([[9.0], [2.0]])
    out = gru(x, *weights, None, h0, False, origin_mode, "identity", "identity")
    assert out.values.tolist() == [[want]]
