"""Known faults in `sequence_expand`, `sequence_pool` and `sequence_softmax`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_effects import Tensors, between, dropped_nan, per_row
from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, largest
from opcheck.faults import AsIf, Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged
from opcheck.tensors.view import View


@known_fault(
    "sequence_pool",
    reason="the maximum of a sequence drops a NaN, unless it comes first",
    kind="convention",
    evidence="Paddle does not say what a NaN does. The spec follows torch, which keeps it.",
)
def nan_after_the_first_row(x: Ragged[Array], pool: str, outputs: Tensors, dtype: str) -> Effects:
    """
    x = paddle.to_tensor([[1.0], [np.nan]])
    x.get_tensor().set_lod([[0, 2]])
    _C_ops.sequence_pool(x, False, "MAX", 0.0)  # 1; right: NaN
    """
    if pool == "max":
        yield from dropped_nan(x.values, outputs, dtype)


@known_fault(
    "sequence_pool",
    reason="sequence_pool rounds pad_value to float32, even in float64",
    checks=["output"],
    dtypes=["float64"],
)
def pad_value_in_float64(x: Ragged[Array], pad_value: float) -> Effects:
    """
    x = paddle.ones([2, 1], "float64")
    x.get_tensor().set_lod([[0, 0, 2]])
    _C_ops.sequence_pool(x, False, "SUM", 0.1)  # 0.100000001 first; right: 0.1
    """
    if not x.lengths[-1].all() and float(np.float32(pad_value)) != pad_value:
        yield AsIf(pad_value=float(np.float32(pad_value)))


@known_fault(
    "sequence_softmax",
    reason="sequence_softmax does not subtract the maximum, so exp overflows or underflows",
)
def large_logits(x: Ragged[Array], dtype: str) -> Effects:
    """
    x = paddle.to_tensor([100.0, 100])
    x.get_tensor().set_lod([[0, 2]])
    _legacy_C_ops.sequence_softmax(x)  # 0, 0; right: 0.5, 0.5
    """
    peaks = np.array([rows.max(initial=-np.inf) for rows in x.sequences()])
    if largest(x.values) > exp_range(dtype) - np.log1p(len(x.values)):
        yield from (Wrong("out", values=odd) for odd in (np.nan, np.inf))
        yield between("out", 0, 1)
        yield Wrong("grad x")
        yield Workaround(x=x.values - per_row(peaks, x))


@known_fault(
    "sequence_softmax",
    reason="the backward pass of sequence_softmax crashes on a strided view that has an offset",
    statuses=["crash"],
    message="SIGSEGV",
)
def softmax_of_a_view(wrt: Collection[str], views: dict[str, View]) -> bool:
    """
    x = paddle.ones([4, 2])[1:, 0]
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 3]])
    _legacy_C_ops.sequence_softmax(x).backward()  # SIGSEGV
    """
    return "x" in wrt and any(view.offset for view in views.values())
