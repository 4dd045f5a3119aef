"""The gated delta rule in chunks: all the updates of a chunk solve one triangular system."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_ragged, require_shape, widened

_CHUNK = 64


def _chunk(
    state: Tensor, q: Tensor, k: Tensor, v: Tensor, g: Tensor, beta: Tensor
) -> tuple[Tensor, Tensor]:
    """Its part of out, and the next states. The inputs are [sequences, heads, rows, width or 1]."""
    is_earlier = q.new_ones((q.shape[2],) * 2, dtype=torch.bool).tril(-1)
    # Summed for each pair of rows, since a difference of two running sums loses digits.
    between = g.where(is_earlier, 0).cumsum(2).masked_fill(is_earlier.mT, -math.inf).exp()
    since_start = g.cumsum(2).exp()
    updates = torch.linalg.solve_triangular(
        beta * between * (k @ k.mT),
        beta * (v - since_start * k @ state),
        upper=False,
        unitriangular=True,
    )
    out = since_start * q @ state + (between * (q @ k.mT)) @ updates
    return out, since_start[:, :, -1:] * state + (between[:, :, -1:] * k.mT) @ updates


@kernel("gated_delta_rule", mixed=True)
def gated_delta_rule(
    q: Ragged[Tensor],
    k: Ragged[Tensor],
    v: Ragged[Tensor],
    g: Ragged[Tensor],
    beta: Ragged[Tensor],
    initial_state: Tensor | None,
    scale: float | None,
    use_qk_l2norm: bool,
) -> tuple[Ragged[Tensor], Tensor]:
    require_ragged("q", q)
    (rows, groups, width), (_, heads, columns) = q.values.shape, v.values.shape
    shape = (len(q.lengths[0]), heads, width, columns)
    require_shape("k", k.values, rows, groups, width)
    require_shape("g", g.values, rows, heads)
    require_shape("beta", beta.values, rows, heads)
    require_shape("initial_state", initial_state, *shape)
    first = v.values.new_zeros(shape) if initial_state is None else initial_state
    values = widened(v.values)

    def per_head(tensor: Tensor) -> Tensor:
        if use_qk_l2norm:
            tensor = tensor * (tensor.square().sum(2, keepdim=True) + 1e-6).rsqrt()
        return tensor.repeat_interleave(heads // groups, dim=1)

    queries = per_head(widened(q.values)) * (1 / math.sqrt(width) if scale is None else scale)
    gates = (each.values.to(values.dtype)[:, :, None] for each in (g, beta))
    # Sequences are padded with a row of zeros, which neither decays the state nor updates it.
    steps = torch.arange(max([1, *q.lengths[0].tolist()]), device=values.device)
    is_real = steps < q.lengths[0][:, None]
    places = (q.offsets[0][:-1, None] + steps).where(is_real, rows)
    chunks = [
        functional.pad(each, (0, 0, 0, 0, 0, 1))[places].transpose(1, 2).split(_CHUNK, dim=2)
        for each in (queries, per_head(widened(k.values)), values, *gates)
    ]
    state, outs = first.to(values.dtype), []
    for chunk in zip(*chunks, strict=True):
        out, state = _chunk(state, *chunk)
        outs.append(out)
    out = torch.cat(outs, dim=2).transpose(1, 2)[is_real]
    return Ragged(out.to(v.values.dtype), q.offsets), state.to(first.dtype)
