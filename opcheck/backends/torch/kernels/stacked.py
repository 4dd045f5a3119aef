"""Torch's own `nn.LSTM` and `nn.GRU`, given the case's parameters."""

from functools import lru_cache
from typing import Any

from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_floats, require_shape
from opcheck.backends.torch.kernels.modules import call_with


@lru_cache(maxsize=8)
def _module(kind: Any, inputs: int, size: int, layers: int, two_way: bool, time_major: bool) -> Any:
    """Its own parameters are never used, so they take no memory."""
    return kind(
        inputs, size, layers, batch_first=not time_major, bidirectional=two_way, device="meta"
    )


def parameter_names(
    parameters: dict[str, list[Any]], num_layers: int, bidirectional: bool
) -> dict[str, Any]:
    """Entry k of each list, under the name that torch gives it."""
    directions = ["", "_reverse"] if bidirectional else [""]
    suffixes = [f"_l{layer}{each}" for layer in range(num_layers) for each in directions]
    return {
        name + suffix: tensor
        for name, tensors in parameters.items()
        for suffix, tensor in zip(suffixes, tensors, strict=True)
    }


def _stack(
    kind: Any,
    x: Tensor,
    initial: list[Tensor | None],
    sequence_length: Tensor | None,
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
    **parameters: list[Tensor],
) -> tuple[Tensor, ...]:
    named = parameter_names(parameters, num_layers, bidirectional)
    require_floats(x=x, h0=initial[0], c0=initial[-1], **named)
    require(x.dim() == 3, "x must have three axes")
    steps, batch = x.shape[:2] if time_major else x.shape[1::-1]
    size = parameters["weight_hh"][0].shape[1]
    module = _module(kind, x.shape[2], size, num_layers, bidirectional, time_major)
    zeros = x.new_zeros(len(parameters["weight_hh"]), batch, size)
    # cuDNN takes only contiguous states.
    states = [zeros if state is None else state.contiguous() for state in initial]

    def run(inputs: Any) -> tuple[Any, list[Tensor]]:
        out, final = call_with(module, named, inputs, tuple(states) if states[1:] else states[0])
        return out, list(final) if states[1:] else [final]

    if sequence_length is None:
        out, final = run(x)
        return out, *final
    require_shape("sequence_length", sequence_length, batch)
    lengths = sequence_length.cpu()
    require(((lengths >= 0) & (lengths <= steps)).all(), f"lengths must lie between 0 and {steps}")
    # Packing refuses a length of 0. Such an entry runs one step on zeros, which is then dropped.
    is_real = (sequence_length > 0)[:, None]
    real_entries = is_real if time_major else is_real[:, None]
    packed = pack_padded_sequence(
        x.where(real_entries, 0), lengths.clamp(min=1), not time_major, enforce_sorted=False
    )
    out, final = run(packed)
    out, _ = pad_packed_sequence(out, not time_major, total_length=steps)
    kept = (new.where(is_real, old) for new, old in zip(final, states, strict=True))
    return out.where(real_entries, 0), *kept


@kernel("stacked_lstm")
def stacked_lstm(
    x: Tensor, h0: Tensor | None, c0: Tensor | None, **rest: Any
) -> tuple[Tensor, ...]:
    require((h0 is None) == (c0 is None), "h0 and c0 come together")
    return _stack(nn.LSTM, x, [h0, c0], **rest)


@kernel("stacked_gru")
def stacked_gru(x: Tensor, h0: Tensor | None, **rest: Any) -> tuple[Tensor, ...]:
    return _stack(nn.GRU, x, [h0], **rest)
