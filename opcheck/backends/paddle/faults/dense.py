"""Faults of Paddle's matmul, silu, embedding and attention."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_conditions import repeats_often
from opcheck.backends.paddle.faults import NULL_TENSOR, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.reductions import CLIP, CLIPS, NEXT_TO_NOTHING
from opcheck.backends.paddle.faults.sizes import exp_range, spread
from opcheck.tensors.ragged import Array


@known_fault(
    "matmul",
    reason="the backward pass of matmul raises for two batches of different ranks",
    seen=SEEN,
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
    seen=SEEN,
    statuses=["error"],
    message=NULL_TENSOR,
)
def empty_product(a: Array, b: Array, wrt: Collection[str]) -> bool:
    """
    b = paddle.to_tensor([[1.0]], stop_gradient=False)
    (paddle.ones([0, 1]) @ b).sum().backward()  # ValueError
    """
    return not (a.size and b.size) and len(wrt) == 1


@known_fault(
    "silu",
    reason="the gradient of silu is NaN where exp(-x) overflows",
    seen=SEEN,
    checks=["grad"],
    message="got +nan",
)
def far_below_zero(x: Array, dtype: str) -> bool:
    """
    x = paddle.to_tensor([-90.0], stop_gradient=False)
    paddle.grad(functional.silu(x), x)[0]  # NaN; right: -7e-38
    """
    return bool((x < -exp_range(dtype)).any())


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


def _spread_of_scores(q: Array, k: Array, scale: float | None) -> float:
    keys = k.repeat(q.shape[1] // k.shape[1], 1)
    with np.errstate(invalid="ignore"):
        return spread(q @ keys.mT * (scale or q.shape[-1] ** -0.5))


@known_fault(
    "attention",
    reason="attention takes a scale of 0 for none, and uses 1 / sqrt(E)",
    seen=SEEN,
    message=WRONG_VALUE,
)
def zero_scale(scale: float | None) -> bool:
    """
    x = paddle.arange(2.0).reshape([1, 2, 1, 1])
    functional.scaled_dot_product_attention(x, x, x, scale=0.0)  # 0.5, 0.731; right: 0.5, 0.5
    """
    return scale == 0


@known_fault(
    "attention", reason=f"the softmax of attention {CLIPS}", seen=SEEN, message=NEXT_TO_NOTHING
)
def hidden_keys(q: Array, k: Array, mask: Array | None, causal: bool, scale: float | None) -> bool:
    """
    x = paddle.arange(2.0).reshape([1, 2, 1, 1])
    functional.scaled_dot_product_attention(x, x, x, is_causal=True)  # 1.6e-28 first; right: 0
    """
    return causal or _spread_of_scores(q, k, scale) + (0 if mask is None else spread(mask)) > CLIP


@known_fault(
    "attention",
    reason="causal attention only subtracts 10000 from the score of a later key",
    seen=SEEN,
    message=WRONG_VALUE,
)
def loud_later_key(q: Array, k: Array, causal: bool, scale: float | None) -> bool:
    """
    q, k = paddle.ones([1, 2, 1, 1]), 20000 * paddle.arange(2.0).reshape([1, 2, 1, 1])
    functional.scaled_dot_product_attention(q, k, k, is_causal=True)  # 20000 first; right: 0
    """
    return causal and _spread_of_scores(q, k, scale) > 10000 - CLIP


@known_fault(
    "attention",
    reason="attention gives NaN for a query whose keys are all masked",
    seen=SEEN,
    message="got +nan",
)
def no_visible_key(mask: Array | None) -> bool:
    """
    x, mask = paddle.ones([1, 1, 1, 1]), paddle.full([1, 1], -np.inf)
    functional.scaled_dot_product_attention(x, x, x, mask)  # NaN; right: 0
    """
    return mask is not None and bool(np.isneginf(mask).all(1).any())


@known_fault(
    "attention",
    reason="the backward pass of an empty attention raises unless every input needs a gradient",
    seen=SEEN,
    statuses=["error"],
    message=NULL_TENSOR,
)
def empty_attention(q: Array, k: Array, wrt: Collection[str]) -> bool:
    """
    q, k, v = paddle.ones([1, 0, 1, 1]), paddle.ones([1, 1, 1, 1]), paddle.ones([1, 1, 1, 1])
    v.stop_gradient = False
    functional.scaled_dot_product_attention(q, k, v).sum().backward()  # ValueError
    """
    return not (q.size and k.size) and not {"q", "k", "v"} <= set(wrt)
