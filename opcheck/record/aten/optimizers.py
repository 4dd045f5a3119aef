"""The steps that torch.optim takes with `fused=True`. Its other steps are plain arithmetic."""

from typing import Any

import torch
from torch import Tensor

from opcheck.record.translation import Call, require, translates


@translates("_fused_adamw_")
def adamw(
    self: list[Tensor],
    grads: list[Tensor],
    exp_avgs: list[Tensor],
    exp_avg_sqs: list[Tensor],
    max_exp_avg_sqs: list[Tensor],
    state_steps: list[Tensor],
    amsgrad: bool,
    maximize: bool,
    grad_scale: Tensor | None,
    found_inf: Tensor | None,
    **attrs: Any,
) -> list[Call]:
    require(not amsgrad, "adamw has no amsgrad")
    _require_plain("adamw", maximize, grad_scale, found_inf)
    rows = zip(self, grads, exp_avgs, exp_avg_sqs, map(int, state_steps), strict=True)
    return [
        Call("adamw", param=p, grad=g, exp_avg=m, exp_avg_sq=v, step=n, **attrs).counting("step")
        for p, g, m, v, n in rows
    ]


@translates("_fused_adam_")
def adam(**arguments: Any) -> list[Call]:
    require(arguments["weight_decay"] == 0, "adamw does not add the decay to the gradient")
    return adamw(**arguments)


@translates("_fused_sgd_")
def sgd(
    self: list[Tensor],
    grads: list[Tensor],
    momentum_buffer_list: list[Tensor],
    is_first_step: bool,
    maximize: bool,
    grad_scale: Tensor | None,
    found_inf: Tensor | None,
    **attrs: Any,
) -> list[Call]:
    _require_plain("sgd", maximize, grad_scale, found_inf)
    is_first = is_first_step and bool(momentum_buffer_list)
    # Without momentum there is no buffer, and in the first step it holds old memory.
    unset = [torch.empty_like(each, device="meta") for each in self]
    buffers = unset if is_first else momentum_buffer_list or unset
    return [
        Call("sgd", param=p, grad=g, momentum_buffer=buffer, is_first_step=is_first, **attrs)
        for p, g, buffer in zip(self, grads, buffers, strict=True)
    ]


def _require_plain(op: str, maximize: bool, *scaling: Tensor | None) -> None:
    require(not maximize, f"{op} has no maximize")
    require(all(each is None for each in scaling), f"{op} does not unscale gradients")
