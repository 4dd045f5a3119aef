"""Look-back convolution with a state, by gathering from the rows and the states together."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_ragged, require_shape, widened


@kernel("causal_conv1d_with_state")
def causal_conv1d_with_state(
    x: Ragged[Tensor],
    weight: Tensor,
    bias: Tensor | None,
    initial_state: Tensor | None,
    activation: str,
) -> tuple[Ragged[Tensor], Tensor]:
    require_ragged("x", x)
    (rows, channels), (offsets,), kept = x.values.shape, x.offsets, len(weight) - 1
    sequences = torch.arange(len(offsets) - 1, device=offsets.device)
    require_shape("weight", weight, kept + 1, channels)
    require_shape("bias", bias, channels)
    require_shape("initial_state", initial_state, len(sequences), kept, channels)
    if initial_state is None:
        initial_state = weight.new_zeros((len(sequences), kept, channels))
    table = widened(torch.cat([x.values, initial_state.flatten(0, 1)]))

    def before(stops: Tensor, owners: Tensor, count: int) -> Tensor:
        """So many rows up to each stop. Those before a sequence's start are in its state."""
        places = stops[:, None] + torch.arange(-count, 0, device=stops.device)
        steps = places - offsets[owners, None]
        return table[places.where(steps >= 0, rows + (owners[:, None] + 1) * kept + steps)]

    owners = sequences.repeat_interleave(x.lengths[0], output_size=rows)
    windows = before(torch.arange(1, rows + 1, device=owners.device), owners, kept + 1)
    total = (windows * widened(weight)).sum(1)
    if bias is not None:
        total = total + widened(bias)
    out = functional.silu(total) if activation == "silu" else total
    final_state = before(offsets[1:], sequences, kept)
    return Ragged(out.to(weight.dtype), x.offsets), final_state.to(weight.dtype)
