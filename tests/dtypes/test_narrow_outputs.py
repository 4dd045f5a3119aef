"""An output of 8 or 4 bits is the correctly rounded one."""

import numpy as np
import pytest

from opcheck.tensors.dtypes import NARROW_FLOATS, nearest, numpy_dtype, range_of

SCALED = """
dims: {N: 64, D: 64}
inputs:
  x: {shape: [N, D], uniform: [-%s, %s]}
  scale: {shape: [D], uniform: [0.5, 2], dtype: float32}
outputs: {out: {shape: [N, D], dtype: %s}}
"""
SIZES = {"float8_e4m3fn": 400, "float8_e5m2": 400, "float4_e2m1fn": 5, "int8": 100, "int4": 6}


def quantiser(op, dtype, rounds_itself=False):
    low, high = range_of(dtype)
    clipped = f"np.clip(x / scale, {low}, {high})"
    if rounds_itself:
        clipped = f"{'np.rint' * ('int' in dtype)}({clipped}).astype('{dtype}')"
    size = SIZES[dtype]
    op.define(SCALED % (size, size, dtype), f"def op(x, scale): return {clipped}")
    whole = "np.rint" * ("int" in dtype)
    return f"def op(x, scale): return {whole}(np.clip(%s, {low}, {high})).astype('{dtype}')"


@pytest.mark.parametrize("dtype", NARROW_FLOATS)
def test_the_table_agrees_with_ml_dtypes(dtype):
    import ml_dtypes

    info, precision = ml_dtypes.finfo(numpy_dtype(dtype)), NARROW_FLOATS[dtype]
    assert (precision.bits, precision.min_exponent) == (info.nmant + 1, info.minexp)
    assert range_of(dtype) == (float(info.min), float(info.max))


def test_nearest_rounds_ties_to_even_and_saturates():
    assert nearest(np.array([17.0, 19, 1e9]), "float8_e4m3fn").tolist() == [16, 20, 448]
    assert nearest(np.array([0.5, 1.5, -9]), "int4").tolist() == [0, 2, -8]


@pytest.mark.parametrize("rounds_itself", [False, True])
@pytest.mark.parametrize("dtype", SIZES)
def test_another_formula_passes_and_a_second_rounding_fails(op, dtype, rounds_itself):
    kernel = quantiser(op, dtype, rounds_itself)
    assert op.wrong(kernel % "x.astype(f32) * (1 / scale)", "bfloat16") == {}
    twice = op.wrong(kernel % "(x.astype(f32) / scale).astype(bf16).astype(f32)", "bfloat16")
    assert list(twice) == ["output"]


def test_a_declared_precision_allows_a_second_rounding(op):
    kernel = quantiser(op, "float8_e4m3fn") % "(x / scale).astype(bf16).astype(f32)"
    assert op.wrong(kernel, options="compute='bfloat16'") == {}


def test_truncation_fails_and_the_message_has_the_value_before_rounding(op):
    quantiser(op, "int8")
    wrong = op.wrong("def op(x, scale): return np.clip(x / scale, -128, 127).astype(np.int8)")
    assert "before rounding to int8" in wrong["output"]


def test_an_overflow_to_nan_fails_where_the_reference_saturates(op):
    quantiser(op, "float8_e4m3fn")
    assert "got nan" in op.wrong("def op(x, scale): return (x / scale).astype(fp8)")["output"]


@pytest.mark.parametrize("kernel", ["(x / scale)", "np.clip(x / scale, -448, 448)"])
def test_an_overflow_is_open_where_the_reference_does_not_clip(op, kernel):
    op.define(SCALED % (400, 400, "float8_e4m3fn"), "def op(x, scale): return x / scale")
    assert op.wrong(f"def op(x, scale): return {kernel}.astype(fp8)") == {}


def test_a_tie_that_is_only_converted_goes_to_even(op):
    op.define(
        "inputs: {x: {shape: [N]}}\noutputs: {out: {like: x, dtype: float8_e4m3fn}}",
        "def op(x): return x",
        "inputs: {x: {data: [17, 19, 1.3]}}",
    )
    assert op.wrong("def op(x): return x.astype(fp8)") == {}
    assert "got 18   want 16" in op.wrong("def op(x): return (x * 1.00001).astype(fp8)")["output"]


