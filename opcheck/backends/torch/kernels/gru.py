"""GRU over packed sequences. Torch's own resets after the matrix product, which is another op."""

import torch
from torch import Tensor

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.activations import ACTIVATIONS
from opcheck.backends.torch.kernels.arguments import (
    require_floats,
    require_ragged,
    require_shape,
    widened,
)
from opcheck.backends.torch.kernels.steps import Steps


@kernel("gru")
def gru(
    x: Ragged[Tensor],
    gate_weight: Tensor,
    candidate_weight: Tensor,
    bias: Tensor | None,
    h0: Tensor | None,
    is_reverse: bool,
    origin_mode: bool,
    gate_activation: str,
    candidate_activation: str,
) -> Ragged[Tensor]:
    require_ragged("x", x)
    require_floats(
        x=x.values, gate_weight=gate_weight, candidate_weight=candidate_weight, bias=bias, h0=h0
    )
    d = len(candidate_weight)
    require_shape("x", x.values, len(x.values), 3 * d)
    require_shape("gate_weight", gate_weight, d, 2 * d)
    require_shape("candidate_weight", candidate_weight, d, d)
    require_shape("bias", bias, 1, 3 * d)
    require_shape("h0", h0, len(x.offsets[0]) - 1, d)
    gate, candidate = ACTIVATIONS[gate_activation], ACTIVATIONS[candidate_activation]
    gate_weight, candidate_weight = widened(gate_weight), widened(candidate_weight)
    projected = widened(x.values) if bias is None else x.values + widened(bias)
    steps = Steps.of(x.offsets[0], is_reverse)
    h = steps.start(h0, gate_weight, d)
    hidden = []
    for z_gates, z_candidate in zip(*map(steps.split, projected.split([2 * d, d], 1)), strict=True):
        if (running := z_gates.shape[0]) < h.shape[0]:
            h = h[:running]
        u, r = gate(torch.addmm(z_gates, h, gate_weight)).chunk(2, dim=1)
        g = candidate(torch.addmm(z_candidate, r * h, candidate_weight))
        h = g.lerp(h, u) if origin_mode else h.lerp(g, u)
        hidden.append(h)
    return Ragged(steps.join(hidden, h).to(x.values.dtype), x.offsets)
