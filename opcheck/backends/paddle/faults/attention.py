"""Known faults in `attention`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import NULL_TENSOR, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import spread
from opcheck.backends.paddle.faults.softmax import CLIP, CLIPS, NEXT_TO_NOTHING
from opcheck.tensors.ragged import Array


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
