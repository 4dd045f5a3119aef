"""Errors that are small, but all lean one way."""

import numpy as np
import pytest

from tests.oracle.kernels import rms_norm, rms_norm_vjp, softmax, wide

ROWS = "inputs: {x: {shape: [8, 65], uniform: [-3, 3]}}"
NORM = "inputs: {x: {shape: [8, 65]}, weight: {}}"


def truncated(values, dtype):
    dropped = 13 if dtype == np.float16 else 16
    return (values.view(np.int32) >> dropped << dropped).view(np.float32).astype(dtype)


@pytest.mark.parametrize(
    ("dtype", "factor"), [("bfloat16", 1.06), ("bfloat16", 1.025), ("float16", 0.993)]
)
def test_a_wrong_scale_fails(judged, dtype, factor):
    result = judged(
        "softmax", ROWS, dtype, lambda x, axis: (factor * softmax(x, axis)).astype(x.dtype)
    )
    assert result.status == "fail"
    assert float(result.message.split()[5]) == pytest.approx(factor, abs=2e-3)


@pytest.mark.parametrize("has_float64", [True, False])
def test_a_gradient_of_the_wrong_scale_fails(judged, has_float64):
    def vjp(cotangents, x, weight, eps):
        grads = rms_norm_vjp(cotangents, x, weight, eps)
        return grads | {"x": (wide(grads["x"]) * (1.06 if x.itemsize == 2 else 1)).astype(x.dtype)}

    result = judged("rms_norm", NORM, "bfloat16", rms_norm, vjp, has_float64)
    assert result.status == "fail"
    assert result.message.startswith("grad x: on average it is 1.06")


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_truncation_fails(judged, dtype):
    result = judged("softmax", ROWS, dtype, lambda x, axis: truncated(softmax(x, axis), x.dtype))
    assert result.status == "fail"
    assert "truncated" in result.message


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
@pytest.mark.parametrize("length", range(3, 40, 2))
def test_a_rounded_constant_is_no_bias(judged, dtype, length):
    def mean(x, axis):
        return (wide(x).sum(axis) * wide(np.array(1 / length, x.dtype))).astype(x.dtype)

    body = f"inputs: {{x: {{shape: [300, {length}], uniform: [1, {1.06 if length % 3 else 9}]}}}}"
    assert judged("reduce_mean", body, dtype, mean).status == "pass"


def test_zeros_for_nothing_but_subnormals_are_no_pass(judged):
    body = "inputs: {x: {shape: [100000]}}"
    assert judged("softmax", body, "float16", lambda x, axis: 0 * x).status == "inconclusive"
    right = judged("softmax", body, "float16", lambda x, axis: softmax(x, axis).astype(x.dtype))
    assert right.status == "pass"
