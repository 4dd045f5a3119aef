"""Small autograd functions for calling a kernel or a reference, and asking for its gradients."""

from typing import Any

import torch


class Root(torch.autograd.Function):
    """A scalar whose backward pass hands each output its cotangent, layout and all.

    Passing cotangents to `backward` instead makes torch import sympy, which takes seconds.
    """

    @staticmethod
    def forward(ctx: Any, cotangents: list[torch.Tensor], *outputs: torch.Tensor) -> torch.Tensor:
        ctx.cotangents = cotangents
        return outputs[0].new_empty(())

    @staticmethod
    def backward(ctx: Any, *_: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        return None, *ctx.cotangents


class Writable(torch.autograd.Function):
    """The same memory as a tensor that is no leaf, since torch refuses to write into a leaf."""

    @staticmethod
    def forward(ctx: Any, leaf: torch.Tensor) -> torch.Tensor:
        return leaf.data

    @staticmethod
    def backward(ctx: Any, grad: torch.Tensor) -> torch.Tensor:
        return grad
