import pytest

DTYPES = ["float64", "float32", "float16", "bfloat16"]
TORCH = """
import torch
import opcheck

backend = opcheck.TorchBackend("mine")

class Scale(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, gain):
        ctx.x, ctx.gain = x.clone(), gain
        return x * gain

    @staticmethod
    def backward(ctx, g):
        dx, dgain = g * ctx.gain, (g * ctx.x).sum(0)
        {fault}
        return dx, dgain

@backend.kernel("scaled")
def scaled(x, gain):
    return opcheck.Ragged(Scale.apply(x.values, gain).tanh(){after}, x.offsets)
"""


@pytest.mark.parametrize("only", [False, True], ids=["with float64", "one dtype only"])
@pytest.mark.parametrize("dtype", DTYPES)
def test_one_wrong_element_is_located(scaled, dtype, only):
    options = f"dtypes=[{dtype!r}]" if only else ""
    assert not scaled.failed(scaled.run(dtype=dtype, options=options))
    results = scaled.run(backward="dx[5, 2] += 1", dtype=dtype, options=options)
    assert scaled.failed(results) == {"grad"}
    assert results["grad"].message.startswith("grad x[5, 2]: sequence 2, step 2 of 4")


@pytest.mark.parametrize(("dtype", "factor"), [("float64", "1e-7"), ("float32", "1e-4")])
def test_a_small_relative_error_fails(scaled, dtype, factor):
    assert scaled.run(backward=f"dgain *= 1 + {factor}", dtype=dtype)["grad"].status == "fail"


def test_a_fault_of_one_dtype_is_not_vouched_for_by_float64(scaled):
    fault = "if dx.dtype == np.float32: dx[-1] *= 1.001"
    assert scaled.run(backward=fault)["grad"].status == "fail"


@pytest.mark.parametrize(("dtype", "width"), [("float64", 1000), ("float32", 100), ("float16", 20)])
def test_one_wrong_element_among_very_many_is_named(scaled, dtype, width):
    scaled.case(dims=f"{{T: 1000, C: {width}}}", grad="[x]")
    fault = "dx[617, 11] += 0.5"
    result = scaled.run("", fault, f"dtypes=[{dtype!r}]", dtype=dtype, checks=["grad"])["grad"]
    assert (result.status, result.mismatch.index) == ("fail", [617, 11])


def test_a_written_tolerance_holds_element_by_element(scaled):
    scaled.case(tolerance="{float64: {grad_rtol: 5e-4}}")
    assert scaled.run(backward="dx *= 1.0004", dtype="float64")["grad"].status == "pass"
    assert scaled.run(backward="dx[2, 2] *= 1.0006", dtype="float64")["grad"].status == "fail"


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("return {'x': dx}", "no gradient for gain"),
        ("return dx, dgain", "returned tuple"),
        ("dgain = dgain[None]", "shape [1, 5]"),
        ("dx = dx.astype('f2')", "dtype float16"),
        ("dx[0, 0] = np.nan", "got nan"),
        ("dx = state['dx'] = dx + state.get('dx', 0)", "runs again"),
    ],
)
def test_a_gradient_of_the_wrong_kind_fails(scaled, fault, words, dtype):
    result = scaled.run(backward=fault, dtype=dtype)["grad"]
    assert result.status == "fail"
    assert words in result.message


def test_each_gradient_is_also_asked_for_alone(scaled):
    result = scaled.run(backward="if 'gain' not in wrt: dx /= 2", vjp_extra=", wrt")["grad"]
    assert "only the gradient of x" in result.message


def test_only_the_gradients_asked_for_are_judged(scaled):
    scaled.case(grad="[x]")
    assert scaled.run(backward="return {'x': dx}")["grad"].status == "pass"


def test_without_a_vjp_it_is_unsupported(scaled):
    source = "import opcheck; opcheck.Backend('mine').kernel('scaled')(lambda x, gain: x)"
    assert scaled.run_source(source)["grad"].status == "unsupported"


