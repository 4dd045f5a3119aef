"""Known faults in `matmul`."""

from collections.abc import Collection

from opcheck.backends.paddle.faults import NULL_TENSOR, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "matmul",
    reason="the backward pass of matmul raises for two batches of different ranks",
    statuses=["error"],
    message="Input dimension size should be equal to",
)
def batches_of_two_ranks(a: Array, b: Array) -> bool:
    """
    a, b = paddle.ones([2, 1, 1, 1]), paddle.ones([2, 1, 1])
    a.stop_gradient = b.stop_gradient = False
    (a @ b).sum().backward()  # ValueError
    """
    return a.ndim != b.ndim and min(a.ndim, b.ndim) > 2


@known_fault(
    "matmul",
    reason="the backward pass of an empty matmul raises unless both inputs need a gradient",
    statuses=["error"],
    message=NULL_TENSOR,
)
def empty_product(a: Array, b: Array, wrt: Collection[str]) -> bool:
    """
    b = paddle.to_tensor([[1.0]], stop_gradient=False)
    (paddle.ones([0, 1]) @ b).sum().backward()  # ValueError
    """
    return not (a.size and b.size) and len(wrt) == 1
