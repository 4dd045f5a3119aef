"""Kernels over packed sequences. `m.has(NAME)` marks where each fault is planted."""

import math
from itertools import pairwise

import torch
from torch.nn.functional import pad

from benchmarks.kernels.machine import with_grad
from benchmarks.kernels.registry import kernel
from opcheck import Ragged


def _places(offsets):
    """For each row, how many rows of its sequence lie before it, and how many after."""
    lengths, rows = offsets.diff(), torch.arange(int(offsets[-1]))
    before = rows - offsets[:-1].repeat_interleave(lengths)
    return before, lengths.repeat_interleave(lengths) - 1 - before


def _shifted(rows, by, valid):
    """Row t holds row t + `by` where that is `valid`, else zeros."""
    return torch.where(valid[:, None], rows.roll(-by, 0), 0)


def _without_tail(x, width=8):
    """Zeros in the columns past the last whole vector, if there is one."""
    whole = x.shape[-1] // width * width or x.shape[-1]
    return pad(x[..., :whole], (0, x.shape[-1] - whole))


def _last_zeroed(grad):
    """One element of a large gradient."""
    flat = grad.flatten().clone()
    flat[len(flat) - (len(flat) >= 256) :] = 0
    return flat.view(grad.shape)


@kernel(
    boundary="reads_next_sequence window_ends_early no_halo_between_blocks",
    attribute="ignores_activation",
    tail="drops_channel_tail",
    gradient="grad_weight_overwritten grad_x_loses_an_element grad_crosses_boundary",
    precision="narrow_grad_accumulator truncation",
    memory="caches_weight ignores_x_strides stores_whole_vectors",
)
def row_conv(m, x, weight, activation):
    is_ragged = isinstance(x, Ragged)
    rows = x.values if is_ragged else x.flatten(0, 1)
    offsets = x.offsets[0] if is_ragged else torch.arange(len(x) + 1) * x.shape[1]
    before, after = _places(offsets)
    to_the_end = torch.arange(len(rows)).flip(0)
    if m.has("reads_next_sequence"):
        after = to_the_end
    if m.has("no_halo_between_blocks"):
        after = after.minimum(63 - before % 64)
    rows = m.on_grad("grad_x_loses_an_element", rows, _last_zeroed)
    total = 0
    for k, tap in enumerate(weight):
        ahead = _shifted(rows, k, after >= k + (k and m.has("window_ends_early")))
        if m.has("grad_crosses_boundary"):
            unbounded = _shifted(rows, k, to_the_end >= k)
            ahead = ahead.detach() + (unbounded - unbounded.detach())
        tap = m.spread(tap, len(rows))
        if m.has("grad_weight_overwritten"):  # each sequence stores its share, and the last wins
            tap = torch.where((to_the_end == after)[:, None], tap, tap.detach())
        total = m.settle(total + m.widen(ahead) * tap)
    total = _without_tail(total) if m.has("drops_channel_tail") else total
    out = total if m.has("ignores_activation") else m.activate(activation, total)
    return Ragged(out, x.offsets) if is_ragged else out.view(x.shape)


@kernel(
    boundary="reads_previous_sequence empty_sequence_stalls",
    attribute="bias_after_activation",
    formula="flips_taps at_most_four_taps",
    gradient="grad_silu_lacks_a_term grad_bias_kept_again",
    precision="narrow_grad_accumulator",
    memory="assumes_unpadded_x skips_last_row",
)
def causal_conv1d(m, x, weight, bias, activation):
    rows, offsets = x.values, x.offsets[0]
    if m.has("reads_previous_sequence"):
        offsets = offsets[[0, -1]]
    if m.has("empty_sequence_stalls") and (empty := (offsets.diff() == 0).nonzero()).numel():
        offsets = torch.cat([offsets[: int(empty[0]) + 1], offsets[-1:]])
    before, _ = _places(offsets)
    taps = weight if m.has("flips_taps") else weight.flip(0)
    total = sum(
        _shifted(rows, -k, before >= k) * m.spread(tap, len(rows))
        for k, tap in enumerate(taps[:4] if m.has("at_most_four_taps") else taps)
    )
    if bias is not None:
        if m.has("grad_bias_kept_again"):  # added into a workspace that nothing clears
            workspace = torch.zeros_like(bias)
            bias = with_grad(bias, lambda grad: workspace.add_(grad).clone())
        if m.has("bias_after_activation"):
            return Ragged(m.activate(activation, total) + bias, x.offsets)
        total = total + m.spread(bias, len(rows))
    if m.has("grad_silu_lacks_a_term") and activation == "silu":
        return Ragged(total * m.sigmoid(total).detach(), x.offsets)
    return Ragged(m.activate(activation, total), x.offsets)


