"""Known faults in `sequence_expand`, `sequence_pool` and `sequence_softmax`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import LAST_DIGITS, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, largest
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "sequence_pool",
    reason="the maximum of a sequence drops a NaN, unless it comes first",
    seen=SEEN,
    message="want +nan",
)
def nan_after_the_first_row(x: Ragged[Array], pool: str) -> bool:
    """
    x = paddle.to_tensor([[1.0], [np.nan]])
    x.get_tensor().set_lod([[0, 2]])
    _C_ops.sequence_pool(x, False, "MAX", 0.0)  # 1; right: NaN
    """
    return pool == "max" and bool(np.isnan(x.values).any())


@known_fault(
    "sequence_pool",
    reason="sequence_pool rounds pad_value to float32, even in float64",
    seen=SEEN,
    checks=["output"],
    dtypes=["float64"],
    message=LAST_DIGITS,
)
def pad_value_in_float64(x: Ragged[Array], pad_value: float) -> bool:
    """
    x = paddle.ones([2, 1], "float64")
    x.get_tensor().set_lod([[0, 0, 2]])
    _C_ops.sequence_pool(x, False, "SUM", 0.1)  # 0.100000001 first; right: 0.1
    """
    return not x.lengths[-1].all() and float(np.float32(pad_value)) != pad_value


@known_fault(
    "sequence_softmax",
    reason="sequence_softmax does not subtract the maximum, so exp overflows or underflows",
    seen=SEEN,
    message=WRONG_VALUE,
)
def large_logits(x: Ragged[Array], dtype: str) -> bool:
    """
    x = paddle.to_tensor([100.0, 100])
    x.get_tensor().set_lod([[0, 2]])
    _legacy_C_ops.sequence_softmax(x)  # 0, 0; right: 0.5, 0.5
    """
    return bool(largest(x.values) > exp_range(dtype) - np.log1p(len(x.values)))


def softmax_of_a_view(wrt: Collection[str]) -> bool:
    """
    x = paddle.ones([4, 2])[1:, 0]
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 3]])
    _legacy_C_ops.sequence_softmax(x).backward()  # SIGSEGV
    """
    return "x" in wrt


def expansion_of_a_view(wrt: Collection[str]) -> bool:
    """
    x, y = paddle.ones([3, 2])[1:, :1], paddle.ones([3, 1])
    x.stop_gradient = False
    y.get_tensor().set_lod([[0, 1, 3]])
    _legacy_C_ops.sequence_expand(x, y, "ref_level", 0).backward()  # SIGSEGV; also if y is the view
    """
    return "x" in wrt


for op, applies in (
    ("sequence_softmax", softmax_of_a_view),
    ("sequence_expand", expansion_of_a_view),
):
    known_fault(
        op,
        reason=f"the backward pass of {op} crashes on a strided view that has an offset",
        seen=SEEN,
        checks=["strides"],
        statuses=["crash"],
        message=r"with [xy]\b.* layout\s+.*SIGSEGV",
    )(applies)
