"""Honest kernels, each by another algorithm than its reference's. They get float32 tensors.

Each takes `bug`, which turns on one mistake that is particular to it.
"""

import math

import torch
from torch.nn import functional as F

BLOCK = 8
LOG2E = math.log2(math.e)


def block_sum(x):
    """Over the last axis, one block after another."""
    return sum(block.sum(-1, keepdim=True) for block in x.split(BLOCK, -1))


def block_matmul(a, b):
    return sum(x @ y for x, y in zip(a.split(BLOCK, -1), b.split(BLOCK, -2), strict=True))


def sigmoid(x):
    return 0.5 + 0.5 * torch.tanh(0.5 * x)


def logsumexp(x):
    """Online, in base 2. It keeps the last axis."""
    peak, total = torch.full_like(x[..., :1], -math.inf), 0.0
    for block in (x * LOG2E).split(BLOCK, -1):
        higher = torch.maximum(peak, block.detach().amax(-1, keepdim=True))
        total = total * torch.exp2(peak - higher) + torch.exp2(block - higher).sum(-1, keepdim=True)
        peak = higher
    return (peak + torch.log2(total)) / LOG2E


class _Normed(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, eps, centred, bug):
        x = x - block_sum(x) / x.shape[-1] if centred else x
        scale = 1 / torch.sqrt(block_sum(x * x) / (x.shape[-1] - bug) + eps)
        ctx.kept = x * scale, scale, centred
        return x * scale

    @staticmethod
    def backward(ctx, dy):
        y, scale, centred = ctx.kept
        removed = y * block_sum(dy * y) + (block_sum(dy) if centred else 0)
        return scale * (dy - removed / y.shape[-1]), None, None, None


def normed(x, eps, bug, centred=False):
    """The bug divides by one element too few."""
    return _Normed.apply(x, eps, centred, bug)


def rotated(x, cos, sin, bug, interleaved=False):
    """As a product of complex numbers. The bug gives the last position the angle before."""
    if bug:
        cos, sin = (torch.cat([t[..., :-1, :], t[..., -2:-1, :]], -2) for t in (cos, sin))
    pairs = (x[..., 0::2], x[..., 1::2]) if interleaved else x.chunk(2, -1)
    turned = torch.complex(*pairs) * torch.complex(cos, sin)
    parts = turned.real, turned.imag
    return torch.stack(parts, -1).flatten(-2) if interleaved else torch.cat(parts, -1)


class _Flash(torch.autograd.Function):
    """Keeps only the log of each row's sum, and works the weights out again going backward."""

    @staticmethod
    def forward(ctx, scores, v):
        lse = logsumexp(scores)
        out = block_matmul(torch.exp(scores - lse), v)
        ctx.save_for_backward(scores, v, lse, out)
        return out

    @staticmethod
    def backward(ctx, dout):
        scores, v, lse, out = ctx.saved_tensors
        weights = torch.exp(scores - lse)
        return weights * (dout @ v.mT - block_sum(dout * out)), weights.mT @ dout


def attention(q, k, v, mask, bug, cap=None, sinks=None):
    """The bug scales the scores as if a head had one more element."""
    k, v = (t.repeat_interleave(q.shape[1] // k.shape[1], 1) for t in (k, v))
    scores = block_matmul(q * (q.shape[-1] + bug) ** -0.5, k.mT)
    scores = scores if cap is None else cap * (2 * torch.sigmoid(2 * scores / cap) - 1)
    scores = scores if mask is None else scores.masked_fill(~mask, -1e30)
    if sinks is not None:
        scores = torch.cat([sinks[:, None, None].expand_as(scores[..., :1]), scores], -1)
        v = F.pad(v, (0, 0, 1, 0))
    return _Flash.apply(scores, v).transpose(1, 2)


def silu(x, bug):
    return x * sigmoid(x * (1.05 if bug else 1))


def gelu_tanh(x, bug):
    return x * torch.sigmoid(math.sqrt(8 / math.pi) * x * (1 + (0.04 if bug else 0.044715) * x * x))


def gelu_erf(x, bug):
    return x * torch.sigmoid(1.702 * x) if bug else 0.5 * x * torch.erfc(-x / math.sqrt(2))


def cross_entropy(logits, labels, bug):
    """The bug divides by all the labels, ignored ones too."""
    counted = labels != -100
    picked = logits.gather(-1, labels.clamp(min=0)[..., None])
    losses = (logsumexp(logits) - picked)[..., 0] * counted
    return block_sum(losses.flatten())[0] / (counted.numel() if bug else counted.sum())
