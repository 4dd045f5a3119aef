"""`nn.LSTM` and `nn.GRU` on a batch that is not packed."""

from typing import Any

from torch import Tensor

from opcheck.record.translation import Call, require, translates

_PARAMETERS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


def _stack(
    op: str,
    states: dict[str, Tensor],
    input: Tensor,
    params: list[Tensor],
    has_biases: bool,
    num_layers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Call:
    require(has_biases, f"{op} needs biases")
    require(not (train and dropout and num_layers > 1), "it has dropout")
    count = len(_PARAMETERS)
    require(len(params) == count * num_layers * (1 + bidirectional), f"{op} has no projection")
    lists = {name: params[index::count] for index, name in enumerate(_PARAMETERS)}
    attrs = {"num_layers": num_layers, "bidirectional": bidirectional}
    return Call(op, x=input, **states, **lists, **attrs, time_major=not batch_first)


@translates("lstm.input", fused=True)
def lstm(hx: list[Tensor], **arguments: Any) -> Call:
    return _stack("stacked_lstm", {"h0": hx[0], "c0": hx[1]}, **arguments)


@translates("gru.input", fused=True)
def gru(hx: Tensor, **arguments: Any) -> Call:
    return _stack("stacked_gru", {"h0": hx}, **arguments)
