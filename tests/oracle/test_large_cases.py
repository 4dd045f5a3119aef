"""Every element of a large output or gradient is judged, with or without a float64 kernel."""

import numpy as np
import pytest

import opcheck
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from tests.oracle.kernels import rms_norm, rms_norm_vjp

LARGE = "inputs: {x: {shape: [300, 1024]}, weight: {}}"
SMALLER = "inputs: {x: {shape: [64, 1024]}, weight: {}}"
FAULTS = {
    "row": ("x", np.s_[41], 0),
    "column": ("x", np.s_[:, 777], 0),
    "tile": ("x", np.s_[32:48, 512:528], 0),
    "large row": ("x", np.s_[-1], 1.2),
    "parameter": ("weight", np.s_[1000:1004], 0),
}


def faulty(name, where, factor):
    def vjp(cotangents, x, weight, eps):
        grads = rms_norm_vjp(cotangents, x, weight, eps)
        if x.itemsize == 2:
            grads[name][where] *= factor
        return grads

    return vjp


@pytest.mark.parametrize(("has_float64", "shape"), [(True, LARGE), (False, SMALLER)])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_wrong_part_of_a_gradient_is_found(judged, fault, has_float64, shape):
    name, where, _ = FAULTS[fault]
    result = judged("rms_norm", shape, "bfloat16", rms_norm, faulty(*FAULTS[fault]), has_float64)
    assert (result.status, result.mismatch.tensor) == ("fail", f"grad {name}")
    planted = np.zeros(result.mismatch.shape, bool)
    planted[where] = True
    assert planted[tuple(result.mismatch.index)]
    assert result.mismatch.wrong <= planted.sum()


@pytest.mark.parametrize(("name", "at"), [("x", (299, 5)), ("weight", (1000,))])
def test_one_wrong_float64_element_is_found_in_slices(judged, name, at):
    def vjp(cotangents, x, weight, eps):
        grads = rms_norm_vjp(cotangents, x, weight, eps)
        grads[name][at] += 1e-5
        return grads

    result = judged("rms_norm", LARGE, "float64", rms_norm, vjp)
    assert (result.mismatch.tensor, result.mismatch.index) == (f"grad {name}", list(at))


def test_rows_that_a_mask_drops_are_not_expected(judged):
    mask = "{shape: [300000], data: true, set: [{at: [1000], value: 0}]}"
    body = f"inputs: {{x: {{shape: [300000]}}, mask: {mask}}}, grad: false"
    assert judged("masked_select", body, "float32", lambda x, mask: x[mask]).status == "pass"
    assert judged("masked_select", body, "float32", lambda x, mask: x + 0).status == "fail"


def test_nor_are_they_where_no_spec_gives_the_shape():
    x, mask = np.linspace(1, 2, 300_000, dtype=np.float32), np.arange(300_000) != 1000
    opcheck.compare(lambda x, mask: x[mask], lambda x, mask: x[mask], args=(x, mask))
    with pytest.raises(AssertionError, match=r"want \[299999\]"):
        opcheck.compare(lambda x, mask: x + 0, lambda x, mask: x[mask], args=(x, mask))


def test_a_right_float64_gradient_never_needs_all_rows_at_once(judged, monkeypatch):
    rows, call = [], Reference.__call__
    monkeypatch.setattr(Reference, "__call__", lambda r, i: rows.append(len(i["x"])) or call(r, i))
    assert judged("rms_norm", LARGE, "float64", rms_norm, rms_norm_vjp).status == "pass"
    assert max(rows) < 100


def test_partial_coverage_is_stated(judged):
    whole = judged("rms_norm", LARGE, "bfloat16", rms_norm, rms_norm_vjp, has_float64=True)
    assert (whole.status, whole.grade, whole.coverage) == ("pass", "tight", None)
    part = judged("rms_norm", LARGE, "bfloat16", rms_norm, rms_norm_vjp)
    assert part.status == "pass"
    assert 0 < part.coverage < 0.01


def test_rows_are_differenced_together_where_that_covers_everything(judged):
    body = "inputs: {x: {shape: [64, 48]}, weight: {}}"
    assert judged("rms_norm", body, "bfloat16", rms_norm, rms_norm_vjp).coverage is None
    result = judged("rms_norm", body, "bfloat16", rms_norm, faulty("x", np.s_[:, 7], 0))
    assert "only in channel 7" in result.message


def test_a_wrong_float64_gradient_is_reported(judged):
    def vjp(cotangents, x, weight, eps):
        grads = rms_norm_vjp(cotangents, x, weight, eps)
        grads["x"] *= 2 if x.dtype == np.float64 else 1
        return grads

    result = judged("rms_norm", "inputs: {weight: {}}", "float32", rms_norm, vjp, has_float64=True)
    assert result.status == "pass"
    assert "float64 gradient is wrong" in result.warning


def test_the_cpu_kernel_proposes_the_gradient_of_a_bundled_op(files, project):
    files.write_case("rms_norm", LARGE)
    source = """
        import opcheck
        from tests.oracle.kernels import rms_norm, rms_norm_vjp

        backend = opcheck.Backend("mine", ["bfloat16"])
        backend.kernel("rms_norm")(rms_norm)

        @backend.vjp("rms_norm")
        def vjp(cotangents, x, weight, eps):
            grads = rms_norm_vjp(cotangents, x, weight, eps)
            grads["x"][123, 456] += 0.25
            return grads
    """
    project.write("mine.py", source)
    (result,) = project.check("mine.py", dtypes=["bfloat16"], checks=["grad"])
    assert (result.mismatch.index, result.mismatch.wrong) == ([123, 456], 1)


def test_a_wrong_output_is_described_as_a_whole(judged):
    def kernel(x, weight, eps):
        out = rms_norm(x, weight, eps)
        out[:, 1016:] = 9
        return out

    result = judged("rms_norm", LARGE, "bfloat16", kernel)
    assert (result.mismatch.wrong, result.mismatch.shape) == (2400, [300, 1024])
    assert "the last 8 channels" in result.message


@pytest.mark.parametrize(
    ("formula", "axis"),
    [
        ("x * w", 0),
        ("x.cumsum(0) * w", 1),
        ("x * w / abs(x).max()", None),
        ("x @ w", 0),
        ("(x + w) * np.arange(len(x))[:, None] + x.mean(1, keepdims=True)", None),
    ],
)
def test_only_independent_rows_are_split(files, formula, axis):
    files.spec("inputs: {x: {shape: [520, 520]}, w: {shape: [520]}}\noutputs: {out: {}}")
    files.write("specs/mine.py", f"import numpy as np\ndef mine(x, w): return {formula}")
    split = Oracle(Reference(files.case("mine")), "bfloat16", 0).split
    assert (split and split.inputs["x"]) == axis


def test_a_split_that_only_looked_sound_blames_no_kernel(files, judged):
    files.spec("inputs: {x: {shape: [600, 512]}}\noutputs: {out: {}}")
    files.write("specs/mine.py", "def mine(x): return x / max(1, abs(x).max())")
    body = "inputs: {x: {set: [{at: middle, value: 4}]}}"
    assert judged("mine", body, "float32", lambda x: x / 4).status == "pass"
