"""The references of the model ops, against values worked out another way."""

import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from opcheck import Ragged
from opcheck.reference.attention import attention, varlen_attention
from opcheck.reference.causal_conv1d import causal_conv1d
from opcheck.reference.embedding import embedding, embedding_bag
from opcheck.reference.grouped_matmul import grouped_matmul
from opcheck.reference.images import avg_pool2d, conv2d, max_pool2d
from opcheck.reference.losses import cross_entropy, ctc_loss
from opcheck.reference.rope import rope
from opcheck.reference.selective_scan import selective_scan
from opcheck.tensors.ragged import offsets_from


def ragged(values, lengths, dtype=float):
    return Ragged(np.array(values, dtype=dtype), [offsets_from(lengths)])


def column(*values):
    return np.array(values, dtype=float).reshape(1, 1, -1, 1)


def test_attention_weighs_values_by_the_softmax_of_scaled_scores():
    q = np.ones((1, 1, 1, 4))
    k = np.array([[[[0.0] * 4, [math.log(3) / 2] * 4]]])
    assert_allclose(attention(q, k, column(0, 8), None, False, None), column(6))
    assert_allclose(attention(q, k, column(0, 8), None, False, -0.5), column(2))


def test_attention_starts_its_triangle_at_the_first_key_and_gives_zeros_for_no_key():
    mask = np.array([[-np.inf, 0, 0], [0, math.log(3), 0]])
    out = attention(column(1, 1), column(1, 2, 3), column(4, 8, 100), mask, True, 0.0)
    assert_allclose(out, column(0, 7))


def test_neighbouring_heads_share_a_key_head():
    v = np.array([1.0, 2.0]).reshape(1, 2, 1, 1)
    assert attention(np.ones((1, 4, 1, 1)), v, v, None, False, None).ravel().tolist() == [
        1,
        1,
        2,
        2,
    ]


def test_varlen_attention_ends_its_triangle_at_the_last_key():
    q = ragged(np.ones((6, 1, 1)), [2, 3, 1])
    v = ragged(np.reshape([2, 4, 9, 10, 20], (5, 1, 1)), [3, 2, 0])
    assert_allclose(varlen_attention(q, v, v, True, 0.0).values.ravel(), [3, 5, 0, 10, 15, 0])


@pytest.mark.parametrize(("interleaved", "want"), [(False, [-3, 2, 1, 4]), (True, [-2, 1, 3, 4])])
def test_rope_turns_the_first_pair_by_a_right_angle(interleaved, want):
    cos, sin = np.array([[0.0, 1]]), np.array([[1.0, 0]])
    assert rope(np.array([[1.0, 2, 3, 4]]), cos, sin, interleaved).tolist() == [want]


def test_cross_entropy_smooths_and_leaves_ignored_rows_out_of_the_mean():
    logits, target = np.log([[1.0, 3], [1, 1], [1, 1]]) + 1000, np.array([1, -100, 0])
    rows = [-0.9 * math.log(0.75) - 0.1 * math.log(0.25), 0, math.log(2)]
    for reduction, want in (("none", rows), ("sum", sum(rows)), ("mean", sum(rows) / 2)):
        assert_allclose(cross_entropy(logits, target, -100, 0.2, reduction), want)


@pytest.mark.parametrize("label", [[], [0], [2, 2], [0, 2, 0], [2, 2, 0], [0, 0, 0]])
def test_ctc_loss_adds_up_every_path(label):
    logits = np.random.default_rng(0).normal(size=(4, 3))
    p = np.exp(logits) / np.exp(logits).sum(1, keepdims=True)
    total = sum(
        p[range(4), path].prod()
        for path in itertools.product(range(3), repeat=4)
        if [symbol for symbol, _ in itertools.groupby(path) if symbol != 1] == label
    )
    loss = ctc_loss(ragged(logits, [0, 4]), ragged(label, [0, len(label)], int), blank=1)
    assert_allclose(loss, [0, -math.log(total) if total else math.inf])


