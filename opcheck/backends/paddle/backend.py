"""The backend `paddle`: Paddle's own CPU kernels, run eagerly, with gradients by autograd."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.refusals import unsupported_if
from opcheck.interface.backend import Backend
from opcheck.interface.extras import extra
from opcheck.tensors.dtypes import name_of, numpy_dtype
from opcheck.tensors.ragged import Array

with extra("paddle"):
    import paddle


class PaddleBackend(Backend):
    """Kernels that take and give Paddle tensors."""

    has_autograd = True
    takes_numpy = False

    def start(self) -> None:
        paddle.set_device("cpu")  # a GPU build would pick its GPU
        # Paddle's handler allocates, so an abort inside malloc would hang instead of crashing.
        paddle.disable_signal_handler()

    def wrap(self, array: Array) -> Any:
        # Paddle reads and writes bfloat16 as NumPy's uint16.
        is_bfloat16 = name_of(array.dtype) == "bfloat16"
        return paddle.to_tensor(array.view(np.uint16) if is_bfloat16 else array)

    def unwrap(self, tensor: Any) -> Array:
        if not isinstance(tensor, paddle.Tensor):
            raise TypeError(f"is {type(tensor).__name__}, not a Paddle tensor")
        array = np.array(tensor.numpy(), order="C")
        return array.view(numpy_dtype("bfloat16")) if tensor.dtype == paddle.bfloat16 else array

    def view(self, flat: Any, shape: Sequence[int], strides: Sequence[int], offset: int) -> Any:
        return paddle.as_strided(flat, shape, strides, offset * flat.element_size())

    def track(self, tensor: Any) -> Any:
        tensor.stop_gradient = False
        return tensor

    def backward(
        self, outputs: Sequence[Any], cotangents: Sequence[Any], inputs: Sequence[Any], times: int
    ) -> Iterator[Sequence[Any]]:
        pairs = [(y, w) for y, w in zip(outputs, cotangents, strict=True) if not y.stop_gradient]
        for turn in range(times):
            if pairs:
                with unsupported_if(r"The kernel with key .* is not registered"):
                    roots, weights = zip(*pairs, strict=True)
                    paddle.autograd.backward(roots, weights, retain_graph=turn + 1 < times)
            yield [_take_gradient(each) for each in inputs]


def _take_gradient(tensor: Any) -> Any:
    if tensor.grad is None:
        return paddle.zeros_like(tensor)
    gradient = tensor.grad.clone()  # clearing frees the memory under every handle to it
    tensor.clear_gradient(False)
    return gradient


backend = PaddleBackend(
    "paddle", ["float64", "float32"], {"paddlepaddle": paddle.__version__}, strided=True
)
for function, options in kernel:
    backend.kernel(**options)(function)
for function, options in known_fault:
    backend.known_fault(**options)(function)
