"""Attention over packed sequences. `m.has(NAME)` marks where each fault is planted."""

import math

import torch

from benchmarks.kernels.registry import kernel
from opcheck import Ragged

_BLOCK = 32


@kernel(
    boundary="sees_next_sequences_key causal_from_top_left hides_itself",
    attribute="zero_scale_means_default",
    formula="heads_grouped_by_remainder blind_query_averages blocks_not_rescaled no_maximum",
    gradient="grad_k_from_one_head grad_q_lacks_scale",
    precision="tf32 narrow_accumulator half_inside",
)
def varlen_attention(m, q, k, v, causal, scale):
    (_, heads, width), groups = q.values.shape, k.values.shape[1]
    if scale is None or (not scale and m.has("zero_scale_means_default")):
        scale = 1 / math.sqrt(width)
    head = torch.arange(heads)
    shared = head % groups if m.has("heads_grouped_by_remainder") else head // (heads // groups)
    keys, values = m.widen(k.values)[:, shared], m.widen(v.values)[:, shared]
    if m.has("grad_k_from_one_head"):
        keys = torch.where((head % (heads // groups) == 0)[:, None], keys, keys.detach())
    queries = m.on_grad("grad_q_lacks_scale", q.values, lambda grad: grad / (scale or 1))
    starts, outs = k.offsets[0].tolist(), [values[:0]]
    for n, rows in enumerate(queries.split(q.lengths[0].tolist())):
        span = slice(starts[n], starts[n + 1] + m.has("sees_next_sequences_key"))
        parts = (each.transpose(0, 1) for each in (rows, keys[span], values[span]))
        outs.append(m.widen(_attend(m, *parts, causal, scale).transpose(0, 1)))
    return Ragged(torch.cat(outs), q.offsets)


def _attend(m, q, k, v, causal, scale):
    """One sequence, with the heads first."""
    scores = m.matmul(q, k.mT) * scale
    _, rows, columns = scores.shape
    if causal and columns:
        diagonal = (0 if m.has("causal_from_top_left") else columns - rows) - m.has("hides_itself")
        seen = torch.ones(rows, columns, dtype=torch.bool).tril(diagonal)
        scores = scores.masked_fill(~seen, torch.finfo(scores.dtype).min)
        weights = _weights(m, scores) * (1 if m.has("blind_query_averages") else seen)
    else:
        weights = _weights(m, scores)
    if m.style.rounds == "operands":
        return _FromStoredOutput.apply(scores, v, weights.detach(), m)
    return m.matmul(weights, v)


class _FromStoredOutput(torch.autograd.Function):
    """The backward pass of flash attention, which gets each row's sum from the rounded output."""

    @staticmethod
    def forward(ctx, scores, v, weights, m):
        out = m.matmul(weights, v)
        ctx.kept = v, weights, m.widen(m.store(out)), m
        return out

    @staticmethod
    def backward(ctx, grad):
        v, weights, out, m = ctx.kept
        grad_scores = weights * (m.matmul(grad, v.mT) - m.sum(grad * out, -1))
        return m.widen(m.store(grad_scores)), m.matmul(weights.mT, grad), None, None


def _weights(m, scores):
    if not m.has("blocks_not_rescaled") or scores.shape[-1] <= _BLOCK:
        return m.softmax(scores, -1)
    # Each block is weighed against the running maximum, and stays so when that rises.
    blocks = scores.split(_BLOCK, -1)
    peaks = torch.stack([each.amax(-1, keepdim=True) for each in blocks]).cummax(0).values
    weights = torch.cat([m.exp(each - peak) for each, peak in zip(blocks, peaks, strict=True)], -1)
    return weights / m.sum(weights, -1)