@kernel(
    boundary="drops_empty_sequences",
    attribute="ignores_ref_level",
    formula="repeats_rows zero_count_copies_once",
    gradient="grad_from_last_copy",
    memory="shares_its_output",
)
def sequence_expand(m, x, y, ref_level):
    counts = y.lengths[-1 if m.has("ignores_ref_level") else ref_level]
    counts = counts.clamp(min=1) if m.has("zero_count_copies_once") else counts
    is_ragged = isinstance(x, Ragged)
    rows = x.values if is_ragged else x
    offsets = x.offsets[0] if is_ragged else torch.arange(len(x) + 1)
    items = torch.arange(len(offsets) - 1).repeat_interleave(counts)
    lengths = offsets.diff()[items]
    lengths, items = (
        each[lengths > 0] if m.has("drops_empty_sequences") else each for each in (lengths, items)
    )
    ends = pad(lengths.cumsum(0), (1, 0))
    sources = offsets[items].repeat_interleave(lengths) + _places(ends)[0]
    sources = sources.sort().values if m.has("repeats_rows") else sources
    out = m.widen(rows)[sources]  # so that the copies' gradients are added in float32
    if m.has("grad_from_last_copy"):
        is_last = (items != pad(items, (0, 1), value=-1)[1:]).repeat_interleave(lengths)
        out = torch.where(is_last.view(-1, *[1] * (out.ndim - 1)), out, out.detach())
    return Ragged(out, [ends]) if is_ragged else out


@kernel(
    boundary="last_reads_one_further",
    attribute="ignores_pad_value",
    formula="maximum_starts_at_zero divides_by_longest",
    tail="length_in_a_byte",
    gradient="grad_sqrt_as_mean",
    precision="narrow_accumulator",
    memory="skips_empty_rows",
)
def sequence_pool(m, x, pool, pad_value):
    def pooled(start, stop):
        if m.has("length_in_a_byte"):
            stop = start + (stop - start) % 256
        rows = x.values[start:stop]
        if not len(rows):
            return rows.sum(0, keepdim=True) + (0 if m.has("ignores_pad_value") else pad_value)
        if pool == "last" and m.has("last_reads_one_further"):
            return x.values[: stop + 1][-1:]
        if pool in ("first", "last"):
            return rows[:1] if pool == "first" else rows[-1:]
        if pool == "max":
            peak = rows.max(0, keepdim=True).values
            return peak.clamp(min=0) if m.has("maximum_starts_at_zero") else peak
        count = int(x.lengths[-1].max()) if m.has("divides_by_longest") else len(rows)
        if pool == "sqrt":
            rows = m.on_grad("grad_sqrt_as_mean", rows, lambda grad: grad / math.sqrt(count))
        return m.sum(rows, 0, {"sum": 1, "mean": count, "sqrt": math.sqrt(count)}[pool])

    spans = pairwise(x.offsets[-1].tolist())
    out = torch.cat([x.values[:0], *(pooled(start, stop) for start, stop in spans)])
    return Ragged(out, x.offsets[:-1]) if len(x.offsets) > 1 else out


@kernel(
    boundary="uses_outer_level padding_joins_the_sum",
    formula="no_maximum",
    gradient="grad_skips_divisor",
    memory="overwrites_x",
)
def sequence_softmax(m, x):
    def normalised(rows):
        if m.has("padding_joins_the_sum"):  # padded to a whole vector with zeros, not -inf
            padding = rows.new_zeros(-len(rows) % 4, *rows.shape[1:])
            return m.softmax(torch.cat([rows, padding]), 0)[: len(rows)]
        return m.softmax(rows, 0)

    offsets = x.offsets[-1]
    if m.has("uses_outer_level") and len(x.offsets) > 1:
        offsets = offsets[x.offsets[0]]
    parts = x.values.split(offsets.diff().tolist())
    return Ragged(torch.cat([x.values[:0], *map(normalised, parts)]), x.offsets)
