"""Kernels with one typical fault each, and the bundled case that must notice it."""

import pytest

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


BACKEND = """
import numpy as np
import opcheck
from opcheck import Ragged

backend = opcheck.Backend("wrong", dtypes=["float32", "int64"])

def like(x, sequences):
    return Ragged(np.concatenate(sequences).astype(x.values.dtype), x.offsets)

@backend.kernel("{op}")
def kernel({parameters}):
    return {body}
"""

# The op, a case that the kernel gets right, one that it gets wrong, and the kernel.
WRONG_ON_SEQUENCES = {
    "one maximum for all sequences": (
        "sequence_softmax",
        "equal_logits",
        "sequences_far_apart",
        "x",
        "like(x, [(e := np.exp(s - x.values.max())) / (e.sum() or 1) for s in x.sequences()])",
    ),
    "a mean that ignores pad_value": (
        "sequence_pool",
        "paddle_mean_empty_middle",
        "empty_sequences[pool=mean]",
        "x, pool, pad_value",
        "np.array([s.sum(0) / max(len(s), 1) for s in x.sequences()])",
    ),
    "dividing before multiplying": (
        "sequence_reshape",
        "paddle_to_column",
        "neither_width_divides_the_other",
        "x, new_dim",
        "Ragged(x.values.reshape(-1, new_dim), [x.offsets[0] * (x.values.shape[1] // new_dim)])",
    ),
    "joining whole tensors": (
        "sequence_concat",
        "first_without_rows",
        "empty_pieces_in_turn",
        "xs",
        "Ragged(np.concatenate([x.values for x in xs]), [sum(x.offsets[0] for x in xs)])",
    ),
    "lengths in 32 bits": (
        "sequence_mask",
        "paddle_shorter",
        "length_beyond_32_bits",
        "length, max_length",
        "(np.arange(max_length) < length.astype('i4')[..., None]).astype('i8')",
    ),
}


@pytest.mark.parametrize("fault", WRONG_ON_SEQUENCES)
def test_a_wrong_kernel_fails_where_it_is_wrong(project, fault):
    op, right, wrong, parameters, body = WRONG_ON_SEQUENCES[fault]
    path = project.write("wrong.py", BACKEND.format(op=op, parameters=parameters, body=body))
    for name, status in ((right, "pass"), (wrong, "fail")):
        results = project.check(str(path), ops=[op], keyword=name, checks=["output"], deep=True)
        assert {result.status for result in results} - {"unsupported"} == {status}
