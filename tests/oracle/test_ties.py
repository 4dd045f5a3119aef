"""At a tie any subgradient is right, but not any value."""

import numpy as np
import pytest

from tests.oracle.kernels import wide


def reduce_max(x, axis):
    return x.max(axis)


def sharing(shares):
    def vjp(cotangents, x, axis):
        tied = wide(x) == wide(x).max(axis, keepdims=True)
        return {"x": (wide(cotangents["out"])[..., None] * shares(tied)).astype(x.dtype)}

    return vjp


def first(tied):
    return tied & (tied.cumsum(-1) == 1)


RIGHT = {"evenly": lambda tied: tied / tied.sum(-1, keepdims=True), "the first": first}
WRONG = {
    "each gets all": lambda tied: tied,
    "none gets any": lambda tied: tied & (tied.sum(-1, keepdims=True) == 1),
    "one gets the opposite": lambda tied: 2.0 * first(tied) - first(tied[..., ::-1])[..., ::-1],
    "the wrong element": lambda tied: np.where(tied.sum(-1, keepdims=True) > 1, first(~tied), tied),
}
SOME = "inputs: {x: {shape: [4, 9], integers: [-2, 2]}}"
MANY = "inputs: {x: {shape: [70000], data: 1}}"


@pytest.mark.parametrize("dtype", ["float64", "float16", "bfloat16"])
@pytest.mark.parametrize("way", [*RIGHT, *WRONG])
def test_shares_of_a_maximum(judged, way, dtype):
    result = judged("reduce_max", SOME, dtype, reduce_max, sharing((RIGHT | WRONG)[way]))
    assert result.status == ("pass" if way in RIGHT else "fail"), result.message


@pytest.mark.parametrize("way", [*RIGHT, *WRONG])
def test_more_ties_than_float16_can_count(judged, way):
    result = judged("reduce_max", MANY, "float16", reduce_max, sharing((RIGHT | WRONG)[way]))
    assert result.status == ("pass" if way in RIGHT else "fail"), result.message
