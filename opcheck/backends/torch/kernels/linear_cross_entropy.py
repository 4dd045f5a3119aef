"""The fused last layer, on a chunk of rows at a time."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened
from opcheck.backends.torch.kernels.embedding import require_indices

_ROWS = 128


@kernel("linear_cross_entropy")
def linear_cross_entropy(
    x: Tensor,
    weight: Tensor,
    target: Tensor,
    bias: Tensor | None,
    ignore_index: int,
    label_smoothing: float,
    reduction: str,
    softcap: float | None,
) -> Tensor:
    require_shape("target", target, len(x))
    require_shape("bias", bias, len(weight))
    require_indices(target.where(target != ignore_index, 0), len(weight))
    weight, bias = widened(weight), None if bias is None else widened(bias)

    def losses_of(rows: Tensor, classes: Tensor) -> Tensor:
        logits = functional.linear(rows, weight, bias)
        return functional.cross_entropy(
            logits if softcap is None else logits.div(softcap).tanh().mul(softcap),
            classes,
            ignore_index=ignore_index,
            label_smoothing=label_smoothing,
            reduction="none",
        )

    losses = torch.cat(list(map(losses_of, widened(x).split(_ROWS), target.split(_ROWS))))
    if reduction != "none":
        losses = losses.sum() / ((target != ignore_index).sum() if reduction == "mean" else 1)
    return losses.to(x.dtype)
