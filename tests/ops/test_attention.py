"""The ops of `opcheck.reference.attention`."""

import math

import numpy as np
from numpy.testing import assert_allclose

from opcheck.reference.attention import attention, varlen_attention
from tests.ops.values import column, ragged


def test_attention_weighs_values_by_the_softmax_of_scaled_scores():
    q = np.ones((1, 1, 1, 4))
    k = np.array([[[[0.0] * 4, [math.log(3) / 2] * 4]]])
    assert_allclose(attention(q, k, column(0, 8), None, False, None), column(6))
    assert_allclose(attention(q, k, column(0, 8), None, False, -0.5), column(2))


def test_attention_starts_its_triangle_at_the_first_key_and_gives_zeros_for_no_key():
    mask = np.array([[-np.inf, 0, 0], [0, math.log(3), 0]])
    out = attention(column(1, 1), column(1, 2, 3), column(4, 8, 100), mask, True, 0.0)
    assert_allclose(out, column(0, 7))


def test_neighbouring_heads_share_a_key_head():
    v = np.array([1.0, 2.0]).reshape(1, 2, 1, 1)
    assert attention(np.ones((1, 4, 1, 1)), v, v, None, False, None).ravel().tolist() == [
        1,
        1,
        2,
        2,
    ]


def test_varlen_attention_ends_its_triangle_at_the_last_key():
    q = ragged(np.ones((6, 1, 1)), [2, 3, 1])
    v = ragged(np.reshape([2, 4, 9, 10, 20], (5, 1, 1)), [3, 2, 0])
    assert_allclose(varlen_attention(q, v, v, True, 0.0).values.ravel(), [3, 5, 0, 10, 15, 0])
