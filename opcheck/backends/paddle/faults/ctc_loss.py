"""Faults of Paddle's ctc_loss, which is warp-ctc."""

import numpy as np

from opcheck.backends.paddle.faults import SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, spread
from opcheck.tensors.ragged import Array, Ragged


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
