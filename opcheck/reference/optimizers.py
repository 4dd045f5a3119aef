"""One step of an optimizer. Each returns the new parameter, and then the new state."""

import numpy as np

from opcheck.tensors.ragged import Array


def adamw(
    param: Array,
    grad: Array,
    exp_avg: Array,
    exp_avg_sq: Array,
    step: int,
    lr: float,
    beta1: float,
    beta2: float,
    eps: float,
    weight_decay: float,
) -> tuple[Array, Array, Array]:
    """The decay acts on the parameter as it was before the step."""
    exp_avg = beta1 * exp_avg + (1 - beta1) * grad
    exp_avg_sq = beta2 * exp_avg_sq + (1 - beta2) * grad * grad
    m, v = exp_avg / (1 - beta1**step), exp_avg_sq / (1 - beta2**step)
    return param * (1 - lr * weight_decay) - lr * m / (np.sqrt(v) + eps), exp_avg, exp_avg_sq


def sgd(
    param: Array,
    grad: Array,
    momentum_buffer: Array,
    lr: float,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
    is_first_step: bool,
) -> tuple[Array, Array]:
    """The decay is a part of the gradient, and so of the momentum."""
    g = grad + weight_decay * param
    if momentum:
        momentum_buffer = g if is_first_step else momentum * momentum_buffer + (1 - dampening) * g
        g = g + momentum * momentum_buffer if nesterov else momentum_buffer
    return param - lr * g, momentum_buffer
