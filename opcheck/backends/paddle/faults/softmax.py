"""Known faults in `log_softmax`, `logsumexp` and `softmax`."""

import numpy as np

from opcheck.backends.paddle.faults import SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import spread
from opcheck.tensors.ragged import Array

CLIP = 64  # a logit further below the largest of its row is raised to there

CLIPS = f"clips each logit to {CLIP} below the largest, even -inf"

NEXT_TO_NOTHING = r"error \d\.\de-2\d"  # exp(-64) is 1.6e-28


@known_fault("softmax", reason=f"softmax {CLIPS}", seen=SEEN, message=NEXT_TO_NOTHING)
def distant_logits(x: Array) -> bool:
    """
    functional.softmax(paddle.to_tensor([0, -np.inf]))  # 1, 1.6e-28; right: 1, 0
    """
    return spread(x) > CLIP


@known_fault(
    "softmax",
    reason="the vector code of softmax takes a NaN for a very low logit",
    seen=SEEN,
    dtypes=["float32"],
    message="want +nan",
)
def nan(x: Array, axis: int) -> bool:
    """
    functional.softmax(paddle.to_tensor([0.0] * 7 + [np.nan]))  # 0.143 first; right: NaN
    """
    return x.shape[axis] >= 8 and bool(np.isnan(x).any())


@known_fault("log_softmax", reason=f"log_softmax {CLIPS}", seen=SEEN, message=WRONG_VALUE)
def distant_log_probabilities(x: Array) -> bool:
    """
    functional.log_softmax(paddle.to_tensor([0.0, -100]))  # 0, -64; right: 0, -100
    """
    return spread(x) > CLIP


@known_fault(
    "logsumexp",
    reason="logsumexp gives NaN for a row whose maximum is infinite",
    seen=SEEN,
    message="got +nan +want +-?inf",
)
def infinity(x: Array) -> bool:
    """
    paddle.logsumexp(paddle.to_tensor([0, np.inf]))  # NaN; right: inf
    paddle.logsumexp(paddle.to_tensor([-np.inf, -np.inf]))  # NaN; right: -inf
    """
    return bool(np.isinf(x).any())
