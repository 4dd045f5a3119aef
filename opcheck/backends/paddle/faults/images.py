"""Faults of Paddle's max_pool2d and avg_pool2d."""

from opcheck.backends.fault_effects import Tensors, dropped_nan
from opcheck.backends.paddle.faults import known_fault
from opcheck.faults import Corrected, Effects, Rounded, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


def window_past_the_image(
    x: Array,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    ceil_mode: bool,
    outputs: Tensors,
) -> Effects:
    """
    x = paddle.ones([1, 1, 1, 2])
    functional.max_pool2d(x, 1, [1, 2], ceil_mode=True)  # 1, -3.4e38; right: 1
    """
    rows, columns = (
        -1 if (size + 2 * pad - width + step - 1) // step * step >= size + pad else None
        for size, width, step, pad in zip(x.shape[2:], kernel, stride, padding, strict=True)
    )
    if ceil_mode and (rows or columns):
        yield Corrected("out", outputs["out"][:, :, :rows, :columns])


for op in ("max_pool2d", "avg_pool2d"):
    known_fault(
        op,
        reason="with ceil_mode, pooling keeps a last window that holds nothing of the image",
        kind="convention",
        evidence="Paddle documents only that the size is rounded up, as ONNX did before opset 22.",
    )(window_past_the_image)


@known_fault(
    "max_pool2d",
    reason="max_pool2d drops a NaN, unless it comes last in its window",
    kind="convention",
    evidence="Paddle does not say what a NaN does. The spec follows torch, which keeps it.",
)
def nan(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """
    functional.max_pool2d(paddle.to_tensor([[[[np.nan, 1]]]]), [1, 2])  # 1; right: NaN
    """
    yield from dropped_nan(x, outputs, dtype)


@known_fault("max_pool2d", reason="max_pool2d starts from the lowest float32 rather than from -inf")
def minus_infinity(x: Array) -> Effects:
    """
    functional.max_pool2d(paddle.full([1, 1, 1, 1], -np.inf), 1)  # -3.4e38; right: -inf
    """
    if (x < -FLOATS["float32"].largest).any():
        yield Wrong("out", values=-FLOATS["float32"].largest)


@known_fault(
    "max_pool2d",
    reason="max_pool2d takes padding that fills whole windows, and makes up their maximum",
    checks=["error"],
    kind="convention",
    evidence="Paddle documents no limit on the padding. The spec follows torch, which has one.",
)
def windows_of_padding(kernel: list[int], padding: list[int]) -> bool:
    """
    functional.max_pool2d(paddle.ones([1, 1, 1, 1]), 1, padding=[0, 1])  # -3.4e38, 1, -3.4e38
    """
    return any(pad >= width for pad, width in zip(padding, kernel, strict=True))


@known_fault(
    "avg_pool2d",
    reason="the gradient of avg_pool2d is scaled by a float32, even in float64",
    checks=["grad"],
    dtypes=["float64"],
)
def window_of_three(kernel: list[int]) -> Effects:
    """
    x = paddle.to_tensor(np.ones([1, 1, 1, 3]), stop_gradient=False)
    paddle.grad(functional.avg_pool2d(x, [1, 3]), x)[0]  # 0.33333334; right: 0.33333333
    """
    if max(kernel) > 2:  # smaller windows count a power of two
        yield Rounded("float32")


@known_fault(
    "avg_pool2d",
    reason="avg_pool2d counts a window in float16, so the mean of a very large one is 0",
    dtypes=["float16"],
)
def window_beyond_float16(kernel: list[int]) -> Effects:
    """
    functional.avg_pool2d(paddle.ones([1, 1, 260, 270], "float16"), [260, 270])  # 0; right: 1
    """
    if kernel[0] * kernel[1] > FLOATS["float16"].largest:
        yield from (Wrong(name, values=0) for name in ("out", "grad x"))
        yield Workaround(dtype="float64")
