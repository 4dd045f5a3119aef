"""Convolution over a window of rows, as one matrix product of the gathered windows."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import (
    require,
    require_floats,
    require_ragged,
    require_shape,
    widened,
)
from opcheck.backends.torch.kernels.sequence_layout import places


@kernel("sequence_conv")
def sequence_conv(
    x: Ragged[Tensor], weight: Tensor, context_length: int, context_start: int | None
) -> Ragged[Tensor]:
    require_ragged("x", x)
    require_floats(x=x.values, weight=weight)
    require(context_length >= 1, "context_length must be at least 1")
    require(x.values.dim() == weight.dim() == 2, "x and weight must have two axes")
    (count, channels), (offsets,) = x.values.shape, x.offsets
    require_shape("weight", weight, context_length * channels, weight.shape[1])
    start = -(context_length // 2) if context_start is None else context_start
    n, t = (each[:, None] for each in places(offsets))
    steps = t + torch.arange(start, start + context_length, device=t.device)
    # Steps outside their sequence read one more row, of zeros.
    rows = (offsets[n] + steps).where((steps >= 0) & (steps < offsets.diff()[n]), count)
    windows = functional.pad(widened(x.values), (0, 0, 0, 1)).index_select(0, rows.flatten())
    out = windows.view(count, len(weight)) @ widened(weight)
    return Ragged(out.to(weight.dtype), x.offsets)
