"""The ops of `opcheck.reference.movement`: known answers, and what their cases tell apart."""

import numpy as np
import pytest

import opcheck
from opcheck.reference import movement

X = np.array([[1, 2, 3], [4, 5, 6]])
ROW = np.array([[1, 2, 3, 4]])
KNOWN = [
    ("take_slice", (X, -1, -9, None, 2), [[1, 3], [4, 6]]),
    ("slice_scatter", (X, np.array([[7], [8]]), 1, 1, -1, 1), [[1, 7, 3], [4, 8, 6]]),
    ("select_scatter", (X, np.array([7, 8]), -1, -1), [[1, 2, 7], [4, 5, 8]]),
    ("expand", (X[:, :1], [1, -1, 2]), [[[1, 1], [4, 4]]]),
    ("repeat", (X[0], [2, 2]), [[1, 2, 3, 1, 2, 3]] * 2),
    ("roll", (X, [1], []), [[6, 1, 2], [3, 4, 5]]),
    ("roll", (X, [1, 1], [1, -1]), [[2, 3, 1], [5, 6, 4]]),
    ("squeeze", (ROW[None], [0, 2]), [[1, 2, 3, 4]]),
    ("diagonal", (X, -1, 1, 0), [2, 6]),
    ("as_strided", (X, [2, 2], [1, 2], 1), [[2, 4], [3, 5]]),
    ("constant_pad_nd", (X, [-1, 1, 1, 0], 9.5), [[9, 9, 9], [2, 3, 9], [5, 6, 9]]),
    ("reflection_pad", (ROW, [2, 1]), [[3, 2, 1, 2, 3, 4, 3]]),
    ("reflection_pad", (ROW, [-3, 2]), [[4, 3, 2]]),
    ("replication_pad", (X, [0, 1, 1, -1]), [[1, 2, 3, 3], [1, 2, 3, 3]]),
    ("tril", (X, 1), [[1, 2, 0], [4, 5, 6]]),
    ("triu", (X, 1), [[0, 2, 3], [0, 0, 6]]),
    ("copy_", (X, np.array([-1.9, 0.5, 2.9])), [[-1, 0, 2]] * 2),
    ("arange", (5, -1, -2), [5, 3, 1]),
]


@pytest.mark.parametrize(("op", "arguments", "want"), KNOWN, ids=[each[0] for each in KNOWN])
def test_known_answers(op, arguments, want):
    assert getattr(movement, op)(*arguments).tolist() == want


def by_adding(start, end, step):
    steps = np.full(int(np.ceil((end - start) / step)) - 1, step)
    return np.append(start, steps).cumsum(dtype="float32")


def by_mask(x, diagonal):
    return x * ~np.tri(*x.shape[-2:], diagonal - 1, bool)


WRONG = [
    ("triu", "mask", "float32", by_mask),
    ("clone", "special_values", "float32", lambda x: x + 0),
    ("clone", "beyond_53_bits", "int64", lambda x: x.astype(float).astype(x.dtype)),
    ("permute", "cube", "int64", lambda x, axes: x.transpose(np.argsort(axes))),
    ("repeat", "every_dtype", "int8", lambda x, repeats: x.repeat(2, 1).repeat(2, 2)),
    ("arange", "long", "float32", by_adding),
]


@pytest.mark.parametrize(
    ("op", "case", "dtype", "kernel"), WRONG, ids=[f"{w[0]}/{w[1]}" for w in WRONG]
)
def test_a_typical_fault_is_noticed(op, case, dtype, kernel):
    options = {"dtypes": [dtype], "checks": ["output"], "raise_exception": False}
    (result,) = opcheck.check(kernel, op, k=f"{op}/{case}", **options).results
    assert result.status == "fail"
    assert "has shape" not in result.message
    assert "has dtype" not in result.message


def cat_file(project, tensors, axis):
    case = f"{{name: c, inputs: {{xs: {tensors}}}, attrs: {{axis: {axis}}}}}"
    return project.write("cases/cat.yaml", f"{{op: cat, cases: [{case}]}}")


def test_the_tensors_of_cat_differ_along_its_axis_only(project):
    seen = []

    def kernel(xs, axis):
        seen.append([each.shape for each in xs])
        return np.concatenate(xs, axis)

    options = {"dtypes": ["float32"], "checks": ["output"]}
    path = cat_file(project, "[{shape: [2, 8]}, {shape: [2, 1]}, {}]", -1)
    assert opcheck.check(kernel, "cat", cases=[path], **options).ok
    assert seen[0] == [(2, 8), (2, 1), (2, 4)]
    path = cat_file(project, "[{shape: [2, 8]}, {shape: [2, 1]}]", 0)
    with pytest.raises(opcheck.UsageError, match="make them agree"):
        opcheck.check(kernel, "cat", cases=[path], **options)
