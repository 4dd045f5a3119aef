"""Known faults in `log_softmax`, `logsumexp` and `softmax`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.faults.sizes import spread
from opcheck.faults import AsIf, Effects, Wrong
from opcheck.tensors.ragged import Array

CLIP = 64  # a logit further below the largest of its row is raised to there

CLIPS = f"clips each logit to {CLIP} below the largest, even -inf"

CLIPS_ON_PURPOSE = (
    "Paddle's source clips on purpose, but its documentation gives the plain formula."
)
NEXT_TO_NOTHING = 2e-28  # a little more than exp(-64)


def clipped(x: Array, axis: int) -> Array:
    """Less the maximum, which changes no softmax."""
    return np.maximum(x - x.max(axis, keepdims=True), -CLIP)


@known_fault("softmax", reason=f"softmax {CLIPS}", evidence=CLIPS_ON_PURPOSE)
def distant_logits(x: Array, axis: int) -> Effects:
    """
    functional.softmax(paddle.to_tensor([0, -np.inf]))  # 1, 1.6e-28; right: 1, 0
    """
    if spread(x) > CLIP:
        yield AsIf(x=clipped(x, axis))


@known_fault(
    "softmax",
    reason="the vector code of softmax takes a NaN for a very low logit",
    dtypes=["float32"],
)
def nan(x: Array, axis: int, outputs: Tensors) -> Effects:
    """
    functional.softmax(paddle.to_tensor([0.0] * 7 + [np.nan]))  # 0.143 first; right: NaN
    """
    if x.shape[axis] >= 8 and np.isnan(x).any():
        adds_up = np.abs(outputs["out"].sum(axis, keepdims=True) - 1) < 1e-3
        yield Wrong("out", adds_up, values=0.5, error=0.5, want=np.nan)


@known_fault("log_softmax", reason=f"log_softmax {CLIPS}", evidence=CLIPS_ON_PURPOSE)
def distant_log_probabilities(x: Array, axis: int) -> Effects:
    """
    functional.log_softmax(paddle.to_tensor([0.0, -100]))  # 0, -64; right: 0, -100
    """
    yield from distant_logits(x, axis)


@known_fault("logsumexp", reason="logsumexp gives NaN for a row whose maximum is infinite")
def infinity(x: Array) -> Effects:
    """
    paddle.logsumexp(paddle.to_tensor([0, np.inf]))  # NaN; right: inf
    paddle.logsumexp(paddle.to_tensor([-np.inf, -np.inf]))  # NaN; right: -inf
    """
    if np.isinf(x).any():
        yield from (Wrong("out", values=np.nan, want=end) for end in (np.inf, -np.inf))
