"""The ops of `opcheck.reference.matmul`."""

import numpy as np

from opcheck.reference import matmul
from tests.ops.values import X, close


def test_matmul_broadcasts_leading_axes():
    b = np.array([[[1.0], [0.0], [2.0]], [[0.0], [1.0], [1.0]]])
    close(matmul.matmul(X, b), [[[9], [1]], [[2], [-1]]])
