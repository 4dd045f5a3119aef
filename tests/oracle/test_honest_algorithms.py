"""Correct kernels that are less accurate than the plain formula."""

from functools import partial

import numpy as np
import pytest

from tests.oracle import kernels

B = np.float32(
    [
        [4, 0, -5, 0, 1, 0],
        [0, -4, -4, 1, 1, 0],
        [0, 4, -4, -1, 1, 0],
        [0, -2, -1, 2, 1, 0],
        [0, 2, -1, -2, 1, 0],
        [0, 4, 0, -5, 0, 1],
    ]
)
G = np.float32([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
A = np.float32([[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]])


def winograd(x, weight):
    """F(4x4, 3x3), for images that are a whole number of tiles."""
    tiles = np.lib.stride_tricks.sliding_window_view(x, (6, 6), (2, 3))[:, :, ::4, ::4]
    products = np.einsum("nchwij,kcij->nkhwij", B @ tiles @ B.T, G @ weight @ G.T)
    out = (A @ products @ A.T).transpose(0, 1, 2, 4, 3, 5)
    return out.reshape(len(x), len(weight), x.shape[2] - 2, -1)


@pytest.mark.parametrize("channels", [1, 3, 16, 64, 256])
@pytest.mark.parametrize("values", ["uniform: [-1, 1]", "uniform: [0, 6]", "normal: [0, 30]"])
def test_winograd(judged, channels, values):
    x, weight = f"{{shape: [2, {channels}, 18, 18], {values}}}", f"{{shape: [8, {channels}, 3, 3]}}"
    result = judged("conv2d", f"inputs: {{x: {x}, weight: {weight}}}", "float32", winograd)
    assert result.status == "pass", result.message


def by_logsumexp(x, axis):
    peak = x.max(axis, keepdims=True)
    return np.exp(x - (peak + np.log(np.exp(x - peak).sum(axis, keepdims=True))))


def by_logsumexp_vjp(cotangents, x, axis):
    out = by_logsumexp(x, axis)
    return {"x": out * (cotangents["out"] - (cotangents["out"] * out).sum(axis, keepdims=True))}


@pytest.mark.parametrize("vjp", [None, by_logsumexp_vjp])
@pytest.mark.parametrize("shape", ["[2]", "[1, 7]", "[9, 2]", "[5, 65]"])
@pytest.mark.parametrize("values", ["[-20, 20]", "[-120, 120]", "[980, 1000]", "[-202, -198]"])
def test_softmax_by_logsumexp(judged, values, shape, vjp):
    for seed in range(2):
        body = f"inputs: {{x: {{shape: {shape}, uniform: {values}}}}}"
        result = judged("softmax", body, "float32", by_logsumexp, vjp, seed % 2, seed)
        assert result.status == "pass", result.message


@pytest.mark.parametrize("vjp", [None, partial(kernels.rms_norm_vjp, add=kernels.add_one_by_one)])
@pytest.mark.parametrize("width", [512, 4096, 16384])
@pytest.mark.parametrize("outlier", [100, 1000, 3000])
def test_a_sequential_sum_after_an_outlier(judged, outlier, width, vjp):
    x = f"{{shape: [2, {width}], set: [{{at: [null, 0], value: {outlier}}}]}}"
    kernel = partial(kernels.rms_norm, add=kernels.add_one_by_one)
    result = judged("rms_norm", f"inputs: {{x: {x}, weight: {{}}}}", "float32", kernel, vjp, True)
    assert result.status == "pass", result.message


def tf32(x):
    return (x.view(np.int32) >> 13 << 13).view(np.float32)  # tensor cores drop the bits


def tf32_matmul(a, b):
    return tf32(a) @ tf32(b)


def tf32_matmul_vjp(cotangents, a, b):
    return {"a": tf32_matmul(cotangents["out"], b.T), "b": tf32_matmul(a.T, cotangents["out"])}


@pytest.mark.parametrize("vjp", [None, tf32_matmul_vjp])
@pytest.mark.parametrize("low", [-1, 0.9])
def test_tf32_passes_only_where_it_is_declared(judged, vjp, low):
    values = f"uniform: [{low}, 1]"
    body = f"inputs: {{a: {{shape: [6, 40], {values}}}, b: {{shape: [40, 5], {values}}}}}"
    assert judged("matmul", body, "float32", tf32_matmul, vjp).status == "fail"
    assert judged("matmul", body, "float32", tf32_matmul, vjp, compute="tf32").status == "pass"
    wrong = judged("matmul", body, "float32", lambda a, b: 1.02 * (a @ b), compute="tf32")
    assert wrong.status == "fail"


@pytest.mark.parametrize(("steps", "status"), [(2, "pass"), (3, "fail")])
def test_a_tolerance_in_units_of_the_last_place(judged, steps, status):
    def kernel(x, axis):
        return (x.astype(float).sum(axis).astype(x.dtype).view(np.int32) + steps).view(x.dtype)

    body = "tolerance: {float32: {ulp: 2}}"
    assert judged("reduce_sum", body, "float32", kernel).status == status


def test_a_numpy_reference_shows_the_rounding_of_its_own_steps(files, judged):
    files.spec("inputs: {x: {shape: [50], uniform: [-1e-3, 1e-3]}}\noutputs: {out: {like: x}}")
    files.write(
        "specs/mine.py", "import numpy as np\ndef mine(x): return np.log(1 + np.exp(x)) - np.log(2)"
    )

    def kernel(x, error=0):
        return np.logaddexp(np.float32(0), x) - np.float32(np.log(2) + error)

    assert judged("mine", "", "float32", kernel).status == "pass"
    assert judged("mine", "", "float32", partial(kernel, error=3e-5)).status == "fail"
