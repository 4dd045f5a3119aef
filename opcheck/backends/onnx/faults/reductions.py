"""Known faults in the reductions."""

from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors, dropped_nan
from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array

_LOSES_NAN: dict[str, Any] = {
    "checks": ["output"],
    "evidence": "ONNX does not say what a NaN does, but its own reference keeps it in any place.",
}
_MAXIMUM = "ReduceMax passes over a NaN, depending on where it stands"


@known_fault("reduce_max", reason=_MAXIMUM, **_LOSES_NAN)
@known_fault("amax", reason=_MAXIMUM, **_LOSES_NAN)
def maximum_loses_nan(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """
    run(11, "y = ReduceMax(x)", x=[nan, 1])  # NaN
    run(11, "y = ReduceMax(x)", x=[1, nan])  # 1; right: NaN
    """
    yield from dropped_nan(x, outputs, dtype)


@known_fault(
    "amin", reason="ReduceMin passes over a NaN, depending on where it stands", **_LOSES_NAN
)
def minimum_loses_nan(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """
    run(11, "y = ReduceMin(x)", x=[1, nan])  # 1; right: NaN
    """
    yield from dropped_nan(-x, {"out": -outputs["out"]}, dtype)


@known_fault("argmax", reason="ArgMax passes over a NaN, unless it comes first", **_LOSES_NAN)
def index_of_maximum_skips_nan(x: Array, axis: int | None, keepdims: bool) -> Effects:
    """In a row of 8 or more elements, a NaN can also hide some of the numbers.

    run(13, "i = ArgMax(x) y = Cast<to=1>(i)", x=[1, nan])  # 0; right: 1
    """
    if np.isnan(x).any():
        numbers = np.where(np.isnan(x), -np.inf, x)
        yield Wrong("out", values=np.argmax(numbers, axis, keepdims=keepdims))
        if (length := x.size if axis is None or not x.ndim else x.shape[axis]) >= 8:
            has_nan, middle = np.isnan(x).any(axis, keepdims=keepdims), (length - 1) / 2
            yield Wrong("out", has_nan, values=middle, error=middle)


@known_fault("argmin", reason="ArgMin passes over a NaN, unless it comes first", **_LOSES_NAN)
def index_of_minimum_skips_nan(x: Array, axis: int | None, keepdims: bool) -> Effects:
    """
    run(13, "i = ArgMin(x) y = Cast<to=1>(i)", x=[1, nan])  # 0; right: 1
    """
    yield from index_of_maximum_skips_nan(-x, axis, keepdims)


@known_fault(
    "mean",
    reason="ReduceMean of no elements is 0",
    checks=["output"],
    kind="convention",
    evidence="ONNX leaves the mean of an empty set undefined.",
)
def mean_of_nothing(x: Array) -> Effects:
    """
    run(11, "y = ReduceMean(x)", x=[])  # 0; the spec has NaN
    """
    if not x.size:
        yield Wrong("out", values=0)


@known_fault("sum", reason="ReduceSum of int64 goes through float64", dtypes=["int64"])
def sum_in_float64(x: Array) -> Effects:
    """
    nodes = "i = Cast<to=7>(x) s = ReduceSum(i) d = Mod(s, i) y = Cast<to=11>(d)"
    run(11, nodes, "float64", x=[2**53, 1])  # 0, 0; right: 1, 0
    """
    if (size := np.abs(x.astype(float)).sum()) >= 2**53:
        yield Wrong("out", error=size * x.size * 2.0**-53)


@known_fault("prod", reason="ReduceProd of int64 goes through float64", dtypes=["int64"])
def product_in_float64(x: Array, axis: int | None, keepdims: bool) -> Effects:
    """
    nodes = "i = Cast<to=7>(x) p = ReduceProd(i) d = Mod(p, i) y = Cast<to=11>(d)"
    run(11, nodes, "float64", x=[2**52 + 1, 3])  # 1, 1; right: 0, 0
    """
    size = np.abs(x.astype(float).prod(axis if x.ndim else None, keepdims=keepdims))
    yield Wrong("out", size >= 2**53, error=size * x.size * 2.0**-53)
