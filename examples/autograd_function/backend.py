"""RMS norm as a `torch.autograd.Function`, with a backward pass written by hand."""

import os

import torch

import opcheck

FAULT = os.environ.get("FAULT") or "none"
if FAULT not in ("none", "detached", "in_place", "half_squares"):
    raise ValueError(f"FAULT is detached, in_place or half_squares, not {FAULT!r}")


def widen(tensor):
    return tensor.to(torch.promote_types(tensor.dtype, torch.float32))


class RMSNorm(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, weight, eps):
        squares = widen(x.square()) if FAULT == "half_squares" else widen(x).square()
        scale = torch.rsqrt(squares.mean(-1, keepdim=True) + eps)
        ctx.save_for_backward(x, weight, scale)
        return (x * scale * weight).to(x.dtype)

    @staticmethod
    def backward(ctx, grad_out):
        x, weight, scale = ctx.saved_tensors
        unit, grad_out = x * scale, widen(grad_out)
        grad_weight = (grad_out * unit).reshape(-1, x.shape[-1]).sum(0)
        grad_unit = grad_out.mul_(weight) if FAULT == "in_place" else grad_out * weight
        if FAULT != "detached":  # the scale depends on x too
            grad_unit = grad_unit - unit * (grad_unit * unit).mean(-1, keepdim=True)
        return (grad_unit * scale).to(x.dtype), grad_weight.to(weight.dtype), None


backend = opcheck.TorchBackend("function", versions={"fault": FAULT})


@backend.kernel("rms_norm", mixed=True)
def rms_norm(x, weight, eps):
    if weight is None:
        weight = x.new_ones(x.shape[-1])
    if weight.shape != x.shape[-1:]:
        raise ValueError("weight has one element per element of the last axis of x")
    return RMSNorm.apply(x, weight, eps)
