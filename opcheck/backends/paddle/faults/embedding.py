"""Known faults in `embedding`."""

from opcheck.backends.fault_effects import Tensors, half_embedding_gradient
from opcheck.backends.paddle.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array


@known_fault(
    "embedding",
    reason="embedding adds up the gradient of a repeated row in the half type, and loses terms",
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
)
def half_accumulator(weight: Array, indices: Array, cotangents: Tensors, dtype: str) -> Effects:
    """
    weight = paddle.ones([1, 1], "bfloat16")
    weight.stop_gradient = False
    functional.embedding(paddle.zeros([4096], "int64"), weight).backward()
    weight.grad  # 256; right: 4096
    """
    yield from half_embedding_gradient(weight, indices, cotangents, dtype)
