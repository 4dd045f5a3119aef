"""Correct torch kernels. They get float32 or float64 tensors, and the backend rounds the result."""

import torch
from torch.nn import functional


def attention(q, k, v, mask, causal, scale):
    k, v = (each.repeat_interleave(q.shape[1] // k.shape[1], 1) for each in (k, v))
    scores = (q @ k.mT) * (q.shape[-1] ** -0.5 if scale is None else scale)
    scores = scores if mask is None else scores + mask
    if causal:
        scores = scores.masked_fill(torch.ones(scores.shape[-2:]).triu(1).bool(), -torch.inf)
    blind = scores.isneginf().all(-1, keepdim=True)
    return scores.masked_fill(blind, 0).softmax(-1).masked_fill(blind, 0) @ v


def matmul(a, b):
    return a @ b


def conv2d(x, weight, bias, stride, padding, dilation, groups):
    return functional.conv2d(x, weight, bias, stride, padding, dilation, groups)


def rms_norm(x, weight, eps):
    out = x * (x.square().mean(-1, keepdim=True) + eps).rsqrt()
    return out if weight is None else out * weight


def layer_norm(x, weight, bias, eps):
    out = rms_norm(x - x.mean(-1, keepdim=True), weight, eps)
    return out if bias is None else out + bias


def softmax(x, axis):
    return x.softmax(axis)


def cross_entropy(logits, target, ignore_index, label_smoothing, reduction):
    options = {"ignore_index": ignore_index, "label_smoothing": label_smoothing}
    return functional.cross_entropy(logits, target, reduction=reduction, **options)


def reduce_mean(x, axis, keepdims):
    return x.mean(axis, keepdims)


def reduce_max(x, axis, keepdims):
    return x.amax(axis, keepdims)


def cumsum(x, axis):
    return x.cumsum(axis)


def embedding(weight, indices):
    return weight[indices]


def swiglu(gate, up):
    return functional.silu(gate) * up
