"""Torch's export of `nn.LSTM` and `nn.GRU`, with their parameters left as inputs of the graph."""

import io
import warnings
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from opcheck.backends.onnx.session import require_node, session
from opcheck.tensors.ragged import Array


@dataclass(frozen=True)
class Architecture:
    """All that an export depends on. Steps, batch and the width of x stay open."""

    op_type: str
    dtype: str
    size: int
    num_layers: int
    bidirectional: bool
    time_major: bool
    states: tuple[str, ...]
    has_lengths: bool

    def name_parameters(self, parameters: dict[str, list[Array]]) -> dict[str, Array]:
        """Entry k of each list, under the name that it has in the graph."""
        directions = ["", "_reverse"] if self.bidirectional else [""]
        suffixes = [f"_l{layer}{each}" for layer in range(self.num_layers) for each in directions]
        return {
            f"rnn.{name}{suffix}": array
            for name, arrays in parameters.items()
            for suffix, array in zip(suffixes, arrays, strict=True)
        }


class _Model(nn.Module):
    """The module as a model calls it: on a padded batch, which it packs if it has lengths."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.has_lengths = architecture.has_lengths
        self.rnn = getattr(nn, architecture.op_type)(
            1,
            architecture.size,
            architecture.num_layers,
            batch_first=not architecture.time_major,
            bidirectional=architecture.bidirectional,
            dtype=getattr(torch, architecture.dtype),
        )

    def forward(self, x: Tensor, *rest: Tensor) -> tuple[Tensor, ...]:
        states, is_lstm = rest[self.has_lengths :], isinstance(self.rnn, nn.LSTM)
        initial = None if not states else states if is_lstm else states[0]
        if self.has_lengths:
            out, final = self.rnn(pack_padded_sequence(x, rest[0], self.rnn.batch_first), initial)
            out, _ = pad_packed_sequence(out, self.rnn.batch_first)
        else:
            out, final = self.rnn(x, initial)
        return (out, *final) if is_lstm else (out, final)


def _examples(architecture: Architecture) -> dict[str, tuple[Tensor, list[int]]]:
    """An input to trace with, and its open axes, by name."""
    dtype = getattr(torch, architecture.dtype)
    examples = {"x": (torch.zeros(1, 1, 1, dtype=dtype), [0, 1, 2])}
    if architecture.has_lengths:
        examples["lengths"] = torch.tensor([1]), [0]
    entries = architecture.num_layers * (1 + architecture.bidirectional)
    for name in architecture.states:
        examples[name] = torch.zeros(entries, 1, architecture.size, dtype=dtype), [1]
    return examples


def export(architecture: Architecture, opset: int) -> bytes:
    model, examples, file = _Model(architecture), _examples(architecture), io.BytesIO()
    parameters = [name for name, _ in model.named_parameters()]
    open_axes = {name: axes for name, (_, axes) in examples.items()}
    open_axes |= {name: [1] for name in parameters if name.startswith("rnn.weight_ih_l0")}
    with warnings.catch_warnings(action="ignore"):  # on every export, of its age and of tracing
        torch.onnx.export(
            model,
            tuple(tensor for tensor, _ in examples.values()),
            file,  # type: ignore[arg-type]
            input_names=[*examples, *parameters],
            opset_version=opset,
            dynamic_axes=open_axes,
            export_params=False,
            do_constant_folding=False,
            dynamo=False,  # the default exporter needs onnxscript
        )
    return file.getvalue()


@lru_cache(maxsize=128)
def exported(architecture: Architecture, opset: int) -> Any:
    """The session of an export."""
    model_bytes = export(architecture, opset)
    require_node(model_bytes, architecture.op_type, opset)
    return session(model_bytes)
