"""Faults of Paddle's cross_entropy."""

from opcheck.backends.paddle.faults import LAST_DIGITS, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.reductions import CLIP, CLIPS
from opcheck.backends.paddle.faults.sizes import spread
from opcheck.tensors.ragged import Array


@known_fault(
    "cross_entropy",
    reason="the backward pass of cross_entropy overwrites the softmax that a second one needs",
    seen=SEEN,
    checks=["grad"],
    message="when the backward pass runs again",
)
def second_backward_pass() -> bool:
    """
    logits = paddle.to_tensor([[0.0, 0]], stop_gradient=False)
    loss = functional.cross_entropy(logits, paddle.to_tensor([0]))
    loss.backward(retain_graph=True)
    loss.backward()
    logits.grad  # -3, 1; right: -1, 1
    """
    return True


@known_fault(
    "cross_entropy",
    reason="with label smoothing, the losses of the rows come as a column",
    seen=SEEN,
    message=r"out has (shape \[\d+, 1\]|the wrong shape)",
)
def smoothed_rows(label_smoothing: float, reduction: str) -> bool:
    """
    logits, target = paddle.zeros([3, 2]), paddle.zeros([3], "int64")
    functional.cross_entropy(logits, target, reduction="none").shape  # [3]
    functional.cross_entropy(logits, target, reduction="none", label_smoothing=0.1).shape  # [3, 1]
    """
    return label_smoothing > 0 and reduction == "none"


@known_fault(
    "cross_entropy",
    reason="with label smoothing, an ignored row counts, or raises if its target is no class",
    seen=SEEN,
    statuses=["fail", "error"],
    message=f"{WRONG_VALUE}|Illegal index value",
)
def smoothed_ignored_row(target: Array, ignore_index: int, label_smoothing: float) -> bool:
    """
    logits, target = paddle.zeros([1, 2]), paddle.to_tensor([-100])
    functional.cross_entropy(logits, target, label_smoothing=0.1, reduction="sum")  # ValueError
    """
    return label_smoothing > 0 and ignore_index in target


@known_fault(
    "cross_entropy",
    reason="with label smoothing and an ignore_index from 0 up, the mean is over all logits",
    seen=SEEN,
    message=WRONG_VALUE,
)
def smoothed_mean(ignore_index: int, label_smoothing: float, reduction: str) -> bool:
    """
    logits, target = paddle.zeros([1, 2]), paddle.to_tensor([0])
    functional.cross_entropy(logits, target, label_smoothing=0.1)  # 0.693
    functional.cross_entropy(logits, target, label_smoothing=0.1, ignore_index=1)  # 0.347
    """
    return label_smoothing > 0 and ignore_index >= 0 and reduction == "mean"


@known_fault(
    "cross_entropy",
    reason="the mean counts the rows of a negative ignore_index, and is 0 if all are ignored",
    seen=SEEN,
    message=WRONG_VALUE,
)
def mean_with_ignored_rows(target: Array, ignore_index: int, reduction: str) -> bool:
    """
    logits = paddle.zeros([2, 2])
    functional.cross_entropy(logits, paddle.to_tensor([0, 1]), ignore_index=1)  # 0.693
    functional.cross_entropy(logits, paddle.to_tensor([0, -100]))  # 0.347
    """
    ignored = target == ignore_index
    return reduction == "mean" and bool(ignored.any() if ignore_index < 0 else ignored.all())


@known_fault("cross_entropy", reason=f"cross_entropy {CLIPS}", seen=SEEN, message=WRONG_VALUE)
def distant_logits(logits: Array) -> bool:
    """
    functional.cross_entropy(paddle.to_tensor([[0.0, -200]]), paddle.to_tensor([1]))  # 64, not 200
    """
    return spread(logits) > CLIP


@known_fault(
    "cross_entropy",
    reason="labels are smoothed in float32, even for float64 logits",
    seen=SEEN,
    dtypes=["float64"],
    message=LAST_DIGITS,
)
def smoothing_in_float64(label_smoothing: float) -> bool:
    """
    logits, target = paddle.zeros([1, 2], "float64"), paddle.to_tensor([0])
    functional.cross_entropy(logits, target, label_smoothing=0.1) - np.log(2)  # -7.7e-9; right: 0
    """
    return label_smoothing > 0