def test_a_computed_tie_may_go_either_way_unless_the_case_is_exact(op):
    away = quantiser(op, "int8") % "x / scale * f32(1.0000002)"
    case = "dims: {N: 1, D: 2}, inputs: {x: {data: [[1.25, 3]]}, scale: {data: [0.5, 0.5]}}"
    op.case(case)
    assert op.wrong(away) == {}
    op.case(case + ", tolerance: {exact: true}")
    assert "got 3   want 2" in op.wrong(away)["output"]


@pytest.mark.parametrize("rounding", ["", ".astype(ml_dtypes.float8_e5m2)"])
def test_a_long_sum_that_cancels_passes(op, rounding):
    op.define(
        """
        dims: {M: 96, K: 512}
        inputs: {a: {shape: [M, K]}, b: {shape: [K, M]}}
        outputs: {out: {shape: [M, M], dtype: float8_e5m2}}
        """,
        f"def op(a, b): return (a @ b){rounding}",
    )
    kernel = "def op(a, b): return sum(map(np.outer, a.T, b)).astype(ml_dtypes.float8_e5m2)"
    for seed in range(3):
        assert op.wrong(kernel, checks=["output"], seed=seed) == {}


def test_a_mask_in_8_bits_stays_exact(op):
    op.define(
        "inputs: {x: {shape: [N]}, y: {shape: [N]}}\noutputs: {out: {like: x, dtype: uint8}}",
        "def op(x, y): return (x > y).astype(np.uint8)",
        "inputs: {x: {data: [1, 2]}, y: {data: [1, 0]}}",
    )
    assert "output" in op.wrong("def op(x, y): return (x >= y).astype(np.uint8)")


def test_scales_that_are_powers_of_two_are_judged_each_by_itself(op):
    op.define(
        "inputs: {x: {shape: [N]}}\noutputs: {out: {like: x, dtype: float8_e8m0fnu}}",
        "def op(x): return 2 ** np.floor(np.log2(np.abs(x)))",
        "inputs: {x: {data: [3.0e-20, 1.3, 7.0e+20]}}",
    )
    kernel = "def op(x): return (2 ** np.floor(np.log2(abs(x))) * %s).astype('float8_e8m0fnu')"
    assert op.wrong(kernel % "1") == {}
    assert "out[0]" in op.wrong(kernel % "np.array([2, 1, 1])")["output"]


def test_a_narrow_dtype_can_be_under_test(op):
    op.define(
        """
        inputs: {x: {shape: [40]}}
        outputs: {half: {like: x}, total: {shape: [], dtype: float32}}
        dtypes: [float8_e4m3fn, float32]
        """,
        "def op(x): return x / 3, x.sum() / 3",
    )
    kernel = "def op(x): return (y := x.astype(f32) / 3).astype(x.dtype), y%s.sum()"
    named = {"options": "dtypes=['float8_e4m3fn']"}
    assert op.wrong(kernel % "", "float8_e4m3fn", **named) == {}
    coarse = kernel % ".astype(bf16).astype(f32)"
    assert "total" in op.wrong(coarse, "float8_e4m3fn", **named)["output"]
    assert "no kernel in float8_e4m3fn" in op.wrong(kernel % "", "float8_e4m3fn")["output"]


def test_a_known_answer_is_the_rounded_one(op):
    case = "inputs: {x: {data: [1.3, 900]}}, expect: {outputs: {out: {data: [%s, 127]}}}"
    spec = "inputs: {x: {shape: [N]}}\noutputs: {out: {like: x, dtype: int8}}"
    kernel = "def op(x): return np.rint(2 * x).clip(None, 127).astype(np.int8)"
    op.define(spec, "def op(x): return 2 * x", case % 3)
    assert op.run(kernel, "float64")["reference"].status == "pass"
    op.case(case % 2)
    assert op.run(kernel, "float64")["reference"].status == "fail"


@pytest.mark.parametrize(("line", "wrong"), [("[...] = -91", []), ("[1:] = -90", ["bounds"])])
def test_a_buffer_may_hold_the_poison_only_where_it_is_a_right_rounding(op, line, wrong):
    """-91 is the poison of int8. It is one rounding from the first element, or far from it."""
    spec = "inputs: {x: {shape: [2]}}\noutputs: {out: {shape: [2], dtype: int8}}"
    case = f"inputs: {{x: {{data: [{1 if wrong else -90.5}, -90.5]}}}}"
    op.define(spec, "def op(x): return x + 1e-9", case)
    assert list(op.wrong(f"def op(x, buffers): buffers['out']{line}", checks=["bounds"])) == wrong
