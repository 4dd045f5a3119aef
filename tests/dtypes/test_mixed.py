"""A dtype for each tensor: who gets such a call, and how its results are judged."""

import pytest

from opcheck.results import RunVerdict

PRODUCT = """
dims: {M: 8, K: 64}
inputs: {a: {shape: [M, K]}, b: {shape: [K, M]}}
outputs: {out: {shape: [M, M], dtype: %s}}
"""
WEIGHTED = """
dims: {N: 200, D: 16}
inputs: {x: {shape: [N, D]}, w: {shape: [D], dtype: [T, float32]}}
outputs: {out: {like: x}}
"""
NORM = """
def op(x, w): return (np.tanh(x.astype(float)) * w).astype(x.dtype)

@backend.vjp("op")
def vjp(cotangents, x, w):
    dy, y = cotangents["out"].astype(float), np.tanh(x.astype(float))
    dw = (dy * y.astype(x.dtype).astype(float)).sum(0) * %s
    return {"x": (dy * w * (1 - y * y)).astype(x.dtype), "w": dw.astype(w.dtype)}
"""


def test_a_float32_output_must_not_pass_through_bfloat16(op):
    op.define(PRODUCT % "float32", "def op(a, b): return a @ b")
    kernel = "def op(a, b): return (a.astype(f32) @ b.astype(f32))"
    assert op.wrong(kernel, "bfloat16") == {}
    coarse = kernel + ".astype(bf16).astype(f32)"
    assert list(op.wrong(coarse, "bfloat16")) == ["output"]
    assert op.wrong(coarse, "bfloat16", options="compute='bfloat16'") == {}


def test_a_float32_output_may_exceed_the_largest_float16(op):
    large = "inputs: {a: {uniform: [100, 200]}, b: {uniform: [100, 200]}}"
    op.define(PRODUCT % "float32", "def op(a, b): return a @ b", large)
    kernel = "def op(a, b): return (a.astype(f32) @ b.astype(f32)).clip(None, 65504)"
    assert op.run(kernel, "float16")["output"].status == "fail"


@pytest.mark.parametrize("dtype", ["bfloat16", "float16", "float64"])
def test_a_float32_gradient_may_sum_terms_of_the_dtype_under_test(op, dtype):
    op.define(WEIGHTED, "def op(x, w): return np.tanh(x) * w", "inputs: {w: {dtype: float32}}")
    assert op.wrong(NORM % 1, dtype, options="mixed=True") == {}
    assert "grad w" in op.wrong(NORM % 1.2, dtype, options="mixed=True")["grad"]


def test_only_a_kernel_that_declares_it_gets_a_mixed_case(op):
    op.define(WEIGHTED, "def op(x, w): return np.tanh(x) * w", "inputs: {w: {dtype: float32}}")
    (result,) = op.results("def op(x, w): raise SystemError", "bfloat16")
    assert (result.status, "mixed=True" in result.message) == ("unsupported", True)
    assert op.wrong(NORM % 1, "float32") == {}


def test_an_output_from_a_list_is_told_to_the_kernel(op):
    op.define(
        PRODUCT % "[T, float32]", "def op(a, b): return a @ b", "outputs: {out: {dtype: float32}}"
    )
    kernel = "def op(a, b%s): return (a.astype(f32) @ b.astype(f32)).astype(%s)"
    told = kernel % (", output_dtypes", "output_dtypes['out']")
    assert op.wrong(told, "float16", options="mixed=True") == {}
    untold = op.wrong(kernel % ("", "f32"), "float16", options="mixed=True")
    assert untold == {"output": "unsupported: the kernel does not take output_dtypes (optional)"}


def test_an_added_attribute_reaches_only_a_kernel_that_names_it(op):
    attrs = "attrs: {to: {choices: [null, float32], default: null, added: true}}"
    op.define(PRODUCT % "to" + attrs, "def op(a, b, to): return a @ b")
    released = "def op(**given): return np.matmul(*given.values())"
    assert op.wrong(released) == {}
    op.case("attrs: {to: float32}")
    assert op.wrong(released) == {"output": "unsupported: the kernel does not take to (optional)"}
    named = "def op(a, b, to): return np.matmul(a, b, dtype=to)"
    assert op.wrong(named, "float16", options="mixed=True") == {}


