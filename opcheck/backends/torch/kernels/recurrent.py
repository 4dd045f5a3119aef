"""LSTM over packed sequences, a GRU cell and its RNN, each built from simpler ops.

Torch has no LSTM with peepholes or a choice of activations. This GRU cell resets before its matrix
product, which `nn.GRUCell` does after.
"""

import torch
from torch import Tensor, nn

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
from opcheck.backends.torch.kernels.modules import call_with
from opcheck.backends.torch.kernels.steps import Steps


def _step(
    x: Tensor,
    h: Tensor,
    gate_weight: Tensor,
    gate_bias: Tensor,
    candidate_weight: Tensor,
    candidate_bias: Tensor,
) -> Tensor:
    r, u = torch.addmm(gate_bias, torch.cat([x, h], 1), gate_weight).sigmoid().chunk(2, dim=1)
    g = torch.addmm(candidate_bias, torch.cat([x, r * h], 1), candidate_weight).tanh()
    return g.lerp(h, u)


@kernel("gru_cell", form="function")
def gru_cell(
    x: Tensor,
    h: Tensor,
    gate_weight: Tensor,
    gate_bias: Tensor,
    candidate_weight: Tensor,
    candidate_bias: Tensor,
) -> Tensor:
    parameters = (gate_weight, gate_bias, candidate_weight, candidate_bias)
    require_floats(x=x, h=h, **{f"parameter {n}": each for n, each in enumerate(parameters)})
    return _step(*map(widened, (x, h, *parameters))).to(x.dtype)


class GRUCell(nn.Module):
    """Shares no arithmetic with the function: it splits the weights, and joins no inputs."""

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__()
        self.split = [inputs, size]
        self.gate_weight = nn.Parameter(torch.empty(inputs + size, 2 * size))
        self.gate_bias = nn.Parameter(torch.empty(2 * size))
        self.candidate_weight = nn.Parameter(torch.empty(inputs + size, size))
        self.candidate_bias = nn.Parameter(torch.empty(size))

    def forward(self, x: Tensor, h: Tensor) -> Tensor:
        gate_x, gate_h = self.gate_weight.split(self.split)
        candidate_x, candidate_h = self.candidate_weight.split(self.split)
        gates = torch.sigmoid(x @ gate_x + h @ gate_h + self.gate_bias)
        reset, update = gates[:, : h.shape[1]], gates[:, h.shape[1] :]
        fresh = torch.tanh(x @ candidate_x + (reset * h) @ candidate_h + self.candidate_bias)
        return fresh + update * (h - fresh)


@kernel("gru_cell", form="module")
def gru_cell_module(x: Tensor, h: Tensor, **parameters: Tensor) -> Tensor:
    require_floats(x=x, h=h, **parameters)
    wide = {name: widened(tensor) for name, tensor in parameters.items()}
    cell = GRUCell(x.shape[1], h.shape[1])
    return call_with(cell, wide, widened(x), widened(h)).to(x.dtype)


@kernel("dynamic_rnn")
def dynamic_rnn(
    x: Tensor,
    h0: Tensor | None,
    sequence_length: Tensor | None,
    is_reverse: bool,
    time_major: bool,
    **parameters: Tensor,
) -> tuple[Tensor, Tensor]:
    require_floats(x=x, h0=h0, **parameters)
    require(x.dim() == 3, "x must have three axes")
    wide = {name: widened(tensor) for name, tensor in parameters.items()}
    inputs = widened(x if time_major else x.transpose(0, 1))
    steps, batch, size = *inputs.shape[:2], len(wide["candidate_bias"])
    require_shape("h0", h0, batch, size)
    require_shape("sequence_length", sequence_length, batch)
    h = inputs.new_zeros(batch, size) if h0 is None else widened(h0)
    outputs = list(inputs.unbind())
    is_real = []
    if sequence_length is not None:
        places = torch.arange(steps, device=sequence_length.device)
        is_real = list((places[:, None, None] < sequence_length[:, None]).unbind())
    for t in reversed(range(steps)) if is_reverse else range(steps):
        outputs[t] = new = _step(outputs[t], h, **wide)
        h = new.where(is_real[t], h) if is_real else new
    out = torch.stack(outputs) if steps else h.new_zeros(0, batch, size)
    return (out if time_major else out.transpose(0, 1)).to(x.dtype), h.to(x.dtype)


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
        if (running := projected.shape[0]) < h.shape[0]:
            h, c = h[:running], c[:running]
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
