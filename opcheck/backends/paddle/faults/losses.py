"""Known faults in `cross_entropy` and `ctc_loss`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, spread
from opcheck.backends.paddle.faults.softmax import CLIP, CLIPS, CLIPS_ON_PURPOSE, clipped
from opcheck.faults import AsIf, Corrected, Effects, Rounded, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged

_SOFT_LABELS = (
    "Paddle documents that soft labels ignore no row, but not that smoothing makes them soft."
)


def _times(factor: float, outputs: Tensors, grads: Tensors) -> Effects:
    yield Corrected("out", outputs["out"] * factor)
    yield from (Corrected(f"grad {name}", each * factor) for name, each in grads.items())


def _is_void(logits: Ragged[Array], labels: Ragged[Array]) -> Array:
    return np.asarray((logits.lengths[0] == 0) & (labels.lengths[0] == 0))


_OUT_OF_BOUNDS = "ctc_loss gives inf for no frames and no symbols, and writes outside its memory"


@known_fault(
    "cross_entropy",
    reason="the backward pass of cross_entropy overwrites the softmax that a second one needs",
    checks=["grad"],
)
def second_backward_pass(backward_pass: int) -> Effects:
    """
    logits = paddle.to_tensor([[0.0, 0]], stop_gradient=False)
    loss = functional.cross_entropy(logits, paddle.to_tensor([0]))
    loss.backward(retain_graph=True)
    loss.backward()
    logits.grad  # -3, 1; right: -1, 1
    """
    if backward_pass == 2:
        yield Wrong("grad logits")
        yield Workaround()


@known_fault(
    "cross_entropy", reason="with label smoothing, the losses of the rows come as a column"
)
def smoothed_rows(label_smoothing: float, reduction: str, outputs: Tensors) -> Effects:
    """
    logits, target = paddle.zeros([3, 2]), paddle.zeros([3], "int64")
    functional.cross_entropy(logits, target, reduction="none").shape  # [3]
    functional.cross_entropy(logits, target, reduction="none", label_smoothing=0.1).shape  # [3, 1]
    """
    if label_smoothing > 0 and reduction == "none" and outputs["out"].shape[1:] == (1,):
        yield Corrected("out", outputs["out"][:, 0])


@known_fault(
    "cross_entropy", reason="with label smoothing, an ignored row counts", evidence=_SOFT_LABELS
)
def smoothed_ignored_row(
    logits: Array, target: Array, ignore_index: int, label_smoothing: float
) -> Effects:
    """
    logits, target = paddle.zeros([1, 2]), paddle.to_tensor([1])
    options = dict(ignore_index=1, label_smoothing=0.1, reduction="sum")
    functional.cross_entropy(logits, target, **options)  # 0.693; right: 0
    """
    if label_smoothing > 0 and ignore_index in target and 0 <= ignore_index < logits.shape[1]:
        yield AsIf(ignore_index=-1)


@known_fault(
    "cross_entropy",
    reason="with label smoothing and an ignore_index from 0 up, the mean is over all logits",
)
def smoothed_mean(
    logits: Array,
    ignore_index: int,
    label_smoothing: float,
    reduction: str,
    outputs: Tensors,
    grads: Tensors,
) -> Effects:
    """
    logits, target = paddle.zeros([1, 2]), paddle.to_tensor([0])
    functional.cross_entropy(logits, target, label_smoothing=0.1)  # 0.693
    functional.cross_entropy(logits, target, label_smoothing=0.1, ignore_index=1)  # 0.347
    """
    if label_smoothing > 0 and ignore_index >= 0 and reduction == "mean":
        yield from _times(logits.shape[1], outputs, grads)


@known_fault(
    "cross_entropy",
    reason="the mean counts the rows of a negative ignore_index",
    kind="documented limit",
    evidence="Paddle documents that a negative ignore_index means that no label is ignored.",
)
def mean_with_ignored_rows(
    target: Array, ignore_index: int, reduction: str, outputs: Tensors, grads: Tensors
) -> Effects:
    """
    logits = paddle.zeros([2, 2])
    functional.cross_entropy(logits, paddle.to_tensor([0, 1]), ignore_index=1)  # 0.693
    functional.cross_entropy(logits, paddle.to_tensor([0, -100]))  # 0.347
    """
    kept = np.count_nonzero(target != ignore_index)
    if reduction == "mean" and ignore_index < 0 and 0 < kept < len(target):
        yield from _times(len(target) / kept, outputs, grads)


@known_fault("cross_entropy", reason=f"cross_entropy {CLIPS}", evidence=CLIPS_ON_PURPOSE)
def distant_logits(logits: Array) -> Effects:
    """
    functional.cross_entropy(paddle.to_tensor([[0.0, -200]]), paddle.to_tensor([1]))  # 64, not 200
    """
    if spread(logits) > CLIP:
        yield AsIf(logits=clipped(logits, 1))


@known_fault(
    "cross_entropy",
    reason="labels are smoothed in float32, even for float64 logits",
    dtypes=["float64"],
)
def smoothing_in_float64(label_smoothing: float) -> Effects:
    """
    logits, target = paddle.zeros([1, 2], "float64"), paddle.to_tensor([0])
    functional.cross_entropy(logits, target, label_smoothing=0.1) - np.log(2)  # -7.7e-9; right: 0
    """
    if label_smoothing > 0:
        yield Rounded("float32")


@known_fault(
    "ctc_loss",
    reason="ctc_loss divides by zero, or raises on LoD inputs, when every label is empty",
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


@known_fault("ctc_loss", reason=_OUT_OF_BOUNDS, statuses=["crash"], corrupts=True)
def no_frames(logits: Ragged[Array], labels: Ragged[Array]) -> bool:
    """
    logits, labels = paddle.zeros([2, 2, 2]), paddle.ones([2, 1], "int32")
    frames, symbols = paddle.to_tensor([0, 2]), paddle.to_tensor([0, 1])
    functional.ctc_loss(logits, labels, frames, symbols, reduction="none")  # SIGABRT, or inf for 0
    """
    return len(logits.lengths[0]) == len(labels.lengths[0]) and bool(_is_void(logits, labels).any())


@known_fault(
    "ctc_loss",
    reason="ctc_loss gives 0, the best loss there is, for a label that no path can spell",
    evidence="Paddle documents this only for zero_infinity=True, which is not the default.",
)
def no_alignment(logits: Ragged[Array], labels: Ragged[Array]) -> Effects:
    """
    logits, labels = paddle.zeros([1, 1, 3]), paddle.to_tensor([[1, 2]], "int32")
    frames, symbols = paddle.to_tensor([1]), paddle.to_tensor([2])
    functional.ctc_loss(logits, labels, frames, symbols, reduction="none")  # 0; right: inf
    """
    needed = [len(label) + np.sum(label[1:] == label[:-1]) for label in labels.sequences()]
    if (logits.lengths[0] < needed).any():
        yield Wrong("out", logits.lengths[0] < needed, values=0)


@known_fault(
    "ctc_loss", reason="ctc_loss takes the log of a softmax that it has kept from underflowing"
)
def improbable_classes(logits: Ragged[Array], dtype: str) -> Effects:
    """
    logits, labels = paddle.to_tensor([[[200.0, 0.0]]]), paddle.ones([1, 1], "int32")
    one = paddle.to_tensor([1])
    functional.ctc_loss(logits, labels, one, one, reduction="none")  # 87.34; right: 200
    """
    log_p = logits.values - np.logaddexp.reduce(logits.values, 1, keepdims=True)
    if (log_p < -exp_range(dtype)).any():
        yield AsIf(logits=np.maximum(log_p, -exp_range(dtype)))


@known_fault(
    "ctc_loss",
    reason="ctc_loss reads past the labels when there are fewer of them than sequences",
    checks=["error"],
    forms=["padded"],
    statuses=["fail", "crash"],
)
def too_few_labels(logits: Ragged[Array], labels: Ragged[Array]) -> bool:
    """
    logits, labels = paddle.zeros([2, 2, 2]), paddle.ones([1, 1], "int32")
    frames, symbols = paddle.to_tensor([2, 2]), paddle.to_tensor([1, 1])
    functional.ctc_loss(logits, labels, frames, symbols)  # any number, or a crash; right: an error
    """
    return len(labels.lengths[0]) < len(logits.lengths[0])


@known_fault(
    "cross_entropy",
    reason="with label smoothing, an ignored row raises if its target is no class",
    statuses=["error"],
    message="Illegal index value",
    evidence=_SOFT_LABELS,
)
def smoothed_ignored_target(target: Array, ignore_index: int, label_smoothing: float) -> bool:
    """
    logits, target = paddle.zeros([1, 2]), paddle.to_tensor([-100])
    functional.cross_entropy(logits, target, label_smoothing=0.1, reduction="sum")  # ValueError
    """
    return label_smoothing > 0 and ignore_index in target


@known_fault(
    "cross_entropy",
    reason="the mean is 0 if every row is ignored",
    checks=["output"],
    kind="convention",
    evidence="Paddle's source avoids 0 / 0 on purpose. The spec follows torch, which gives NaN.",
)
def mean_of_no_rows(target: Array, ignore_index: int, reduction: str) -> Effects:
    """
    logits, target = paddle.zeros([1, 2]), paddle.to_tensor([1])
    functional.cross_entropy(logits, target, ignore_index=1)  # 0; right: NaN
    """
    if reduction == "mean" and (target == ignore_index).all():
        yield Wrong("out", values=0, want=np.nan)


@known_fault("ctc_loss", reason=_OUT_OF_BOUNDS, corrupts=True)
def no_frames_and_no_crash(logits: Ragged[Array], labels: Ragged[Array]) -> Effects:
    if _is_void(logits, labels).any():
        yield Wrong("out", _is_void(logits, labels), values=np.inf)
