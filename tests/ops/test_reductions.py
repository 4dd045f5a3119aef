"""The ops of `opcheck.reference.reductions`."""

import numpy as np
import pytest

from opcheck.reference import reductions
from tests.ops.values import INF, NAN, X, close


@pytest.mark.parametrize(
    ("reduce", "rows", "columns"),
    [
        (reductions.reduce_sum, [3, 2], [4, -2, 3]),
        (reductions.reduce_mean, [1, 2 / 3], [2, -1, 1.5]),
        (reductions.reduce_max, [4, 3], [3, 0, 4]),
        (reductions.reduce_prod, [-8, 0], [3, 0, -4]),
    ],
)
def test_reductions(reduce, rows, columns):
    close(reduce(X, -1, False), rows)
    close(reduce(X, 0, True), [columns])
    assert np.isnan(reduce(np.array([NAN, 0.0, INF]), 0, False))


def test_cumsum_is_inclusive():
    close(reductions.cumsum(X, -1), [[1, -1, 3], [3, 3, 2]])
    close(reductions.cumsum(X, 0), [[1, -2, 4], [4, -2, 3]])
