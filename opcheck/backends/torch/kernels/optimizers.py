"""Optimizer steps. Those of torch.optim need one dtype for the gradient and the state."""

import math

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, widened


def _copies(grad: Tensor, *state: Tensor) -> list[Tensor]:
    """Of all of them, in the precision of the step."""
    require(all(each.shape == grad.shape for each in state), "the tensors must have one shape")
    return [each.to(widened(grad).dtype, copy=True) for each in (grad, *state)]


@kernel("adamw", mixed=True)
def adamw(
    param: Tensor,
    grad: Tensor,
    exp_avg: Tensor,
    exp_avg_sq: Tensor,
    step: int,
    lr: float,
    beta1: float,
    beta2: float,
    eps: float,
    weight_decay: float,
) -> None:
    g, p, m, v = _copies(grad, param, exp_avg, exp_avg_sq)
    exp_avg.copy_(m.lerp_(g, 1 - beta1))
    exp_avg_sq.copy_(v.lerp_(g.square(), 1 - beta2))
    root = math.sqrt(1 - beta2**step)
    p.sub_(p * (lr * weight_decay))
    param.copy_(p.addcdiv_(m, v.sqrt() + eps * root, value=-lr * root / (1 - beta1**step)))


@kernel("sgd", mixed=True)
def sgd(
    param: Tensor,
    grad: Tensor,
    momentum_buffer: Tensor,
    lr: float,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
    is_first_step: bool,
) -> None:
    g, p, velocity = _copies(grad, param, momentum_buffer)
    g.add_(p, alpha=weight_decay)
    if momentum != 0:
        velocity = g if is_first_step else velocity.mul_(momentum).add_(g, alpha=1 - dampening)
        momentum_buffer.copy_(velocity)
        g = torch.add(g, velocity, alpha=momentum) if nesterov else velocity
    param.copy_(p.sub_(g, alpha=lr))