def test_embeddings_look_rows_up():
    weight = np.array([[-1.0], [-4.0]])
    assert embedding(weight, np.array([[1, 0]])).tolist() == [[[-4], [-1]]]
    bags = ragged([0, 1, 1, 1], [0, 3, 0, 1, 0], int)
    for mode, first in (("sum", -9), ("mean", -3), ("max", -1)):
        assert embedding_bag(weight, bags, mode).ravel().tolist() == [0, first, 0, -4, 0]


def test_causal_conv1d_looks_back_within_a_sequence():
    x, weight = ragged([[1], [2], [3], [4]], [3, 1]), np.array([[10.0], [1.0]])
    out = causal_conv1d(x, weight, np.array([0.5]), "identity")
    assert out.values.ravel().tolist() == [1.5, 12.5, 23.5, 4.5]
    assert_allclose(causal_conv1d(x, weight, None, "silu").values[0], 0.7310585786)


def test_grouped_matmul_skips_the_matrix_of_an_empty_sequence():
    weight = np.array([[[1.0], [10]], [[7], [7]], [[-1], [2]]])
    out = grouped_matmul(ragged([[1, 2], [3, 4]], [1, 0, 1]), weight)
    assert out.values.tolist() == [[21], [5]]


def test_selective_scan_decays_its_state():
    x, delta, b, c = (ragged(np.c_[each], [2, 0]) for each in ([1, 2], [1, 2], [3, 1], [1, 10]))
    out, last = selective_scan(x, delta, b, c, np.log([[0.5]]), np.array([[[2.0]], [[7.0]]]))
    assert_allclose(out.values.ravel(), [4, 50])
    assert_allclose(last.ravel(), [5, 7])


