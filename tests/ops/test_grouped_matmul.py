"""The ops of `opcheck.reference.grouped_matmul`."""

import numpy as np

from opcheck.reference.grouped_matmul import grouped_matmul
from tests.ops.values import ragged


def test_grouped_matmul_skips_the_matrix_of_an_empty_sequence():
    weight = np.array([[[1.0], [10]], [[7], [7]], [[-1], [2]]])
    out = grouped_matmul(ragged([[1, 2], [3, 4]], [1, 0, 1]), weight)
    assert out.values.tolist() == [[21], [5]]
