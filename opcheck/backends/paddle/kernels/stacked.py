"""Paddle's own `nn.LSTM` and `nn.GRU`, given the case's parameters."""

from functools import lru_cache
from typing import Any

from paddle import Tensor

from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.layers import Stack, initial_states

_layer = lru_cache(maxsize=8)(Stack.layer)


def _run(
    kind: str,
    x: Tensor,
    states: list[Tensor] | None,
    sequence_length: Tensor | None,
    weight_ih: list[Tensor],
    weight_hh: list[Tensor],
    bias_ih: list[Tensor],
    bias_hh: list[Tensor],
    **attributes: Any,
) -> Any:
    layer = _layer(Stack(kind, x.shape[2], weight_hh[0].shape[1], **attributes))
    # The list that the layer hands to its kernel. Copying into the layer's own parameters would
    # cut them off from autograd, and hide their layout.
    pairs = [*zip(weight_ih, weight_hh, strict=True), *zip(bias_ih, bias_hh, strict=True)]
    layer._all_weights = [tensor for pair in pairs for tensor in pair]
    return layer(x, states, sequence_length)


@kernel("stacked_lstm", calls="nn.LSTM")
def stacked_lstm(
    x: Tensor, h0: Tensor | None, c0: Tensor | None, **rest: Any
) -> tuple[Tensor, ...]:
    out, final = _run("LSTM", x, initial_states(h0, c0), **rest)
    return out, *final


@kernel("stacked_gru", calls="nn.GRU")
def stacked_gru(x: Tensor, h0: Tensor | None, **rest: Any) -> tuple[Tensor, ...]:
    return _run("GRU", x, initial_states(h0), **rest)
