"""The ops of two and three operands, against Python's own arithmetic and with typical faults."""

import math
import operator
from itertools import product

import numpy as np
import pytest

import opcheck
from opcheck.reference import binary, comparisons, logic, ternary
from tests.ops.values import INF, NAN

INTEGERS = [-(2**63) + 1, -(2**53) - 1, -7, -2, -1, 1, 2, 7, 2**53 + 1, 2**63 - 1]


def wrapped(number):
    return (number + 2**63) % 2**64 - 2**63


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


@pytest.mark.parametrize(
    ("reference", "exact"),
    [
        (lambda x, y: binary.add(x, y, None, 3), lambda a, b: a + 3 * b),
        (lambda x, y: binary.sub(x, y, None, None, 3), lambda a, b: a - 3 * b),
        (lambda x, y: binary.mul(x, y, None), operator.mul),
        (lambda x, y: binary.div(x, y, None, None, "trunc"), truncated),
        (lambda x, y: binary.floor_divide(x, y, None, None), operator.floordiv),
        (lambda x, y: binary.remainder(x, y, None, None), operator.mod),
        (lambda x, y: binary.fmod(x, y, None), lambda a, b: a - truncated(a, b) * b),
        (lambda x, y: binary.pow(x, abs(y), None, None), lambda a, b: pow(a, abs(b), 2**64)),
        (lambda x, y: logic.bitwise_xor(x, y, None), operator.xor),
        (lambda x, y: logic.bitwise_left_shift(x, y % 70, None, None), lambda a, b: a << b % 70),
        (lambda x, y: logic.bitwise_right_shift(x, y % 70, None, None), lambda a, b: a >> b % 70),
        (lambda x, y: ternary.addcmul(x, x, y, 2), lambda a, b: a + 2 * a * b),
    ],
)
def test_int64_is_exact_and_wraps_around(reference, exact):
    got = reference(np.array(INTEGERS)[:, None], np.array(INTEGERS))
    assert got.ravel().tolist() == [wrapped(exact(a, b)) for a, b in product(INTEGERS, repeat=2)]


def test_negative_powers_of_integers():
    x, y = np.array([2, 1, -1, -1, 0]), np.array([-1, -2, -3, -2, -1])
    assert binary.pow(x, y, None, None).tolist() == [0, 1, -1, 1, 0]


def test_a_scalar_keeps_a_narrow_integer_narrow_but_for_true_division():
    x = np.array([100], np.int8)
    assert binary.add(x, None, 100, 1).tolist() == [-56]
    assert binary.div(x, None, None, 400, None).tolist() == [0.25]
    assert binary.sub(None, x, 0.5, None, 2).tolist() == [-199.5]


def test_atan2_takes_the_height_first():
    got = binary.atan2(np.array([1.0, -0.0]), np.array([0.0, -1.0]))
    assert got.tolist() == [math.pi / 2, -math.pi]


def test_a_comparison_rounds_to_the_common_dtype():
    tenth, large = np.array([float(np.float16(0.1))]), np.array([2**24 + 1])
    assert comparisons.eq(tenth, None, 0.1, {"x": "float16"}).all()
    assert comparisons.lt(tenth, None, 0.1, {"x": "float32"}).all()
    assert comparisons.eq(large, None, 2.0**24, {"x": "int64"}).all()
    assert comparisons.gt(large, None, 2**24, {"x": "int64"}).all()


def test_clamp_ends_at_max_and_passes_nan_on():
    x = np.array([-INF, 0, 5, NAN])
    np.testing.assert_array_equal(ternary.clamp(x, None, None, 1, 3), [1, 1, 3, NAN])
    np.testing.assert_array_equal(ternary.clamp(x, None, None, 3, 1), [1, 1, 1, NAN])


@pytest.mark.parametrize(
    ("x", "y", "right", "wrong"),
    [
        (1, float(np.float32(0.1)), [9, 10], [8, 9.5, 11, NAN]),
        (6, 3, [2], [1, 3]),
        (-7, 2, [-4], [-3]),
        (INF, 2, [INF, NAN], [0]),
    ],
)
def test_a_quotient_may_cross_only_a_jump_that_is_near(x, y, right, wrong):
    x, y = np.array([x], float), np.array([y], float)
    for got in (*right, *wrong):
        message = binary.wrong_quotient(np.array([got], float), x // y, x, y, "float32")
        assert bool(message) == (got in wrong), got


def statuses(kernel, op, case, dtype):
    report = opcheck.check(
        kernel, op, k=f"{op}/{case}", dtypes=[dtype], checks=["output"], raise_exception=False
    )
    return {result.status for result in report.results}


@pytest.mark.parametrize(
    ("op", "case", "dtype", "kernel"),
    [
        ("add", "y_is_a_row", "float32", lambda x, y: (x.T + y).T),
        ("add", "beyond_53_bits", "int64", lambda x, y: (x * 1.0 + y).astype(x.dtype)),
        ("mul", "huge_scalar", "float16", lambda x, y_scalar: x * np.float16(y_scalar)),
        ("floor_divide", "whole_floats", "float32", lambda x, y: np.trunc(x / y)),
        ("remainder", "large_quotients", "float32", lambda x, y: x - np.floor(x / y) * y),
        ("maximum", "nonfinite_pairs", "float32", lambda x, y: np.fmax(x, y)),
        ("ge", "nonfinite_pairs", "float32", lambda x, y: ~(x < y)),
        ("bitwise_left_shift", "counts_out_of_range", "int32", lambda x, y: x << (y & 31)),
        ("where", "nonfinite", "float32", lambda condition, x, y: condition * x + ~condition * y),
    ],
)
def test_a_typical_fault_is_noticed(op, case, dtype, kernel):
    assert statuses(kernel, op, case, dtype) == {"fail"}


def test_the_plainest_kernel_passes_or_is_not_asked():
    assert statuses(lambda x, y: x + y, "add", "", "int8") == {"pass", "unsupported"}
