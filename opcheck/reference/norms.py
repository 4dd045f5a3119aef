"""Layer, RMS and group normalisation."""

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


def rms_norm(x: Array, weight: Array | None, eps: float) -> Array:
    """x / sqrt(mean(x * x) + eps) * weight, along the last axis."""
    return _affine(_normalised(x, eps), weight, None)


def layer_norm(x: Array, weight: Array | None, bias: Array | None, eps: float) -> Array:
    """(x - mean) / sqrt(variance + eps) * weight + bias, along the last axis."""
    return _affine(_standardised(x, eps), weight, bias)


def group_norm(
    x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
) -> Array:
    """As layer_norm over each group of neighbouring channels; weight and bias are per channel."""
    batch, channels, height, width = x.shape
    grouped = x.reshape(batch, groups, channels // groups * height * width)
    standard = _standardised(grouped, eps).reshape(x.shape)
    return _affine(standard.swapaxes(1, 3), weight, bias).swapaxes(1, 3)
