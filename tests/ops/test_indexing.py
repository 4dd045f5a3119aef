"""The ops of `opcheck.reference.indexing`."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import opcheck
from opcheck.expr.advanced_indexing import indexed, valid_indices
from opcheck.reference import indexing
from tests.ops.values import NAN, X, close

A = np.array
CUBE = np.arange(24.0).reshape(2, 3, 4)


def test_gather_takes_an_index_smaller_than_x():
    close(indexing.gather(X, A([[2, 2]]), -1), [[4, 4]])
    close(indexing.gather(X, A([[1, 0]]), 0), [[3, -2]])


def test_scatter_uses_a_corner_of_src():
    src = A([[7.0, 8, 9], [5, 6, 0]])
    close(indexing.scatter(X, A([[2], [0]]), src, 1, None), [[1, -2, 7], [5, 0, -1]])
    close(indexing.scatter_add(X, A([[2, 2]]), src, 1), [[1, -2, 19], [3, 0, -1]])
    assert_array_equal(indexing.scatter(A([1, 1]), A([0]), None, 0, -2.75), [-2, 1])


@pytest.mark.parametrize(
    ("reduce", "with_self", "without"),
    [
        ("sum", [5, 14, 9, 4], [4, 12, 6, 4]),
        ("prod", [3, 64, 18, 4], [3, 32, 6, 4]),
        ("mean", [5 / 3, 14 / 3, 4.5, 4], [2, 6, 6, 4]),
        ("amax", [3, 8, 6, 4], [3, 8, 6, 4]),
        ("amin", [1, 2, 3, 4], [1, 4, 6, 4]),
    ],
)
def test_scatter_reduce(reduce, with_self, without):
    arguments = A([1.0, 2, 3, 4]), A([0, 1, 0, 1, 2]), A([1.0, 8, 3, 4, 6]), 0, reduce
    close(indexing.scatter_reduce(*arguments, True), with_self)
    close(indexing.scatter_reduce(*arguments, False), without)


def test_a_mean_of_integers_is_rounded_down():
    assert indexing.scatter_reduce(A([0]), A([0]), A([-3]), 0, "mean", True).tolist() == [-2]


def test_slices():
    close(indexing.index_select(X, A(1), 1), [[-2], [0]])
    source = A([[1.0, 2], [3, 4]])
    close(indexing.index_copy(X, A([2, 0]), source, 1), [[2, -2, 1], [4, 0, 3]])
    close(indexing.index_add(X, A([1, 1]), source, 1, 2), [[1, 4, 4], [3, 14, -1]])


def test_indices_that_are_apart_come_first():
    close(indexing.index(CUBE, [A([1]), A([-1])], [0, 2]), [[15, 19, 23]])
    close(indexing.index(CUBE, [A([1]), A([-1])], [1, 2]), [[7], [19]])


def test_index_put_adds_every_repeat():
    close(indexing.index_put(X[0], [A([0, -3, 2])], A(5.0), None, True), [11, -2, 9])


def test_masks():
    mask = A([True, False, True])
    close(indexing.masked_fill(X, mask, None, 9), [[9, -2, 9], [9, 0, 9]])
    close(indexing.masked_scatter(X, mask, CUBE), [[0, -2, 1], [2, 0, 3]])
    close(indexing.masked_select(X, mask), [1, 4, 3, -1])
    assert indexing.nonzero(A([[0, NAN], [-0.0, 2]])).tolist() == [[0, 1], [1, 1]]


class Written:
    def __init__(self, values):
        self.values, self.shape, self.dtype = A(values), np.shape(values), A(values).dtype.name


@pytest.mark.parametrize(
    ("indices", "axes", "shape"),
    [
        ([[[0], [1]], [0, 1, 2]], None, (2, 3, 4)),
        ([[1], [-4]], (0, 2), (1, 3)),
        ([CUBE[0] > 6], (1,), (2, 5)),
        ([[2]], None, None),
        ([[-3]], None, None),
        ([[True, False, True]], None, None),
        ([[0, 1], [0, 1, 2]], None, None),
        ([[0], [0]], (1, 1), None),
        ([[0]], (3,), None),
    ],
)
def test_the_shape_of_an_indexed_tensor(indices, axes, shape):
    arguments = Written(CUBE), list(map(Written, indices)), axes
    assert (indexed(*arguments) if valid_indices(*arguments) else None) == shape


def statuses(kernel, op, case, **options):
    options |= {"dtypes": ["float32"], "checks": ["output", "grad"], "raise_exception": False}
    report = opcheck.check(kernel, op, k=f"{op}/{case}", **options)
    return {result.check: result.status for result in report.results}


@pytest.mark.parametrize(
    ("write", "status"),
    [
        (lambda out, i, v: out.__setitem__(i, v), "pass"),
        (lambda out, i, v: out.__setitem__(i[::-1], v[::-1]), "pass"),
        (np.add.at, "fail"),
        (lambda out, i, v: out.__setitem__(i[:-1], v[:-1]), "fail"),
    ],
    ids=["last wins", "first wins", "adds", "skips one"],
)
def test_any_of_the_writes_to_one_place_may_stay(write, status):
    def kernel(x, indices, values):
        out = x.copy()
        write(out, indices[0], values)
        return out

    assert statuses(kernel, "index_put", "repeated_writes")["output"] == status


@pytest.mark.parametrize(("factor", "status"), [(1, "pass"), (0.5, "fail")])
def test_the_gradient_is_checked_wherever_one_write_decides(factor, status):
    def kernel(x, indices, values):
        out = x.copy()
        out[indices[0]] = values
        return out

    def vjp(indices, cotangents):
        rest = cotangents["out"].copy()
        rest[indices[0]] = 0
        return {"x": rest, "values": factor * cotangents["out"][indices[0]]}

    assert statuses(kernel, "index_put", "repeated_writes", vjp=vjp)["grad"] == status


@pytest.mark.parametrize(("skips_padding", "status"), [(True, "pass"), (False, "fail")])
def test_the_padding_row_of_an_embedding_gets_no_gradient(skips_padding, status):
    def vjp(weight, indices, padding_idx, cotangents):
        grad = np.zeros_like(weight)
        np.add.at(grad, indices, cotangents["out"])
        grad[padding_idx] *= not skips_padding
        return {"weight": grad}

    def kernel(weight, indices, padding_idx):
        return weight[indices]

    assert statuses(kernel, "embedding", "padding[padding_idx=6]", vjp=vjp)["grad"] == status
