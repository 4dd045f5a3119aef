"""Recurrent kernels. `m.has(NAME)` marks where each fault is planted."""

import torch

from benchmarks.kernels.registry import kernel
from opcheck import Ragged


@kernel(
    formula="swaps_gates resets_after_product overflowing_tanh",
    tail="drops_input_tail",
    gradient="grad_h_skips_reset_gate",
    precision="tf32 float32_inside half_inside",
    memory="ignores_gate_weight_strides overwrites_h",
)
def gru_cell(m, x, h, gate_weight, gate_bias, candidate_weight, candidate_bias):
    width = x.shape[1]
    if m.has("drops_input_tail") and width > 16:
        x = x * (torch.arange(width) < width // 16 * 16)
    gates = m.sigmoid(m.matmul(torch.cat([x, h], 1), gate_weight) + m.spread(gate_bias, len(x)))
    r, u = m.scratch(gates).chunk(2, 1)
    r, u = (u, r) if m.has("swaps_gates") else (r, u)
    if m.has("resets_after_product"):
        mixed = m.matmul(x, candidate_weight[:width]) + r * m.matmul(h, candidate_weight[width:])
    else:
        reset = r * (h.detach() if m.has("grad_h_skips_reset_gate") else h)
        mixed = m.matmul(torch.cat([x, reset], 1), candidate_weight)
    return u * h + (1 - u) * m.tanh(mixed + m.spread(candidate_bias, len(x)))


def _schedule(offsets, is_reverse):
    """The sequences, longest first; their rows, step by step; and how many run at each step."""
    lengths, order = offsets.diff().sort(descending=True, stable=True)
    step = torch.arange(int(lengths[:1].sum()))[:, None]
    rows = offsets[order] + (lengths - 1 - step if is_reverse else step)
    return order, rows[step < lengths], (step < lengths).sum(1).tolist()


@kernel(
    boundary="carries_state_over initial_state_unsorted state_lost_between_blocks",
    attribute="ignores_is_reverse swaps_activations ignores_lone_c0",
    formula="peeps_at_old_cell clamped_sigmoid",
    gradient="grad_cut_every_16_steps grad_ignores_cell_output grad_skips_peepholes",
)
def lstm(
    m,
    x,
    weight,
    bias,
    h0,
    c0,
    use_peepholes,
    is_reverse,
    gate_activation,
    cell_activation,
    candidate_activation,
):
    d, offsets = len(weight), x.offsets[0]
    if m.has("carries_state_over") and c0 is None:
        offsets = offsets[[0, -1]]
    if m.has("swaps_activations"):
        cell_activation, candidate_activation = candidate_activation, cell_activation
    order, rows, sizes = _schedule(offsets, is_reverse and not m.has("ignores_is_reverse"))
    order = order.sort().values if m.has("initial_state_unsorted") else order
    c0 = None if m.has("ignores_lone_c0") and h0 is None else c0
    h, c = (weight.new_zeros(len(order), d) if s is None else s[order] for s in (h0, c0))
    # Widened once, so that the steps' shares of their gradients are added in float32.
    weight, peepholes = m.widen(weight), m.widen(bias)[0, 4 * d :].view(-1, d)

    def gate(z, index, c):
        if use_peepholes:
            seen = c.detach() if m.has("grad_skips_peepholes") else c
            z = z + peepholes[index].to(c.dtype) * seen
        return m.activate(gate_activation, z)

    states = [torch.cat([h, c], 1)[:0]]
    projected = (x.values + bias[:, : 4 * d])[rows]
    for step, z in enumerate(projected.split(sizes) if sizes else ()):
        h, c = (h, c) if len(z) == len(h) else (h[: len(z)], c[: len(z)])
        if step and step % 64 == 0 and m.has("state_lost_between_blocks"):
            h = torch.zeros_like(h)
        if step and step % 16 == 0 and m.has("grad_cut_every_16_steps"):
            h, c = h.detach(), c.detach()
        zg, zi, zf, zo = (z + m.matmul(h, weight)).chunk(4, 1)
        old, c = c, gate(zf, 1, c) * c + gate(zi, 0, c) * m.activate(candidate_activation, zg)
        h = gate(zo, 2, old if m.has("peeps_at_old_cell") else c) * m.activate(cell_activation, c)
        states.append(torch.cat([h, c], 1))
    hidden, cell = torch.cat(states)[rows.argsort()].chunk(2, 1)
    cell = m.on_grad("grad_ignores_cell_output", cell, torch.zeros_like)
    return Ragged(hidden, x.offsets), Ragged(cell, x.offsets)
