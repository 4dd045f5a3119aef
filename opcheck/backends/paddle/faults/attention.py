"""Known faults in `attention`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_effects import Tensors, between, blind_queries
from opcheck.backends.paddle.faults import NULL_TENSOR, known_fault
from opcheck.backends.paddle.faults.sizes import largest, spread
from opcheck.backends.paddle.faults.softmax import CLIP, CLIPS, CLIPS_ON_PURPOSE, NEXT_TO_NOTHING
from opcheck.faults import AsIf, Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array


def _spread_of_scores(q: Array, k: Array, scale: float | None) -> float:
    keys = k.repeat(q.shape[1] // k.shape[1], 1)
    with np.errstate(invalid="ignore"):
        return spread(q @ keys.mT * (scale or q.shape[-1] ** -0.5))


@known_fault(
    "attention",
    reason="attention takes a scale of 0 for none, and uses 1 / sqrt(E)",
    evidence="Paddle's source tests the scale for truth, where its documentation speaks of None.",
)
def zero_scale(scale: float | None) -> Effects:
    """
    x = paddle.arange(2.0).reshape([1, 2, 1, 1])
    functional.scaled_dot_product_attention(x, x, x, scale=0.0)  # 0.5, 0.731; right: 0.5, 0.5
    """
    if scale == 0:
        yield AsIf(scale=None)


@known_fault(
    "attention",
    reason=f"the softmax of attention {CLIPS}",
    evidence=CLIPS_ON_PURPOSE,
    checks=["output"],
)
def hidden_keys(
    q: Array, k: Array, v: Array, mask: Array | None, causal: bool, scale: float | None
) -> Effects:
    """
    x = paddle.arange(2.0).reshape([1, 2, 1, 1])
    functional.scaled_dot_product_attention(x, x, x, is_causal=True)  # 1.6e-28 first; right: 0
    """
    if causal or _spread_of_scores(q, k, scale) + (0 if mask is None else spread(mask)) > CLIP:
        yield Wrong("out", error=NEXT_TO_NOTHING * k.shape[2] * largest(v))


@known_fault(
    "attention",
    reason="causal attention only subtracts 10000 from the score of a later key",
    evidence="The number is in Paddle's source, and not in its documentation.",
)
def loud_later_key(q: Array, k: Array, v: Array, causal: bool, scale: float | None) -> Effects:
    """
    q, k = paddle.ones([1, 2, 1, 1]), 20000 * paddle.arange(2.0).reshape([1, 2, 1, 1])
    functional.scaled_dot_product_attention(q, k, k, is_causal=True)  # 20000 first; right: 0
    """
    if causal and _spread_of_scores(q, k, scale) > 10000 - CLIP:
        is_seen = np.tri(q.shape[2], k.shape[2], dtype=bool)
        yield between("out", v.min(), v.max(), ~is_seen.all(1, keepdims=True))
        yield Wrong("grad")
        yield Workaround(causal=False, mask=np.where(is_seen, 0, -np.inf))


@known_fault(
    "attention",
    reason="attention gives NaN for a query whose keys are all masked",
    kind="convention",
    evidence="The softmax of such a row is undefined. The spec follows torch, which gives 0.",
)
def no_visible_key(mask: Array | None, cotangents: Tensors) -> Effects:
    """
    x, mask = paddle.ones([1, 1, 1, 1]), paddle.full([1, 1], -np.inf)
    functional.scaled_dot_product_attention(x, x, x, mask)  # NaN; right: 0
    """
    if mask is not None and (is_blind := np.asarray(np.isneginf(mask).all(1))).any():
        yield from blind_queries(mask, is_blind, cotangents)


@known_fault(
    "attention",
    reason="the backward pass of an empty attention raises unless every input needs a gradient",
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
