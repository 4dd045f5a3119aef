"""`purity`, `repeat`, `strides`, `isolation` and `bounds`."""

import pytest

FLAT = "np.lib.stride_tricks.as_strided"


@pytest.mark.parametrize(
    ("forward", "backward", "words"),
    [
        ("x.values[4, 1] = 7", "", "x[4, 1]: sequence 2, step 1 of 4"),
        ("x = Ragged(x.values, [x.offsets[0].copy(), x.offsets[0].fill(0)][:1])", "", "x.offsets"),
        ("", "cotangents['out'] *= 2", "cotangent out"),
        ("", "gain[...] = 0", "the backward pass changed it"),
    ],
)
def test_purity(scaled, forward, backward, words):
    results = scaled.run(forward, backward)
    assert scaled.failed(results) == {"purity"}
    assert words in results["purity"].message


@pytest.mark.parametrize("edges", ["false", "true"])
@pytest.mark.parametrize(
    ("forward", "backward", "words"),
    [
        ("kept = state.setdefault(out.dtype, out); kept[...] = out; out = kept", "", "overwrote"),
        ("", "kept = state.setdefault(dx.dtype, dx); kept[...] = dx; dx = kept", "overwrote"),
        ("out = state.setdefault(out.dtype, out).copy()", "", "wrong on other values"),
        ("state['n'] = n = state.get('n', 0) + 1; out += n * 2e-8", "", "deterministic=False"),
    ],
)
def test_repeat(scaled, forward, backward, words, edges):
    scaled.project.write("cases/scaled.yaml", f"{{op: scaled, edges: {edges}, cases: [name: it]}}")
    results = scaled.run(forward, backward, keyword="scaled/it")
    assert scaled.failed(results) == {"repeat"}
    assert words in results["repeat"].message


@pytest.mark.parametrize("tolerance", ["{exact: true}", "{float32: {atol: 0}}"])
@pytest.mark.parametrize(("factor", "status"), [("1 + 2e-7", "pass"), ("1.01", "fail")])
def test_a_cases_own_tolerance_does_not_bind_other_values(project, tolerance, factor, status):
    case = f"{{name: c, inputs: {{x: {{data: [0, 0]}}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: tanh, cases: [{case}]}}")
    project.write(
        "mine.py",
        f"""
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")
        backend.kernel("tanh")(lambda x: np.tanh(x) * ({factor}))
        """,
    )
    (result,) = project.check("mine.py", checks=["repeat"], dtypes=["float32"])
    assert result.status == status, result.message


def test_a_backend_that_is_not_deterministic_may_round_differently_but_not_drift(scaled):
    drift = "state['n'] = n = state.get('n', 0) + 1; out += (n > 1) * {}"
    assert not scaled.failed(scaled.run(drift.format(3e-8), options="deterministic=False"))
    assert "repeat" in scaled.failed(scaled.run(drift.format(1e-3), options="deterministic=False"))


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("x.values.flags.f_contiguous", "x in a transposed"),
        ("gain.strides[0] > gain.itemsize", "gain in a sliced"),
        ("x.values.strides == (13 * 4, 4)", "x in a padded"),
        ("x.values.strides[0] == 0", "x in a stride-0"),
        ("x.values.flags.c_contiguous and not gain.flags.c_contiguous", "gain in a"),
    ],
)
def test_strides_of_inputs(scaled, condition, words):
    fault = f"if {condition}: out += 1"
    results = scaled.run(fault, options="strided=True")
    assert scaled.failed(results) == {"strides"}
    assert words in results["strides"].message
    assert not scaled.failed(scaled.run(fault)), "only a strided backend gets other layouts"


@pytest.mark.parametrize("condition", ["g.flags.f_contiguous", "g.strides[0] == 0"])
def test_strides_of_cotangents(scaled, condition):
    fault = f"g = cotangents['out']\nif {condition}: dx *= 2"
    results = scaled.run(backward=fault, options="strided=True")
    assert scaled.failed(results) == {"strides"}
    assert "cotangent out" in results["strides"].message


def test_a_series_still_meets_every_layout_of_every_argument(scaled):
    scaled.project.write("cases/scaled.yaml", "{op: scaled, edges: true}")
    scaled.run("if x.values.flags.c_contiguous and gain.strides[0] == 0: out += 1", "", "strided=1")
    results = scaled.project.check("mine.py", checks=["strides"])
    assert "fail" in {result.status for result in results}


@pytest.mark.parametrize(
    ("forward", "backward"),
    [
        ("out[3] += 1e-3 * x.values[2]", ""),
        ("out[2] += 1e-7 * x.values[3]", ""),
        ("", "dx[7] += 1e-3 * cotangents['out'][6]"),
    ],
)
def test_isolation(scaled, forward, backward):
    scaled.case(
        inputs="{x: {lod: {lengths: [[3, 0, 4, 2]]}}}",
        tolerance="{float32: {atol: 0.1, grad_atol: 0.1}}",
    )
    results = scaled.run(forward, backward)
    assert scaled.failed(results) == {"isolation"}
    assert "changed another" in results["isolation"].message


class TestBounds:
    FORWARD = """
        to = buffers['out']; flat = to.reshape(-1)
        {}
        return
    """

    def run(self, scaled, lines):
        return scaled.run(self.FORWARD.format(lines), extra=", buffers")

    def test_a_kernel_that_fills_its_buffer_passes(self, scaled):
        results = self.run(scaled, "to[...] = out")
        assert "bounds" in results
        assert not scaled.failed(results)

    @pytest.mark.parametrize(
        ("lines", "words"),
        [
            ("to[:-1] = out[:-1]", "out[8, 0]: sequence 3, step 1 of 2\nnever written"),
            (f"to[...] = out; {FLAT}(flat, [47])[45:] = 0", "2 element(s) written past its end"),
            (f"to[...] = out; {FLAT}(flat, [46])[45:] += 1", "past its end"),
            (f"to[...] = out; {FLAT}(flat[::-1], [46])[45] = 0", "before its start"),
        ],
    )
    def test_forward(self, scaled, lines, words):
        result = self.run(scaled, lines)["bounds"]
        assert result.status == "fail"
        assert words in result.message

    def test_backward(self, scaled):
        lines = "buffers['x'][...] = dx; buffers['gain'][:{}] = dgain[:{}]; return"
        assert not scaled.failed(scaled.run(backward=lines.format(5, 5), vjp_extra=", buffers"))
        result = scaled.run(backward=lines.format(4, 4), vjp_extra=", buffers")["bounds"]
        assert result.message.startswith("grad gain[4]\nnever written")

    def test_a_nan_of_all_ones_is_a_written_value(self, scaled):
        """That is the NaN that torch computes in bfloat16."""
        scaled.case(inputs="{gain: {data: [1, .nan, 1, 1, 1]}}", grad="false")
        lines = "to[...] = out; to.view('u2')[:, 1] = 0xFFFF"
        results = scaled.run(self.FORWARD.format(lines), extra=", buffers", dtype="bfloat16")
        assert results["output"].status == results["bounds"].status == "pass"
