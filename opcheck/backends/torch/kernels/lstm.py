"""LSTM over packed sequences. Torch has none with peepholes or a choice of activations."""

import torch
from torch import Tensor

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.activations import ACTIVATIONS
from opcheck.backends.torch.kernels.arguments import (
    require,
    require_floats,
    require_ragged,
    require_shape,
    widened,
)
from opcheck.backends.torch.kernels.steps import Steps


@kernel("lstm")
def lstm(
    x: Ragged[Tensor],
    weight: Tensor,
    bias: Tensor,
    h0: Tensor | None,
    c0: Tensor | None,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str = "tanh",
    candidate_activation: str = "tanh",
) -> tuple[Ragged[Tensor], Ragged[Tensor]]:
    require_ragged("x", x)
    require_floats(x=x.values, weight=weight, bias=bias, h0=h0, c0=c0)
    require(h0 is None or c0 is not None, "h0 needs c0")
    d, count = len(weight), len(x.offsets[0]) - 1
    require_shape("x", x.values, len(x.values), 4 * d)
    require_shape("bias", bias, 1, (7 if use_peepholes else 4) * d)
    require_shape("h0", h0, count, d)
    require_shape("c0", c0, count, d)
    gate, squash = ACTIVATIONS[gate_activation], ACTIVATIONS[cell_activation]
    candidate = ACTIVATIONS[candidate_activation]
    weight, bias = widened(weight), widened(bias)
    shift, *peepholes = bias.split([4 * d, d, d, d] if use_peepholes else 4 * d, dim=1)
    steps = Steps.of(x.offsets[0], is_reverse)
    h, c = steps.start(h0, weight, d), steps.start(c0, weight, d)
    hidden, cell = [], []
    for projected in steps.split(x.values + shift):
        if len(projected) < len(h):
            h, c = h[: len(projected)], c[: len(projected)]
        zg, zi, zf, zo = torch.addmm(projected, h, weight).chunk(4, dim=1)
        if peepholes:
            zi, zf = zi.addcmul(peepholes[0], c), zf.addcmul(peepholes[1], c)
        c = (gate(zf) * c).addcmul(gate(zi), candidate(zg))
        h = gate(zo.addcmul(peepholes[2], c) if peepholes else zo) * squash(c)
        hidden.append(h)
        cell.append(c)
    dtype = x.values.dtype
    return (
        Ragged(steps.join(hidden, h).to(dtype), x.offsets),
        Ragged(steps.join(cell, c).to(dtype), x.offsets),
    )
