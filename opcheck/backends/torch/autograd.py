"""Small autograd functions for calling a kernel or a reference, and asking for its gradients."""

from collections.abc import Sequence
from typing import Any

import torch
from torch.autograd.graph import _engine_run_backward


def run_backward(pairs: Sequence[tuple[torch.Tensor, torch.Tensor]], retain_graph: bool) -> None:
    """From these outputs and their cotangents, into each leaf's `.grad`.

    `torch.autograd.backward` would first check the shapes with sympy, whose import takes seconds,
    and a `Root` would double the time of a small backward pass.
    """
    if pairs:
        outputs, cotangents = zip(*pairs, strict=True)
        options = {"allow_unreachable": True, "accumulate_grad": True}
        _engine_run_backward(outputs, cotangents, retain_graph, False, (), **options)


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
