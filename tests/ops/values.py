"""Small tensors and comparisons for the tests of the references."""

import math
from itertools import accumulate

import numpy as np
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from opcheck import Ragged
from opcheck.tensors.ragged import offsets_from

INF, NAN = math.inf, math.nan

X = np.array([[1.0, -2.0, 4.0], [3.0, 0.0, -1.0]])


def close(got, want):
    assert_allclose(got, np.array(want, float), rtol=1e-13, strict=True)


def ragged(values, lengths, dtype=float):
    return Ragged(np.array(values, dtype=dtype), [offsets_from(lengths)])


def column(*values):
    return np.array(values, dtype=float).reshape(1, 1, -1, 1)


numbers = st.integers(-9, 9).map(float)

batches = st.lists(st.lists(numbers, max_size=4), max_size=4)


def packed(sequences):
    """Each number becomes a row of width 1."""
    values = np.array([v for each in sequences for v in each], dtype=float).reshape(-1, 1)
    return Ragged(values, [np.array([*accumulate(map(len, sequences), initial=0)])])


def lists(tensor):
    return [rows.ravel().tolist() for rows in tensor.sequences()]


def counts(items):
    return np.array(list(items), dtype=np.int64)
