"""Known faults in `embedding`."""

from opcheck.backends.fault_conditions import repeats_often
from opcheck.backends.paddle.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "embedding",
    reason="embedding adds up the gradient of a repeated row in the half type, and loses terms",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
    message="allowed",
)
def half_accumulator(indices: Array) -> bool:
    """
    weight = paddle.ones([1, 1], "bfloat16")
    weight.stop_gradient = False
    functional.embedding(paddle.zeros([4096], "int64"), weight).backward()
    weight.grad  # 256; right: 4096
    """
    return repeats_often(indices)
