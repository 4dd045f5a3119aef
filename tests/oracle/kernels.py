"""Correct NumPy kernels that compute in float32 or better, and round once."""

import numpy as np


def wide(x):
    return x if x.dtype == np.float64 else x.astype(np.float32)


def add(x):
    return x.sum(-1, keepdims=True)


def add_one_by_one(x):
    return x.cumsum(-1)[..., -1:]


def rms_norm(x, weight, eps, add=add):
    scale = (add(wide(x) ** 2) / x.shape[-1] + eps) ** -0.5
    return (wide(x) * scale * wide(weight)).astype(x.dtype)


def rms_norm_vjp(cotangents, x, weight, eps, add=add):
    scale = (add(wide(x) ** 2) / x.shape[-1] + eps) ** -0.5
    unit, upstream = wide(x) * scale, wide(cotangents["out"])
    scaled = upstream * wide(weight)
    dx = scale * (scaled - unit * add(scaled * unit) / x.shape[-1])
    dweight = (upstream * unit).reshape(-1, x.shape[-1]).sum(0)
    return {"x": dx.astype(x.dtype), "weight": dweight.astype(x.dtype)}


def softmax(x, axis):
    """Not yet rounded."""
    weights = np.exp(wide(x) - wide(x).max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)
