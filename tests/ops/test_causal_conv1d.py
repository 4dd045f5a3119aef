"""The ops of `opcheck.reference.causal_conv1d`."""

import numpy as np
from numpy.testing import assert_allclose

from opcheck.reference.causal_conv1d import causal_conv1d
from tests.ops.values import ragged


def test_causal_conv1d_looks_back_within_a_sequence():
    x, weight = ragged([[1], [2], [3], [4]], [3, 1]), np.array([[10.0], [1.0]])
    out = causal_conv1d(x, weight, np.array([0.5]), "identity")
    assert out.values.ravel().tolist() == [1.5, 12.5, 23.5, 4.5]
    assert_allclose(causal_conv1d(x, weight, None, "silu").values[0], 0.7310585786)
