"""The references of the dense ops against values worked out by hand, and their cases' strength."""

import math
from decimal import Decimal

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from opcheck.reference import linear_units, matmul, norms, reductions, softmax, topk

INF, NAN = math.inf, math.nan
X = np.array([[1.0, -2.0, 4.0], [3.0, 0.0, -1.0]])


@pytest.fixture(autouse=True)
def _quiet_numpy():
    with np.errstate(all="ignore"):
        yield


def close(got, want):
    assert_allclose(got, np.array(want, float), rtol=1e-13, strict=True)


def test_matmul_broadcasts_leading_axes():
    b = np.array([[[1.0], [0.0], [2.0]], [[0.0], [1.0], [1.0]]])
    close(matmul.matmul(X, b), [[[9], [1]], [[2], [-1]]])


@pytest.mark.parametrize(
    ("reduce", "rows", "columns"),
    [
        (reductions.reduce_sum, [3, 2], [4, -2, 3]),
        (reductions.reduce_mean, [1, 2 / 3], [2, -1, 1.5]),
        (reductions.reduce_max, [4, 3], [3, 0, 4]),
        (reductions.reduce_prod, [-8, 0], [3, 0, -4]),
    ],
)
def test_reductions(reduce, rows, columns):
    close(reduce(X, -1, False), rows)
    close(reduce(X, 0, True), [columns])
    assert np.isnan(reduce(np.array([NAN, 0.0, INF]), 0, False))


def test_cumsum_is_inclusive():
    close(reductions.cumsum(X, -1), [[1, -1, 3], [3, 3, 2]])
    close(reductions.cumsum(X, 0), [[1, -2, 4], [4, -2, 3]])


@pytest.mark.parametrize("shift", [0, 1000, -1000])
def test_softmax_and_its_logarithms_far_from_zero(shift):
    x = np.array([0, -INF, 2, 1]) + shift
    total = 1 + math.e**2 + math.e
    close(softmax.softmax(x, 0), [1 / total, 0, math.e**2 / total, math.e / total])
    close(softmax.log_softmax(x, 0), x - shift - math.log(total))
    close(softmax.logsumexp(x, 0, True), [shift + math.log(total)])


def test_logsumexp_of_rows_that_are_not_finite():
    x = np.array([[-INF, -200], [-INF, -INF], [INF, INF], [INF, -INF], [INF, NAN]])
    close(softmax.logsumexp(x, -1, False), [-200, -INF, INF, INF, NAN])
    close(softmax.logsumexp(np.empty((2, 0)), -1, False), [-INF, -INF])


def test_topk_descends():
    values, indices = topk.topk(X, 2)
    close(values, [[4, 1], [3, 0]])
    assert_array_equal(indices, [[2, 0], [0, 1]])


@pytest.mark.parametrize(
    ("indices", "complaint"),
    [
        ([1, 2], ""),
        ([3, 1], ""),
        ([1, 1], "1 comes twice in row [0]"),
        ([1, 0], "the entry at [0, 1] is 0, where x is 2.0; want 5.0"),
        ([1, -1], "the entry at [0, 1] is -1, outside a row of 4"),
        ([4, 1], "the entry at [0, 0] is 4, outside a row of 4"),
    ],
)
def test_tied_indices_may_come_in_any_order_but_not_twice(indices, complaint):
    x = np.array([[2.0, 5.0, 5.0, 5.0]])
    assert topk.wrong_indices(np.array([indices]), topk.topk(x, 2)[1], x) == complaint


def test_gelu_keeps_its_digits_far_below_zero():
    normal_cdf = [0.8413447460685429, 0.022750131948179207, 7.619853024160526e-24]
    x = np.array([1.0, -2.0, -10.0])
    close(linear_units.gelu(x, False), x * normal_cdf)
    by_tanh = [v / 2 * (1 + math.tanh((v + 0.044715 * v**3) * 0.7978845608028654)) for v in (1, -2)]
    close(linear_units.gelu(x[:2], True), by_tanh)


def test_silu_and_swiglu():
    gate = np.array([2.0, -30.0, -1000.0])
    silu = np.array([float(Decimal(v) / (1 + Decimal(-v).exp())) for v in gate])
    close(linear_units.silu(gate), silu)
    close(linear_units.swiglu(gate, np.array([3.0, -1.0, 2.0])), silu * [3, -1, 2])


