"""Known faults in `cross_entropy` and `ctc_loss`."""

import numpy as np

from opcheck.backends.paddle.faults import LAST_DIGITS, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, spread
from opcheck.backends.paddle.faults.softmax import CLIP, CLIPS
from opcheck.tensors.ragged import Array, Ragged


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


@known_fault(
    "ctc_loss",
    reason="ctc_loss divides by zero, or raises on LoD inputs, when every label is empty",
    seen=SEEN,
    statuses=["crash", "error"],
    message="SIGFPE|get_workspace_size",
)
def only_empty_labels(labels: Ragged[Array]) -> bool:
    """
    logits, labels = paddle.zeros([2, 1, 2]), paddle.zeros([1, 0], "int32")
    frames, symbols = paddle.to_tensor([2]), paddle.to_tensor([0])
    functional.ctc_loss(logits, labels, frames, symbols, reduction="none")  # SIGFPE; right: 1.386
    """
    return not labels.values.size


@known_fault(
    "ctc_loss",
    reason="ctc_loss gives inf for no frames and no symbols, and writes outside its memory",
    seen=SEEN,
    statuses=["fail", "crash"],
    corrupts=True,
)
def no_frames(logits: Ragged[Array], labels: Ragged[Array]) -> bool:
    """
    logits, labels = paddle.zeros([2, 2, 2]), paddle.ones([2, 1], "int32")
    frames, symbols = paddle.to_tensor([0, 2]), paddle.to_tensor([0, 1])
    functional.ctc_loss(logits, labels, frames, symbols, reduction="none")  # SIGABRT, or inf for 0
    """
    both = zip(logits.lengths[0], labels.lengths[0], strict=False)
    return any(frames == symbols == 0 for frames, symbols in both)


@known_fault(
    "ctc_loss",
    reason="ctc_loss gives 0, the best loss there is, for a label that no path can spell",
    seen=SEEN,
    message="got +0 +want +inf",
)
def no_alignment(logits: Ragged[Array], labels: Ragged[Array]) -> bool:
    """
    logits, labels = paddle.zeros([1, 1, 3]), paddle.to_tensor([[1, 2]], "int32")
    frames, symbols = paddle.to_tensor([1]), paddle.to_tensor([2])
    functional.ctc_loss(logits, labels, frames, symbols, reduction="none")  # 0; right: inf
    """
    needed = [len(label) + np.sum(label[1:] == label[:-1]) for label in labels.sequences()]
    return bool((logits.lengths[0] < needed).any())


@known_fault(
    "ctc_loss",
    reason="ctc_loss takes the log of a softmax that it has kept from underflowing",
    seen=SEEN,
    message=WRONG_VALUE,
)
def improbable_classes(logits: Ragged[Array], dtype: str) -> bool:
    """
    logits, labels = paddle.to_tensor([[[200.0, 0.0]]]), paddle.ones([1, 1], "int32")
    one = paddle.to_tensor([1])
    functional.ctc_loss(logits, labels, one, one, reduction="none")  # 87.34; right: 200
    """
    return bool(spread(logits.values) > exp_range(dtype) - np.log(logits.values.shape[1]))


@known_fault(
    "ctc_loss",
    reason="ctc_loss reads past the labels when there are fewer of them than sequences",
    seen=SEEN,
    checks=["error"],
    forms=["padded"],
    statuses=["fail", "crash"],
)
def too_few_labels(logits: Ragged[Array], labels: Ragged[Array]) -> bool:
    """
    logits, labels = paddle.zeros([2, 2, 2]), paddle.ones([1, 1], "int32")
    frames, symbols = paddle.to_tensor([2, 2]), paddle.to_tensor([1])
    functional.ctc_loss(logits, labels, frames, symbols)  # any number, or a crash; right: an error
    """
    return len(labels.lengths[0]) < len(logits.lengths[0])
