"""Faults of Paddle's max_pool2d and avg_pool2d."""

import numpy as np

from opcheck.backends.paddle.faults import LAST_DIGITS, SEEN, known_fault
from opcheck.tensors.ragged import Array


def window_past_the_image(
    x: Array, kernel: list[int], stride: list[int], padding: list[int], ceil_mode: bool
) -> bool:
    """
    x = paddle.ones([1, 1, 1, 2])
    functional.max_pool2d(x, 1, [1, 2], ceil_mode=True)  # 1, -3.4e38; right: 1
    """
    return ceil_mode and any(
        (size + 2 * pad - width + step - 1) // step * step >= size + pad
        for size, width, step, pad in zip(x.shape[2:], kernel, stride, padding, strict=True)
    )


for op in ("max_pool2d", "avg_pool2d"):
    known_fault(
        op,
        reason="with ceil_mode, pooling keeps a last window that holds nothing of the image",
        seen=SEEN,
        message="out has (the wrong )?shape",
    )(window_past_the_image)


@known_fault(
    "max_pool2d",
    reason="max_pool2d drops a NaN, unless it comes last in its window",
    seen=SEEN,
    message="want +nan",
)
def nan(x: Array) -> bool:
    """
    functional.max_pool2d(paddle.to_tensor([[[[np.nan, 1]]]]), [1, 2])  # 1; right: NaN
    """
    return bool(np.isnan(x).any())


@known_fault(
    "max_pool2d",
    reason="max_pool2d starts from the lowest float32 rather than from -inf",
    seen=SEEN,
    message=r"got +-3\.40\d*e\+38",
)
def minus_infinity(x: Array) -> bool:
    """
    functional.max_pool2d(paddle.full([1, 1, 1, 1], -np.inf), 1)  # -3.4e38; right: -inf
    """
    return bool((x < np.finfo(np.float32).min).any())


@known_fault(
    "max_pool2d",
    reason="max_pool2d takes padding that fills whole windows, and makes up their maximum",
    seen=SEEN,
    checks=["error"],
)
def windows_of_padding(kernel: list[int], padding: list[int]) -> bool:
    """
    functional.max_pool2d(paddle.ones([1, 1, 1, 1]), 1, padding=[0, 1])  # -3.4e38, 1, -3.4e38
    """
    return any(pad >= width for pad, width in zip(padding, kernel, strict=True))


@known_fault(
    "avg_pool2d",
    reason="the gradient of avg_pool2d is scaled by a float32, even in float64",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float64"],
    message=LAST_DIGITS,
)
def window_of_three(kernel: list[int]) -> bool:
    """
    x = paddle.to_tensor(np.ones([1, 1, 1, 3]), stop_gradient=False)
    paddle.grad(functional.avg_pool2d(x, [1, 3]), x)[0]  # 0.33333334; right: 0.33333333
    """
    return max(kernel) > 2  # smaller windows count a power of two
