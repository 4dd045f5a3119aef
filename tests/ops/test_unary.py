"""The ops of `opcheck.reference.unary`: known answers, and what their cases tell apart."""

import math

import numpy as np
import pytest
from numpy import abs, exp, float32, log, sqrt, where
from numpy.testing import assert_allclose

import opcheck
from opcheck.reference import unary

LN2, LN3 = math.log(2), math.log(3)
KNOWN = {
    "acos": (0.5, math.pi / 3),
    "asin": (0.5, math.pi / 6),
    "atan": (-1, -math.pi / 4),
    "cos": (math.pi / 3, 0.5),
    "sin": (1e22, -0.8522008497671888),
    "tan": (math.pi / 3, 3**0.5),
    "cosh": (LN2, 1.25),
    "sinh": (LN2, 0.75),
    "tanh": (LN2, 0.6),
    "acosh": (1.25, LN2),
    "asinh": (-0.75, -LN2),
    "atanh": (0.6, LN2),
    "exp": (LN3, 3),
    "expm1": (1e-10, 1.00000000005e-10),
    "log": (math.e, 1),
    "log1p": (1e-10, 0.99999999995e-10),
    "log2": (8, 3),
    "log10": (1000, 3),
    "sqrt": (9, 3),
    "rsqrt": (16, 0.25),
    "reciprocal": (-0.0, -math.inf),
    "erf": (0.5**0.5, 0.6826894921370859),
    "sigmoid": (LN3, 0.75),
}


def test_known_values():
    for op, (x, want) in KNOWN.items():
        assert_allclose(getattr(unary, op)(np.array([x], float)), [want], rtol=1e-14, err_msg=op)
    x = np.array([-LN2, 3])
    assert_allclose(unary.elu(x, 2, 3, 2), [-4.5, 9])
    assert_allclose(unary.softplus(x, 2, 5), [math.log(1.25) / 2, 3])
    assert_allclose(unary.leaky_relu(x, -2), [2 * LN2, 3])


def test_integers_keep_every_bit_and_wrap_around():
    assert unary.rint(np.array([2**53 + 1])).tolist() == [2**53 + 1]
    assert unary.absolute(np.array([-128, -3], np.int8)).tolist() == [-128, 3]
    assert unary.neg(np.array([1, 0], np.uint8)).tolist() == [255, 0]
    assert unary.hardtanh(np.array([-9, 9]), -2.5, 2.5).tolist() == [-2, 2]
    assert_allclose(unary.exp(np.array([12], np.int8)), [math.e**12])


def failed(op, case, kernel, dtype="float32"):
    options = {"dtypes": [dtype], "checks": ["output"], "raise_exception": False}
    report = opcheck.check(kernel, op, k=f"{op}/{case}", **options)
    assert {result.status for result in report.results} <= {"pass", "fail"}
    assert not any("has dtype" in result.message for result in report.results)
    return not report.ok


WRONG = [
    ("expm1", "extremes", lambda x: exp(x) - 1),
    ("log1p", "near_zero", lambda x: log(1 + x)),
    ("exp", "extremes", lambda x: exp(np.clip(x, -87, 88))),
    (
        "asinh",
        "extremes",
        lambda x: np.copysign(np.log1p(abs(x) + x * x / (1 + np.hypot(x, 1))), x),
    ),
    ("tanh", "saturated", lambda x: np.expm1(2 * x) / (exp(2 * x) + 1)),
    ("sigmoid", "extremes", lambda x: exp(x) / (1 + exp(x))),
    ("sin", "extremes", lambda x: np.sin(np.fmod(x, float32(2 * math.pi)))),
    ("sqrt", "extremes", lambda x: x * (1 / sqrt(x))),
    ("sin", "signed_zeros", lambda x: np.sin(x) + 0),
    ("neg", "signed_zeros", lambda x: 0 - x),
    ("abs", "signed_zeros", lambda x: where(x < 0, -x, x)),
    ("ceil", "signed_zeros", lambda x: np.ceil(x) + 0),
    ("round", "extremes", lambda x: np.copysign(np.floor(abs(x) + 0.5), x)),
    ("trunc", "extremes", lambda x: where(np.isinf(x), x, x.astype("int64").astype(x.dtype))),
    ("relu", "extremes", lambda x: np.fmax(x, 0)),
    ("isinf", "extremes", lambda x: ~np.isfinite(x)),
]


@pytest.mark.parametrize(("op", "case", "kernel"), WRONG, ids=[f"{w[0]}/{w[1]}" for w in WRONG])
def test_a_typical_fault_is_noticed(op, case, kernel):
    assert failed(op, case, kernel)


def test_an_int64_that_passes_through_float64_is_noticed():
    assert failed("floor", "int64", lambda x: np.floor(x.astype(float)).astype(x.dtype), "int64")


RIGHT = {
    "exp": lambda x: np.exp2(x * float32(1 / LN2)),
    "log10": lambda x: np.log2(x) * float32(math.log10(2)),
    "sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
    "cosh": lambda x: (exp(x) + exp(-x)) / 2,
    "acos": lambda x: np.arctan2(sqrt((1 - x) * (1 + x)), x),
    "tan": lambda x: np.sin(x) / np.cos(x),
}


@pytest.mark.parametrize("op", RIGHT)
def test_another_algorithm_in_float32_passes(op):
    assert not failed(op, "", RIGHT[op])
