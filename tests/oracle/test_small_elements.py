"""A huge result of an elementwise op hides no error in the small ones beside it."""

import numpy as np
import pytest

from opcheck.tensors.dtypes import cast, widen


def sinh(x):
    return cast(np.sinh(widen(x)), x.dtype.name)


@pytest.mark.parametrize(
    ("dtype", "first"),
    [("float64", 700), ("float32", 89), ("float32", 40), ("bfloat16", 10), ("float16", 11.5)],
)
def test_a_wrong_small_element_fails(judged, dtype, first):
    def wrong(x):
        out = sinh(x)
        out[1] = -3
        return out

    body = f"inputs: {{x: {{data: [{first}, 1, 0.5]}}}}"
    assert judged("sinh", body, dtype, sinh).status == "pass"
    result = judged("sinh", body, dtype, wrong)
    assert (result.status, result.mismatch.index, result.mismatch.wrong) == ("fail", [1], 1)


@pytest.mark.parametrize("has_float64", [False, True])
@pytest.mark.parametrize(("dtype", "first"), [("float64", 300), ("float32", 40), ("float16", 11)])
def test_a_wrong_gradient_of_a_small_element_fails(judged, dtype, first, has_float64):
    def graded(factor):
        def vjp(cotangents, x):
            right = widen(cotangents["out"]) * np.cosh(widen(x))
            return {"x": cast(right * [1, factor, 1], x.dtype.name)}

        body = f"inputs: {{x: {{data: [{first}, 1, 0.5]}}}}"
        return judged("sinh", body, dtype, sinh, vjp, has_float64)

    assert graded(1).status == "pass"
    assert (graded(-1).status, graded(-1).mismatch.index) == ("fail", [1])


def test_an_overflow_of_the_huge_element_alone_stays_inconclusive(judged):
    def through_exp(x):
        return (np.exp(x) - np.exp(-x)) / 2

    result = judged("sinh", "inputs: {x: {data: [89, 1]}}", "float32", through_exp)
    assert result.status == "inconclusive"


def test_an_op_that_mixes_its_elements_keeps_the_allowance_of_the_row(judged):
    def from_the_total(x):
        return x.sum() - (np.cumsum(x[::-1])[::-1] - x)

    result = judged("cumsum", "inputs: {x: {data: [1, 2, 1.0e+9]}}", "float32", from_the_total)
    assert result.status == "pass"


def test_a_sum_that_starts_with_zeros_is_not_taken_for_elementwise(judged):
    def vjp(cotangents, x):
        return {"x": np.cumsum(cotangents["out"][::-1])[::-1]}

    body = "inputs: {x: {data: [0, 0, 1.0e+5]}}"
    assert judged("cumsum", body, "float32", lambda x: np.cumsum(x), vjp).status == "pass"
