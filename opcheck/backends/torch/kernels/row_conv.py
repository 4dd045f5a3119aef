"""Look-ahead convolution as a function and as a module, each eager and as a captured graph."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import torch
from torch import Tensor, fx, nn
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.activations import ACTIVATIONS
from opcheck.backends.torch.kernels.arguments import (
    require,
    require_floats,
    require_ragged,
    widened,
)
from opcheck.backends.torch.kernels.modules import call_with


def look_ahead(rows: Tensor, left: Tensor, weight: Tensor, activation: str) -> Tensor:
    """`left[t]` counts the rows from t to the end of its sequence."""
    taps = weight.size(0)
    windows = functional.pad(rows, (0, 0, 0, taps)).unfold(0, taps, 1)[:-1]
    inside = left.new_ones(taps).cumsum(0) <= left[:, None, None]
    # Selected, not multiplied by a mask: a NaN must not reach the sequence before its own.
    return ACTIVATIONS[activation]((windows * weight.t()).where(inside, 0).sum(2))


class RowConv(nn.Module):
    def __init__(self, activation: str) -> None:
        super().__init__()
        self.activation = activation
        self.weight = nn.Parameter(torch.empty(1, 1))

    def forward(self, rows: Tensor, left: Tensor) -> Tensor:
        return look_ahead(rows, left, self.weight, self.activation)


@cache
def _function_graph(activation: str) -> fx.GraphModule:
    """Captured once on placeholders, and replayed on every real input."""

    def function(rows: Tensor, left: Tensor, weight: Tensor) -> Tensor:
        return look_ahead(rows, left, weight, activation)

    return fx.symbolic_trace(function)


@cache
def _module_graph(activation: str) -> fx.GraphModule:
    return fx.symbolic_trace(RowConv(activation))


def _apply(x: Any, weight: Tensor, convolve: Callable[[Tensor, Tensor, Tensor], Tensor]) -> Any:
    if isinstance(x, Ragged):
        require_ragged("x", x)
        values, ends, lengths = x.values, x.offsets[0][1:], x.lengths[0]
    else:
        require(x.ndim == 3, "a dense x must have three axes")
        values, lengths = x, torch.full(x.shape[:1], x.shape[1], device=weight.device)
        ends = lengths.cumsum(0)
    require_floats(x=values, weight=weight)
    rows = values if isinstance(x, Ragged) else values.flatten(0, 1)
    require(len(weight) and rows.shape[1:] == weight.shape[1:], "x and weight differ in channels")
    left = ends.repeat_interleave(lengths) - torch.arange(len(rows), device=rows.device)
    out = convolve(widened(rows), left, widened(weight)).to(values.dtype).reshape(values.shape)
    return Ragged(out, x.offsets) if isinstance(x, Ragged) else out


def _as_module(module: nn.Module) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    return lambda rows, left, weight: call_with(module, {"weight": weight}, rows, left)


@kernel("row_conv", form="function")
def row_conv(x: Any, weight: Tensor, activation: str) -> Any:
    return _apply(x, weight, partial(look_ahead, activation=activation))


@kernel("row_conv", form="module")
def row_conv_module(x: Any, weight: Tensor, activation: str) -> Any:
    return _apply(x, weight, _as_module(RowConv(activation)))


@kernel("row_conv", form="function-graph")
def row_conv_function_graph(x: Any, weight: Tensor, activation: str) -> Any:
    return _apply(x, weight, _function_graph(activation))


@kernel("row_conv", form="module-graph")
def row_conv_module_graph(x: Any, weight: Tensor, activation: str) -> Any:
    return _apply(x, weight, _as_module(_module_graph(activation)))
