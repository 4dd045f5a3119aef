"""Faults of Paddle's sequence ops."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import LAST_DIGITS, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, largest
from opcheck.tensors.ragged import Array, Ragged, Tensor, offsets_of, values_of


@known_fault(
    "row_conv",
    reason="row_conv checks neither the rank and LoD of x nor the channels of the weight",
    seen=SEEN,
    checks=["error"],
    statuses=["fail", "crash"],
)
def any_shapes(x: Tensor, weight: Array) -> bool:
    """
    _legacy_C_ops.row_conv(paddle.ones([1, 1, 2]), paddle.ones([1, 3]))  # no error
    _legacy_C_ops.row_conv(paddle.ones([2, 2]), paddle.ones([1, 2]))  # no error
    """
    values = values_of(x)
    is_laid_out = (values.ndim, len(offsets_of(x))) in ((3, 0), (2, 1))
    return not is_laid_out or values.shape[-1] != weight.shape[-1]


@known_fault("row_conv", reason="relu turns a NaN into 0", seen=SEEN, message=r"got +0 +want +nan")
def nan_under_relu(activation: str) -> bool:
    """
    functional.relu(paddle.to_tensor([np.nan]))  # 0; right: NaN
    """
    return activation == "relu"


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
    "sequence_conv",
    reason="the backward pass of sequence_conv raises for a window wholly before its row",
    seen=SEEN,
    statuses=["error"],
    message="Output_height and padding.* are inconsistent",
)
def window_before_its_row(context_length: int, context_start: int | None) -> bool:
    """
    x, weight = paddle.to_tensor([[1.0], [2]], stop_gradient=False), paddle.ones([1, 1])
    x.get_tensor().set_lod([[0, 2]])
    _C_ops.sequence_conv(x, None, weight, 1, False, -1, 1).sum().backward()  # ValueError
    """
    return context_start is not None and context_start + context_length <= 0


@known_fault(
    "sequence_conv",
    reason="the weight's gradient is wrong where a window starts past the end of its sequence",
    seen=SEEN,
    checks=["grad"],
    message="grad weight",
)
def window_after_its_sequence(x: Ragged[Array], context_start: int | None) -> bool:
    """
    x, weight = paddle.ones([1, 1]), paddle.to_tensor([[1.0]], stop_gradient=False)
    x.get_tensor().set_lod([[0, 1]])
    _C_ops.sequence_conv(x, None, weight, 1, False, 1, 1).sum().backward()
    weight.grad  # 1; right: 0
    """
    return any(0 < length <= (context_start or 0) for length in x.lengths[0])


@known_fault(
    "sequence_conv",
    reason="sequence_conv takes a window of no rows",
    seen=SEEN,
    checks=["error"],
)
def no_window(context_length: int) -> bool:
    """
    x = paddle.ones([2, 1])
    x.get_tensor().set_lod([[0, 2]])
    _C_ops.sequence_conv(x, None, paddle.ones([0, 1]), 0, False, 0, 1)  # no error
    """
    return context_length == 0


@known_fault(
    "sequence_expand",
    reason="sequence_expand divides by zero for an x without rows",
    seen=SEEN,
    statuses=["crash"],
    message="SIGFPE",
)
def no_rows(x: Tensor) -> bool:
    """
    x, y = paddle.ones([0, 1]), paddle.ones([2, 1])
    x.get_tensor().set_lod([[0, 0]])
    y.get_tensor().set_lod([[0, 2]])
    _legacy_C_ops.sequence_expand(x, y, "ref_level", 0)  # SIGFPE; right: no rows
    """
    return not len(values_of(x))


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
