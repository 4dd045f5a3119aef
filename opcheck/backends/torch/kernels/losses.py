"""Losses, by torch's own ops."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged, widened
from opcheck.backends.torch.kernels.embedding import require_indices


@kernel("cross_entropy")
def cross_entropy(
    logits: Tensor,
    target: Tensor,
    ignore_index: int,
    label_smoothing: float,
    reduction: str,
    weight: Tensor | None = None,
) -> Tensor:
    require_indices(target.where(target != ignore_index, 0), logits.shape[-1])
    return functional.cross_entropy(
        logits,
        target,
        weight,
        ignore_index=ignore_index,
        label_smoothing=label_smoothing,
        reduction=reduction,
    )


@kernel("nll_loss")
def nll_loss(
    x: Tensor, target: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    require_indices(target.where(target != ignore_index, 0), x.shape[min(1, x.ndim - 1)])
    return functional.nll_loss(x, target, weight, ignore_index=ignore_index, reduction=reduction)


@kernel("mse_loss")
def mse_loss(x: Tensor, target: Tensor, reduction: str) -> Tensor:
    # torch would broadcast them too, but with a warning.
    x, target = torch.broadcast_tensors(x, target)
    return functional.mse_loss(x, target, reduction=reduction)


@kernel("ctc_loss")
def ctc_loss(logits: Ragged[Tensor], labels: Ragged[Tensor], blank: int) -> Tensor:
    require_ragged("logits", logits)
    require_ragged("labels", labels)
    rows, classes = logits.values.shape
    # torch would read past the end of a frame.
    require(((labels.values >= 0) & (labels.values < classes)).all(), "a label is no class")
    frames = logits.lengths[0].tolist()
    # torch wants [frames, sequences, classes], with one frame at least, and reads no padding.
    steps = torch.arange(max([1, *frames]), device=logits.values.device)[:, None]
    places = (logits.offsets[0][:-1] + steps).where(steps < logits.lengths[0], rows)
    log_p = functional.pad(widened(logits.values).log_softmax(1), (0, 0, 0, 1))[places]
    lengths = labels.lengths[0].tolist()
    loss = functional.ctc_loss(log_p, labels.values, frames, lengths, blank, reduction="none")  # type: ignore[arg-type]
    return loss.to(logits.values.dtype)
