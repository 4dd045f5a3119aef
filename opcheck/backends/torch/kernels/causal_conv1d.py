"""Look-back convolution over packed sequences."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_ragged, require_shape, widened


@kernel("causal_conv1d")
def causal_conv1d(
    x: Ragged[Tensor], weight: Tensor, bias: Tensor | None, activation: str
) -> Ragged[Tensor]:
    require_ragged("x", x)
    rows, channels = x.values.shape
    require_shape("weight", weight, len(weight), channels)
    require_shape("bias", bias, channels)
    starts = x.offsets[0][:-1].repeat_interleave(x.lengths[0], output_size=rows)
    taps = torch.arange(1 - len(weight), 1, device=weight.device)
    places = torch.arange(rows, device=weight.device)[:, None] + taps
    # What lies before a sequence is read from one more row, of zeros.
    padded = functional.pad(widened(x.values), (0, 0, 0, 1))
    total = (padded[places.where(places >= starts[:, None], rows)] * widened(weight)).sum(1)
    if bias is not None:
        total = total + widened(bias)
    out = functional.silu(total) if activation == "silu" else total
    return Ragged(out.to(x.values.dtype), x.offsets)