@pytest.mark.parametrize(
    ("fault", "after", "failed"),
    [
        ("pass", "", set()),
        ("del ctx.x", "", set()),
        ("dgain = None", "", {"grad"}),
        ("pass", ".detach()", {"grad"}),
        ("ctx.x.zero_()", "", {"grad"}),
        ("dx = dx if ctx.needs_input_grad[1] else 2 * dx", "", {"grad"}),
    ],
)
def test_autograd(scaled, fault, after, failed):
    results = scaled.run_source(TORCH.format(fault=fault, after=after))
    assert {check for check, result in results.items() if result.status == "fail"} == failed
    assert "error" not in {result.status for result in results.values()}


class TestKinks:
    @pytest.fixture(autouse=True)
    def relu(self, scaled):
        reference = """
            from opcheck import Ragged
            def scaled(x, gain): return Ragged((x.values + gain).clip(0), x.offsets)
        """
        scaled.project.write("specs/scaled.py", reference)

    @staticmethod
    def run(scaled, slope, dtype):
        backward = f"""
            dx = cotangents['out'] * ({slope})
            dgain = wide(dx).sum(0).astype(gain.dtype)
        """
        return scaled.run("out = (x.values + gain).clip(0)", backward, dtype=dtype)["grad"]

    @pytest.mark.parametrize("dtype", ["float64", "float32"])
    def test_either_side_of_a_kink_is_right(self, scaled, dtype):
        scaled.case(inputs="{x: {integers: [-2, 3]}, gain: {data: 0}}")
        for slope in ("x.values > 0", "x.values >= 0"):
            result = self.run(scaled, slope, dtype)
            assert result.status == "pass"
            assert "at kinks" in result.message
        assert self.run(scaled, "x.values > 1", dtype).status == "fail"

    @pytest.mark.parametrize("dtype", ["float64", "bfloat16"])
    @pytest.mark.parametrize(
        ("slope", "status"),
        [("0", "pass"), ("0.5", "pass"), ("1", "pass"), ("1.5", "fail"), ("-0.5", "fail")],
    )
    def test_at_a_kink_it_lies_between_the_one_sided_slopes(self, scaled, slope, status, dtype):
        scaled.case(inputs="{x: {data: 0}, gain: {data: 0}}")
        assert self.run(scaled, f"np.array({slope}, gain.dtype)", dtype).status == status

    def test_rounding_across_a_kink_is_no_failure(self, scaled):
        near = "{at: [0, 0], value: -0.5005}"
        scaled.case(inputs=f"{{x: {{set: [{near}]}}, gain: {{data: 0.5}}}}")
        assert self.run(scaled, "wide(x.values) + 0.5 > -6e-4", "float16").status == "inconclusive"

    def test_the_gradients_of_a_median_among_ties_add_up(self, scaled):
        reference = """
            import numpy as np
            from opcheck import Ragged
            def scaled(x, gain):
                return Ragged(np.median(x.values, axis=1, keepdims=True) + gain, x.offsets)
        """
        scaled.project.write("specs/scaled.py", reference)
        scaled.case(inputs="{x: {data: 1}}", grad="[x]", grad_outputs="[out]")
        backward = "dx = np.zeros_like(dx); dx[:, 2] = cotangents['out'].sum(1)"
        assert scaled.run("out[...] = 1 + gain", backward, dtype="float64")["grad"].status == "pass"
        backward += "; dx[:, 3] = dx[:, 2]"
        assert scaled.run("out[...] = 1 + gain", backward, dtype="float64")["grad"].status == "fail"


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_the_rounding_of_a_gradient_that_cancels_is_no_failure(scaled, dtype):
    reference = """
        from opcheck import Ragged
        def scaled(x, gain): return Ragged(x.values / (x.values**2 + 1e-6) ** 0.5, x.offsets)
    """
    scaled.project.write("specs/scaled.py", reference)
    scaled.case(dims="{C: 1, T: 65}", inputs="{x: {uniform: [0.02, 1]}}", grad="[x]")
    backward = """
        r = (wide(x.values) ** 2 + 1e-6) ** -0.5
        y, g = wide((wide(x.values) * r).astype(gain.dtype)), wide(cotangents['out'])
        dx = ({} * r * (g - y * y * g)).astype(gain.dtype)
    """
    assert scaled.run("", backward.format(1), dtype=dtype)["grad"].status == "inconclusive"
    assert scaled.run("", backward.format(1.1), dtype="float32")["grad"].status == "fail"