def test_conv2d_follows_its_formula():
    rng = np.random.default_rng(0)
    x, weight, bias = rng.random((1, 4, 4, 5)), rng.random((6, 2, 2, 3)), rng.random(6)
    want = np.zeros((1, 6, 3, 5)) + bias[:, None, None]
    for m, i, j, c, p, q in np.ndindex(6, 3, 5, 2, 2, 3):
        row, at = 2 * i - 1 + p, j - 2 + 2 * q
        if 0 <= row < 4 and 0 <= at < 5:
            want[0, m, i, j] += weight[m, c, p, q] * x[0, m // 3 * 2 + c, row, at]
    assert_allclose(conv2d(x, weight, bias, [2, 1], [1, 2], [1, 2], 2), want)


def test_pools_treat_padding_and_the_last_window_as_torch_documents():
    x, window = column(-1, -2, -3, -6), ([3, 1], [2, 1], [1, 0])
    assert_array_equal(max_pool2d(x, *window, [1, 1], False), column(-1, -2))
    assert_array_equal(max_pool2d(x, *window, [1, 1], True), column(-1, -2, -6))
    assert_allclose(avg_pool2d(x, *window, True, True), column(-1, -11 / 3, -3))
    assert_allclose(avg_pool2d(x, *window, True, False), column(-1.5, -11 / 3, -6))
    starts_in_padding = max_pool2d(column(1, 2, 3), [2, 1], [2, 1], [1, 0], [1, 1], True)
    assert_array_equal(starts_in_padding, column(1, 3))


ATTENTION = """
def kernel(q, k, v, mask, causal, scale):
    k, v = (np.repeat(each, q.shape[1] // k.shape[1], 1) for each in (k, v))
    scale = q.shape[3] ** -0.5 if scale is None else scale
    scores = q @ k.swapaxes(2, 3) * scale + (0 if mask is None else mask)
    scores = np.where(np.tri(q.shape[2], k.shape[2]) + (not causal), scores, -np.inf)
    weights = np.exp(scores - scores.max(3, keepdims=True, initial=-1e300))
    return weights @ v / np.maximum(weights.sum(3, keepdims=True), 1e-300)
"""
CROSS_ENTROPY = """
def kernel(logits, target, ignore_index, label_smoothing, reduction):
    log_p = logits - np.logaddexp.reduce(logits, 1, keepdims=True)
    kept = target != ignore_index
    goal = np.eye(logits.shape[1])[target * kept] * (1 - label_smoothing)
    rows = -(log_p * (goal + label_smoothing / logits.shape[1])).sum(1) * kept
    return np.asarray({"none": rows, "sum": rows.sum(), "mean": rows.sum() / kept.sum()}[reduction])
"""
EMBEDDING_BAG = """
def kernel(weight, indices, mode):
    zeros = np.zeros(weight.shape[1])
    return np.array(
        [getattr(np, mode)(weight[bag], 0) if len(bag) else zeros for bag in indices.sequences()]
    )
"""


@pytest.mark.parametrize(
    ("case", "source", "right", "wrong"),
    [
        ("attention/causal_scale", ATTENTION, "if scale is None", "if not scale"),
        ("attention/masked_out_row", ATTENTION, "initial=-1e300", "initial=-np.inf"),
        ("attention/far_below_zero", ATTENTION, "scores, -np.inf", "scores, -1e4"),
        ("cross_entropy/ignored_rows", CROSS_ENTROPY, "kept.sum()", "len(kept)"),
        ("embedding_bag/repeated_indices", EMBEDDING_BAG, "[bag]", "[np.unique(bag)]"),
    ],
    ids=["scale 0 as null", "NaN for no key", "finite mask", "mean of all", "repeats dropped"],
)
def test_the_cases_tell_a_typical_mistake_from_the_right_kernel(
    project, case, source, right, wrong
):
    op = case.partition("/")[0]
    lines = ["import numpy as np, opcheck"]
    for name, text in (("right", source), ("wrong", source.replace(right, wrong))):
        lines += [text, f"opcheck.Backend({name!r}).kernel({op!r})(kernel)"]
    project.write("mine.py", "\n".join(lines))
    results = project.check(
        "mine.py", ops=[op], keyword=case, checks=["output"], dtypes=["float64"]
    )
    assert {each.status for each in results if each.backend == "right"} == {"pass"}
    assert "fail" in {each.status for each in results if each.backend == "wrong"}


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{growth: 1}", "fail")])
def test_growth_allows_for_a_row_that_rounds_the_same_way_each_time(project, tolerance, status):
    project.write(
        "cases/bag.yaml",
        f"""
        op: embedding_bag
        cases:
          - name: long
            inputs: {{weight: {{data: [[0.1]]}}, indices: {{lod: {{lengths: [[4000]]}}}}}}
            tolerance: {tolerance}
        """,
    )
    project.write(
        "mine.py",
        """
        import opcheck

        @opcheck.Backend("mine").kernel("embedding_bag")
        def one_by_one(weight, indices):
            return weight[indices.values].cumsum(0)[-1:]
        """,
    )
    (result,) = project.check("mine.py", checks=["output"], dtypes=["float32"])
    assert result.status == status


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{grad_floor: 0}", "fail")])
def test_grad_floor_allows_for_a_backward_pass_in_log_space(project, tolerance, status):
    project.write(
        "cases/ctc.yaml",
        f"""
        op: ctc_loss
        cases:
          - name: blanks
            inputs: {{logits: {{lod: {{lengths: [[100]]}}}}, labels: {{lod: {{lengths: [[0]]}}}}}}
            dims: {{V: 3}}
            tolerance: {tolerance}
        """,
    )
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")

        def log_softmax(logits):
            return logits.values - np.logaddexp.reduce(logits.values, 1, keepdims=True)

        @backend.kernel("ctc_loss")
        def only_blanks(logits, labels):
            return -log_softmax(logits)[:, :1].sum(0)

        @backend.vjp("ctc_loss")
        def backward(cotangents, logits, labels):
            log_p = log_softmax(logits)
            blank, grad = log_p[:, 0], np.exp(log_p)
            alpha, beta = blank.cumsum(), blank[::-1].cumsum()[::-1]
            grad[:, 0] -= np.exp(alpha + beta - alpha[-1] - blank)
            return {"logits": grad * cotangents["out"]}
        """,
    )
    (result,) = project.check("mine.py", checks=["grad"], dtypes=["float32"])
    assert result.status == status


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{floor: 1}", "fail")])
@pytest.mark.parametrize(
    ("op", "inputs"),
    [("silu", "x: {data: [-38]}"), ("swiglu", "gate: {data: [-38]}, up: {data: [9]}")],
)
def test_a_sigmoid_by_tanh_is_right_where_it_saturates(project, op, inputs, tolerance, status):
    case = f"{{name: c, inputs: {{{inputs}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{case}]}}")
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")
        backend.kernel("silu")(silu := lambda x: x * (1 + np.tanh(x / 2)) / 2)
        backend.kernel("swiglu")(lambda gate, up: silu(gate) * up)
        """,
    )
    (result,) = project.check("mine.py", checks=["output"], dtypes=["float64"])
    assert result.status == status


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{grad_floor: 0}", "fail")])
def test_the_gradient_of_logsumexp_may_come_from_its_rounded_output(project, tolerance, status):
    case = f"{{name: c, inputs: {{x: {{data: [[1000.4, 993.3]]}}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: logsumexp, cases: [{case}]}}")
    (result,) = project.check("cpu", checks=["grad"], dtypes=["float32"])
    assert result.status == status


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{floor: 1}", "fail")])
@pytest.mark.parametrize(
    ("op", "inputs"),
    [
        ("log_softmax", "x: {data: [[1000.4], [993.3]]}}, attrs: {axis: 0"),
        ("cross_entropy", "logits: {data: [[1000.4, 993.3]]}, target: {data: [0]}"),
    ],
)
def test_a_loss_may_come_from_a_rounded_logsumexp(project, op, inputs, tolerance, status):
    case = f"{{name: c, inputs: {{{inputs}}}, tolerance: {tolerance}}}"
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{case}]}}")
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend, lse = opcheck.Backend("mine"), np.logaddexp.reduce
        backend.kernel("log_softmax")(lambda x, axis: x - lse(x, axis, keepdims=True))
        backend.kernel("cross_entropy")(lambda logits, target: lse(logits[0]) - logits[0, 0])
        """,
    )
    (result,) = project.check("mine.py", checks=["output"], dtypes=["float32"])
    assert result.status == status


@pytest.mark.parametrize(
    ("op", "check", "text", "too_low"),
    [
        ("gelu", "output", "inputs: {x: {shape: [4096, 1], uniform: [-4, -3]}}", "growth: 1"),
        (
            "attention",
            "grad",
            "dims: {L: 1, S: 40}, inputs: {q: {uniform: [500, 900]}, k: {data: 0}}",
            "grad_floor: max(abs(q)) * max(abs(k))",
        ),
        (
            "attention",
            "grad",
            "dims: {L: 1, S: 100, H: 8, G: 1, E: 24}, inputs: {q: {uniform: [999, 1001]}}",
            "grad_floor: max(abs(q))",
        ),
        (
            "gru",
            "grad",
            "attrs: {candidate_activation: relu}, dims: {D: 1}, grad: [gate_weight], inputs: {"
            "x: {lod: {lengths: [[1]]}, data: [[0, -8988, 0]]}, h0: {data: 9000}, "
            "gate_weight: {data: [[0.001, 1]]}, candidate_weight: {data: 1}}",
            "grad_floor: 0",
        ),
    ],
)
def test_torch_stays_within_the_widened_allowances(project, op, check, text, too_low):
    cases = f"{{name: a, {text}}}, {{name: b, {text}, tolerance: {{{too_low}}}}}"
    project.write("cases/c.yaml", f"{{op: {op}, cases: [{cases}]}}")
    as_written, lower = project.check("cpu", checks=[check], dtypes=["float32"])
    assert as_written.status == "pass"
    assert as_written.ratio < lower.ratio / 1.5
