"""Layer, RMS, group and batch normalisation."""

import math

import numpy as np

from opcheck.tensors.ragged import Array


def _row_mean(x: Array) -> Array:
    return x.sum(-1, keepdims=True) / x.shape[-1]


def _normalised(x: Array, eps: float) -> Array:
    return x / np.sqrt(_row_mean(x * x) + eps)


def _standardised(x: Array, eps: float) -> Array:
    return _normalised(x - _row_mean(x), eps)


def _affine(x: Array, weight: Array | None, bias: Array | None) -> Array:
    scaled = x if weight is None else x * weight
    return scaled if bias is None else scaled + bias


def _rows(x: Array, rank: int) -> Array:
    """With its last `rank` axes as one."""
    return x.reshape(*x.shape[:-rank], math.prod(x.shape[-rank:]))


def rms_norm(x: Array, weight: Array | None, eps: float, normalized_rank: int = 1) -> Array:
    """x / sqrt(mean(x * x) + eps) * weight, along the last axes."""
    return _affine(_normalised(_rows(x, normalized_rank), eps).reshape(x.shape), weight, None)


def layer_norm(
    x: Array, weight: Array | None, bias: Array | None, eps: float, normalized_rank: int = 1
) -> Array:
    """(x - mean) / sqrt(variance + eps) * weight + bias, along the last axes."""
    return _affine(_standardised(_rows(x, normalized_rank), eps).reshape(x.shape), weight, bias)


def group_norm(
    x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
) -> Array:
    """As layer_norm over each group of neighbouring channels; weight and bias are per channel."""
    batch, channels, height, width = x.shape
    grouped = x.reshape(batch, groups, channels // groups * height * width)
    standard = _standardised(grouped, eps).reshape(x.shape)
    return _affine(standard.swapaxes(1, 3), weight, bias).swapaxes(1, 3)


def batch_norm(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    running_mean: Array | None,
    running_var: Array | None,
    training: bool,
    momentum: float,
    eps: float,
) -> tuple[Array, Array | None, Array | None]:
    """Each channel is standardised by its own statistics in training, else by the running ones."""
    last = np.moveaxis(x, 1, -1)
    mean, variance = running_mean, running_var
    if training:
        others = tuple(range(x.ndim - 1))
        count = math.prod(last.shape[:-1])
        mean = last.sum(others) / count
        variance = np.square(last - mean).sum(others) / count
        if running_mean is not None and running_var is not None and count:
            unbiased = variance * count / (count - 1)
            running_mean = (1 - momentum) * running_mean + momentum * mean
            running_var = (1 - momentum) * running_var + momentum * unbiased
    assert mean is not None
    assert variance is not None
    out = _affine((last - mean) / np.sqrt(variance + eps), weight, bias)
    return np.moveaxis(out, -1, 1), running_mean, running_var