def test_norms():
    # The variance of (-3, 3) is 9 and the mean square of (1, 7) is 25, so the roots are whole.
    x, weight, bias = np.array([1.0, 7.0]), np.array([2.0, 4.0]), np.array([10.0, 20.0])
    close(norms.layer_norm(x + 1e12, weight, bias, 7), [8.5, 23])
    close(norms.layer_norm(x, None, bias, 7), [9.25, 20.75])
    close(norms.rms_norm(x, weight, 11), [2 / 6, 28 / 6])


def test_group_norm_groups_neighbours_and_weighs_channels():
    x = np.array([0.0, 2.0, 30.0, 10.0]).reshape(1, 4, 1, 1)
    out = norms.group_norm(x, np.array([1.0, 2.0, 3.0, 4.0]), np.full(4, 0.5), 2, 0)
    close(out, np.reshape([-0.5, 2.5, 3.5, -3.5], x.shape))


# For each op: a kernel with one typical fault, and a case that must notice it.
WRONG = [
    ("matmul", "square", "a, b: a @ b.swapaxes(-1, -2)"),
    ("reduce_sum", "every_axis", "x, axis: x.sum(abs(axis) % x.ndim)"),
    ("reduce_max", "far_below_zero", "x, axis: x.max(axis, initial=-1e4)"),
    ("reduce_max", "maximum_at_the_ends_of_rows", "x: x[:, :128].max(-1)"),
    ("reduce_max", "nan_first[...=[4097]]", "x: np.fmax.reduce(x, -1)"),
    ("reduce_prod", "signs", "x, axis: np.exp(np.log(abs(x)).sum(axis))"),
    ("logsumexp", "masked_beside_zeros", "x, axis: np.log(np.exp(x).sum(axis))"),
    ("cumsum", "small_before_large", "x, axis: x.cumsum(axis) - x"),
    ("topk", "ties[k=2]", "x, k: (-np.sort(-x)[:, :k], x.argmax(-1)[:, None].repeat(k, -1))"),
    ("softmax", "far_apart", "x, axis: (e := np.exp(x - x.max())) / e.sum(axis, keepdims=True)"),
    ("log_softmax", "lone_peak", "x: np.log((e := np.exp(x)) / e.sum(-1, keepdims=True))"),
    ("gelu", "bend", "x, approximate: x / (1 + np.exp(-1.702 * x))"),
    ("silu", "huge", "x: x * np.exp(x) / (1 + np.exp(x))"),
    ("swiglu", "large_up", "gate, up: gate * up / (1 + np.exp(-up))"),
    (
        "rms_norm",
        "variance_near_eps[eps=1e-05]",
        "x, weight, eps: weight * x / (np.sqrt((x * x).mean(-1, keepdims=True)) + eps)",
    ),
    (
        "layer_norm",
        "large_mean[D=33]",
        "x, weight, bias, eps: bias + weight * (x - (mean := x.mean(-1, keepdims=True)))"
        " / np.sqrt(abs((x * x).mean(-1, keepdims=True) - mean * mean) + eps)",
    ),
]


@pytest.mark.parametrize(("op", "case", "kernel"), WRONG, ids=[f"{w[0]}/{w[1]}" for w in WRONG])
def test_a_typical_fault_is_noticed(project, op, case, kernel):
    path = project.write(
        "wrong.py",
        f"""
        import numpy as np
        import opcheck

        backend = opcheck.Backend("wrong")
        backend.kernel("{op}")(lambda {kernel})
        """,
    )
    results = project.check(
        str(path),
        ops=[op],
        keyword=f"{op}/{case}",
        dtypes=["float32"],
        checks=["output"],
        deep=True,
    )
    failures = [result.message for result in results if result.status == "fail"]
    assert failures
    assert not any("has shape" in message or "has dtype" in message for message in failures)


def test_sizes_that_are_left_out_fit_those_that_are_written(project):
    cases = {
        "group_norm": "attrs: {groups: 5}",
        "topk": "attrs: {k: 20}",
        "matmul": "inputs: {b: {shape: [2, 1, 3, 7, 2]}}",
        "layer_norm": "inputs: {bias: {data: [1, 2, 3, 4, 5, 6, 7]}}",
        "swiglu": "inputs: {up: {data: [[[1], [2]]]}}",
    }
    for op, written in cases.items():
        project.write(f"cases/{op}.yaml", f"op: {op}\ncases: [{{name: partial, {written}}}]\n")
    results = project.check("cpu", dtypes=["float32"], checks=["output"])
    assert {result.op: result.status for result in results} == dict.fromkeys(cases, "pass")