def test_quantised_operands_count_towards_the_size_of_a_sum(op):
    op.define(
        """
        dims: {K: 8192}
        inputs:
          a: {shape: [K], dtype: [int8, int4]}
          b: {shape: [K], dtype: a}
          scale: {shape: [], uniform: [0.01, 0.02]}
        outputs: {out: {shape: []}}
        """,
        "def op(a, b, scale): return a.astype(float) @ b * scale",
    )
    kernel = "def op(a, b, scale): return np.cumsum(a * scale * b)[-1] * f32(%s)"
    results = [op.run(kernel % 1, checks=["output"], seed=n)["output"] for n in range(12)]
    assert {result.grade for result in results} == {"tight"}
    assert "output" in op.wrong(kernel % 1.002)


def test_floats_integers_and_booleans_can_all_be_under_test(op):
    op.define(
        """
        dims: {N: 50}
        inputs: {x: {shape: [N]}, y: {shape: [N]}}
        outputs: {out: {like: x}}
        dtypes: [float32, int64, int32, uint8, bool, uint16]
        """,
        "def op(x, y): return np.maximum(x, y)",
    )
    for dtype in ("float32", "int32", "uint8", "bool"):
        results = op.run("def op(x, y): return np.where(x > y, x, y)", dtype)
        assert results["output"].status == "pass"
        assert ("grad" in results) == (dtype == "float32")
        assert "output" in op.wrong("def op(x, y): return x.copy()", dtype)
    new = "def op(x, y): return np.where(x > y, x, y)"
    assert op.wrong(new, "uint16") == {"output": "unsupported: no kernel in uint16"}
    assert op.wrong(new, "uint16", options="dtypes=['uint16']") == {}
    floats_only = op.wrong(new, "int64", options="dtypes=['float32']")
    assert floats_only == {"output": "unsupported: no kernel in int64"}


@pytest.mark.parametrize(
    ("dtype", "arrives"),
    [
        ("float8_e4m3fn", "float8_e4m3fn"),
        ("float8_e5m2", "float8_e5m2"),
        ("float8_e8m0fnu", "float8_e8m0fnu"),
        ("float4_e2m1fn", "float32"),
        ("int4", "int8"),
        ("uint4", "uint8"),
        ("uint16", "uint16"),
        ("uint32", "uint32"),
    ],
)
def test_what_a_torch_kernel_gets_and_gives(op, dtype, arrives):
    op.define(
        f"inputs: {{x: {{shape: [4, 5], dtype: {dtype}}}}}\noutputs: {{out: {{like: x}}}}",
        "def op(x): return x",
    )
    check = f"    assert str(x.dtype) == 'torch.{arrives}'\n"
    for kernel in (
        f"def op(x):\n{check}    return x.clone()",
        "def op(x, buffers): buffers['out'].copy_(x)",
    ):
        assert op.wrong(kernel, backend="TorchBackend('mine')") == {}


def test_a_carrier_must_hold_4_bit_values(op):
    op.define(
        "inputs: {x: {shape: [9], dtype: int4}}\noutputs: {out: {like: x}}", "def op(x): return x"
    )
    wrong = op.wrong("def op(x): return x.astype(np.int8) + 16")
    assert "which is no int4" in wrong["output"]


def test_an_invalid_call_reaches_any_kernel(op):
    case = "inputs: {w: {dtype: float32}}, raises: true"
    op.define(WEIGHTED, "def op(x, w): return x * w", case)
    assert op.wrong("def op(x, w): raise TypeError('one dtype')", "float16") == {}


def test_strict_asks_only_for_the_mixed_cases_that_are_written(op):
    op.define(WEIGHTED, "def op(x, w): return np.tanh(x) * w", "inputs: {w: {dtype: float32}}")
    (written,) = op.results(NORM % 1, "float16")
    generated = written.model_copy(update={"case": "edge[w.dtype=float32]"})
    strict = RunVerdict(exit_status=0, strict=True)
    assert (strict.fails(written), strict.fails(generated)) == (True, False)
