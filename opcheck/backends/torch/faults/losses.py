"""Known faults in `cross_entropy`, `nll_loss` and `ctc_loss`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_effects import Tensors, per_row
from opcheck.backends.torch.faults import OVERFLOWS, known_fault
from opcheck.backends.torch.faults.softmax import sum_overflows
from opcheck.faults import AsIf, Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array, Ragged
from opcheck.tensors.view import View


@known_fault(
    "cross_entropy",
    reason="cross_entropy rounds a sum to float16 before it divides, so a mean overflows",
    checks=["output"],
    **OVERFLOWS,
)
def sum_beyond_float16(
    logits: Array, target: Array, ignore_index: int, label_smoothing: float, reduction: str
) -> Effects:
    """The sum is over the rows for a mean, and over the classes too for label smoothing.

    target = torch.zeros(1000, dtype=torch.long)
    functional.cross_entropy(torch.tensor([[0, 100]]).half().expand(1000, 2), target)  # inf
    functional.cross_entropy(torch.zeros(1, 32769).half(), target[:1], label_smoothing=0.1)  # inf
    """
    kept = target != ignore_index
    costs = np.logaddexp.reduce(logits[kept], axis=1, keepdims=True) - logits[kept]
    rows = costs.sum(1) if label_smoothing else costs[np.arange(len(costs)), target[kept]]
    total = rows.max(initial=0) if reduction == "none" else rows.sum()
    if total > 0.99 * FLOATS["float16"].largest:
        yield Wrong("out", values=np.inf)
        yield Workaround(dtype="float64")


@known_fault(
    "ctc_loss",
    reason="ctc_loss finds the start of each packed label without regard to the stride",
    evidence="Its CUDA source, too, adds up the lengths and leaves the stride out.",
)
def strided_labels(
    logits: Ragged[Array], labels: Ragged[Array], views: dict[str, View], cotangents: Tensors
) -> Effects:
    """The first label starts at 0 whatever the stride, so it is right.

    log_p = torch.tensor([0.7, 0.2, 0.1]).log().expand(1, 2, 3)
    labels = torch.tensor([1, 1, 2, 2])[::2]
    functional.ctc_loss(log_p, labels, [1, 1], [1, 1], reduction="none")  # 1.609, 1.609
    functional.ctc_loss(log_p, labels.clone(), [1, 1], [1, 1], reduction="none")  # 1.609, 2.303
    """
    if "labels" not in views or (stride := views["labels"].strides[0]) == 1:
        return
    starts, lengths = labels.offsets[0][:-1], labels.lengths[0]
    if cotangents:
        yield Wrong("grad logits", per_row((starts > 0) & (lengths > 0), logits))
        yield Workaround()
        return
    places = np.arange(len(labels.values))
    memory = np.zeros(len(places) * stride + 1, labels.values.dtype)  # the gaps hold 0
    memory[places * stride] = labels.values
    first = np.repeat(starts, lengths)
    yield AsIf(labels=memory[first + (places - first) * stride])


@known_fault(
    "cross_entropy",
    reason="cross_entropy rounds the sum over its classes to float16, so very many give inf",
    **OVERFLOWS,
)
def many_classes(logits: Array, reduction: str) -> Effects:
    """
    functional.cross_entropy(torch.ones(1, 70001).half(), torch.tensor([0]))  # inf; right: 11.16
    """
    if (rows := sum_overflows(logits, 1)).any():
        yield Wrong("out", rows[:, 0] if reduction == "none" else True, values=np.inf)
        yield Wrong("grad logits", rows)
        yield Workaround(dtype="float64")


@known_fault(
    "cross_entropy",
    reason="cross_entropy counts its rows in float16, so a mean over very many is 0 or NaN",
    dtypes=["float16"],
)
def many_targets(target: Array, ignore_index: int, reduction: str) -> Effects:
    """
    logits, target = torch.zeros(70001, 2).half(), torch.zeros(70001).long()
    functional.cross_entropy(logits, target)  # 0; right: 0.693
    """
    if reduction == "mean" and np.sum(target != ignore_index) > FLOATS["float16"].largest:
        yield Wrong("out", values=0)
        yield Wrong("out", values=np.nan)
        yield Wrong("grad logits", values=0)
        yield Workaround(dtype="float64")


@known_fault(
    "nll_loss",
    reason="nll_loss rounds its two sums to float16 before it divides, so a mean overflows",
    **OVERFLOWS,
)
def sums_beyond_float16(
    x: Array, target: Array, weight: Array | None, ignore_index: int, reduction: str
) -> Effects:
    """
    x, target = torch.full((70001, 2), -100.0).half(), torch.zeros(70001).long()
    functional.nll_loss(x[:1000], target[:1000])  # inf; right: 100
    functional.nll_loss(x, target)  # NaN; right: 100
    """
    kept, largest = target != ignore_index, 0.99 * FLOATS["float16"].largest
    weights = np.ones(kept.sum()) if weight is None else weight[target[kept]]
    total = weights @ np.moveaxis(x, 1, -1)[kept][np.arange(len(weights)), target[kept]]
    if reduction == "mean" and max(abs(total), weights.sum()) > largest:
        yield from (Wrong("out", values=each) for each in (0, np.inf, -np.inf, np.nan))
        yield Wrong("grad x", values=0)
        yield Workaround(dtype="float64")


@known_fault(
    "nll_loss",
    reason="the backward pass of nll_loss raises for a batch of images that is not contiguous",
    statuses=["error"],
    message="grad_input must be contiguous",
)
def strided_images(x: Array, wrt: Collection[str], views: dict[str, View]) -> bool:
    """
    x = torch.zeros(1, 2, 2, 2).contiguous(memory_format=torch.channels_last).requires_grad_()
    functional.nll_loss(x, torch.zeros(1, 2, 2).long()).backward()  # RuntimeError
    """
    return x.ndim == 4 and "x" in wrt and "x" in views
